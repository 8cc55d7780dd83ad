#include "engine/host/survey.hpp"

#include <numeric>

#include "core/error.hpp"
#include "engine/host/host_env.hpp"
#include "engine/outside/outside_ruleset.hpp"
#include "engine/uniform_play.hpp"

namespace palestra::host {
namespace {

constexpr int matches_at_once = 8;
constexpr std::size_t most_episodes = 200;
constexpr std::int64_t most_decisions = 4000;
/// If hardly any episode has ended by then.
constexpr std::int64_t most_decisions_of_long_games = 40'000;
constexpr Seconds most_time{10};
/// A lone agent has no team to find. Its survey is a check, and shows the pool whether hosts sleep.
constexpr std::int64_t most_decisions_alone = 1000;
constexpr Seconds most_time_alone{1.5};

bool are_near(double one, double other) { return std::abs(one - other) <= 1e-6 * (1 + std::abs(one)); }

bool is_zero(double value) { return are_near(value, 0); }

}  // namespace

Survey::Survey(const std::shared_ptr<HostPool>& pool) : episodes_(matches_at_once) {
  const auto spec = std::make_shared<const OutsideRuleset>(pool->layout(), config::Settings());
  if (const Json declared = pool->description().value("rewards", Json()); declared.is_string()) {
    declared_rewards_ = declared;
  }
  returns_.resize(spec->info.seats);
  HostEnv env(spec, pool, matches_at_once, 1, false);
  const auto deal = [&](int env_id) {
    const std::size_t episode = episodes_[env_id] = returns_[0].size();
    for (auto& of_seat : returns_) of_seat.push_back(0);
    env.reset(env_id, derive_seed(0, episode), derive_seed(1, episode));
  };
  for (int env_id = 0; env_id < matches_at_once; ++env_id) deal(env_id);

  std::vector<Turn> turns;
  std::vector<Ending> endings;
  const auto began = std::chrono::steady_clock::now();
  do {
    env.advance(turns, endings);
    for (const Turn& turn : turns) note_turn(env, turn);
    for (const Ending& ending : endings) {
      note_returns(ending.env_id, ending.earned);
      ended_ += ending.dropped ? 0 : 1;
      if (returns_[0].size() < most_episodes) deal(ending.env_id);
    }
    play_uniformly(env, turns);
  } while ((!turns.empty() || !endings.empty()) && !has_seen_enough(std::chrono::steady_clock::now() - began));
  if (decisions_ > 0) return;
  throw UsageError(
      concat("cannot use ", spec->info.name, ": no agent is ever due to act. Does its reset fill 'agents'?"));
}

void Survey::note_turn(const HostEnv& env, const Turn& turn) {
  const auto bytes = std::as_bytes(env.observation(turn));
  const auto hash = std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  const Seat first = seen_by_.try_emplace(hash, turn.seat).first->second;
  if (first != turn.seat && !env.spec().layout->tells_apart(first, turn.seat)) confuses_agents_ = true;
  note_returns(turn.env_id, env.earned(turn.env_id));
  ++decisions_;
}

void Survey::note_returns(int env_id, std::span<const double> earned) {
  for (std::size_t seat = 0; seat < returns_.size(); ++seat) returns_[seat][episodes_[env_id]] = earned[seat];
}

bool Survey::has_seen_enough(Seconds elapsed) const {
  if (decisions_ == 0) return false;
  if (returns_.size() == 1) return decisions_ >= most_decisions_alone || elapsed > most_time_alone;
  const bool games_are_long = ended_ < matches_at_once / 2;
  return decisions_ >= (games_are_long ? most_decisions_of_long_games : most_decisions) || elapsed > most_time;
}

std::vector<Team> Survey::teams() const {
  std::vector<Team> seat_teams;
  Team count = 0;
  for (const std::vector<double>& own : returns_) {
    const bool says_nothing = std::ranges::all_of(own, is_zero) && declared_rewards_ != "identical";
    const auto partner = std::ranges::find_if(
        returns_, [&](const std::vector<double>& other) { return std::ranges::equal(own, other, are_near); });
    seat_teams.push_back(says_nothing || &*partner == &own ? count++ : seat_teams[partner - returns_.begin()]);
  }
  return seat_teams;
}

Traits Survey::traits(const std::vector<Team>& seat_teams) const {
  const std::size_t episodes = returns_[0].size();
  const Team count = std::ranges::max(seat_teams) + 1;
  std::vector<double> totals(episodes);
  bool partners_agree = true;
  double squares = 0;
  for (std::size_t seat = 0; const std::vector<double>& own : returns_) {
    const auto& leaders = returns_[std::ranges::find(seat_teams, seat_teams[seat++]) - seat_teams.begin()];
    partners_agree = partners_agree && std::ranges::equal(own, leaders, are_near);
    if (&own == &leaders) std::ranges::transform(totals, own, totals.begin(), std::plus());
    squares += std::inner_product(own.begin(), own.end(), own.begin(), 0.0);
  }
  const bool adds_to_zero = std::ranges::all_of(totals, is_zero) && (squares > 0 || declared_rewards_ == "zero_sum");
  return {.zero_sum = count > 1 && partners_agree && adds_to_zero,
          .declares_zero_sum = declared_rewards_ == "zero_sum",
          .decisions_per_match =
              ended_ == 0 ? INFINITY : std::max(1.0, static_cast<double>(decisions_) / static_cast<double>(episodes)),
          .typical_return = squares > 0 ? std::sqrt(squares / static_cast<double>(episodes * returns_.size())) : 1};
}

}  // namespace palestra::host
