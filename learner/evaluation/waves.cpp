#include "learner/evaluation/waves.hpp"

#include <algorithm>

#include "policies/adaptive_player.hpp"

namespace palestra {
namespace {

/// A memory grows only between waves, so they start at one deal, and stay small beside what has been played.
int next_wave_size(std::int64_t played, int most, const Seating& seating) {
  const int rotation = seating.rotation();
  // A level that moved by a whole wave's results at once would overshoot.
  const auto adapts = [](const Player* player) { return dynamic_cast<const AdaptivePlayer*>(player) != nullptr; };
  if (std::ranges::any_of(seating.learners(), adapts)) return rotation;
  const std::int64_t wanted = seating.learners().empty() ? most : std::min<std::int64_t>(played / 4, most);
  return std::max(rotation, static_cast<int>(wanted) / rotation * rotation);
}

bool must_stop(const MatchOptions& options) {
  return options.stop.stop_requested() || std::chrono::steady_clock::now() > options.deadline;
}

/// Plays the matches that have been started to their ends, which it returns in order.
std::vector<Ending> play_wave(VectorEnv& env, const Seating& seating, Played& totals, const MatchOptions& options) {
  std::vector<Ending> all_endings;
  std::vector<Ending> endings;
  std::vector<Turn> turns;
  std::vector<Turn> own_turns;
  do {
    env.advance(turns, endings);
    for (const Ending& ending : endings) {
      totals.dropped += ending.dropped ? 1 : 0;
      // Another deal, since this one may be what its host failed on.
      const std::uint64_t seed = derive_seed(env.seed(ending.env_id), max_agents);
      ending.dropped ? env.reset(ending.env_id, seed, derive_seed(seed, 0)) : all_endings.push_back(ending);
    }
    totals.decisions += std::ssize(turns);
    for (Player* player : seating.players()) {
      own_turns.clear();
      std::ranges::copy_if(turns, std::back_inserter(own_turns),
                           [&](const Turn& turn) { return seating.at(turn.env_id, turn.seat).player == player; });
      player->play(env, own_turns);
    }
  } while ((!turns.empty() || !endings.empty()) && !must_stop(options));
  std::ranges::sort(all_endings, {}, &Ending::env_id);
  return all_endings;
}

void hand_over(Record record, int env_id, const Seating& seating, const MatchOptions& options) {
  record.players = seating.names_at(env_id);
  for (Player* learner : seating.learners()) learner->end_game(env_id, record);
  if (options.on_record) options.on_record(std::move(record), seating.first_team(env_id));
}

}  // namespace

Seating::Seating(std::array<Side, 2> sides, const EnvSpec& spec, int rotation)
    : sides_(std::move(sides)), seat_teams_(spec.seat_teams), rotation_(rotation) {
  for (std::vector<int> seated(spec.team_count()); const Team team : seat_teams_) places_.push_back(seated[team]++);
  for (const Side& side : sides_) {
    for (const NamedPlayer& entrant : side) {
      if (std::ranges::count(players_, entrant.player) > 0) continue;
      players_.push_back(entrant.player);
      if (entrant.player->memory() != nullptr) learners_.push_back(entrant.player);
    }
  }
}

const NamedPlayer& Seating::at(int env_id, Seat seat) const {
  const Side& side = sides_[side_at(env_id, seat)];
  return side[places_[seat] % side.size()];
}

std::vector<std::string> Seating::names_at(int env_id) const {
  std::vector<std::string> names(seat_teams_.size());
  for (Seat seat = 0; std::string& name : names) name = at(env_id, seat++).name;
  return names;
}

std::optional<Played> play_waves(const Ruleset& ruleset, const Seating& seating, const MatchOptions& options,
                                 const WaveVisitor& visit) {
  const int rotation = seating.rotation();
  const auto env = ruleset.make_env(std::max(rotation, ruleset.matches_at_once));
  const bool recording = options.on_record || !seating.learners().empty();
  if (recording) env->keep_moves();
  Played totals;
  for (std::int64_t played = 0; played < options.games;) {
    const auto count =
        static_cast<int>(std::min<std::int64_t>(next_wave_size(played, env->size(), seating), options.games - played));
    for (int env_id = 0; env_id < count; ++env_id) {
      const std::uint64_t seed = derive_seed(options.seed, options.first_deal + (played + env_id) / rotation);
      env->reset(env_id, seed, derive_seed(seed, env_id % rotation));
      for (Player* learner : seating.learners()) learner->begin_game(env_id, seating.names_at(env_id));
    }
    const std::vector<Ending> endings = play_wave(*env, seating, totals, options);
    if (must_stop(options)) return std::nullopt;
    visit(endings, *env);
    for (int env_id = 0; recording && env_id < count; ++env_id)
      hand_over(ruleset.record(*env, env_id), env_id, seating, options);
    played += count;
  }
  return totals;
}

}  // namespace palestra
