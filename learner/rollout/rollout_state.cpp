// Saving and restoring a `RolloutWorker`. A game's state is its own business, so each match is played again from its
// seed.
#include <bit>

#include "config/toml.hpp"
#include "learner/data/sampler_state.hpp"
#include "learner/rollout/rollout_worker.hpp"

namespace palestra {
namespace {

Json write_opponent(const Opponent& opponent) {
  const Contestant& player = opponent.contestant;
  const std::string policy = player.policy ? player.policy->to_bytes() : "";
  return {{"name", player.name},
          {"kind", opponent.kind},
          {"bot", player.bot},
          {"bot_options", to_toml(player.bot_options)},
          {"level", spell_level(player.level)},
          {"style", spell_style(player.style)},
          {"policy", Json::binary({policy.begin(), policy.end()})}};
}

Opponent read_opponent(const Json& json, const Ruleset& ruleset) {
  Contestant player{
      .name = json.at("name"),
      .bot = json.at("bot"),
      .bot_options = config::parse_toml(as_text(json.at("bot_options"), "bot_options"), "a bot's options"),
      .level = parse_level(as_text(json.at("level"), "level")),
      .style = json.contains("style") ? parse_style(as_text(json["style"], "style")) : Style::none};
  if (const auto& bytes = json.at("policy").get_binary(); !bytes.empty()) {
    player.policy = std::make_shared<const Policy>(Policy::parse(std::string(bytes.begin(), bytes.end())));
    expect(!player.policy->misfit(ruleset), "an opponent does not fit the game");
  }
  return {player, static_cast<OpponentKind>(as_integer(json.at("kind"), "kind", 0, opponent_kind_names.size() - 1)), 0};
}

}  // namespace

Json RolloutWorker::state() const {
  Json json = {{"games", env_->size()},         {"generator", random_.state()}, {"since", since_},
               {"open", trajectories_.state()}, {"opponents", Json::array()},   {"matches", Json::array()}};
  for (const auto& loaded : opponents_) json["opponents"].push_back(write_opponent(loaded->opponent));
  for (int env_id = 0; const Seating& seating : seatings_) {
    Json generators = Json::array();
    Json states = Json::array();
    for (Seat seat = 0; seat < config_.ruleset->info.seats; ++seat) {
      generators.push_back(env_->random({.env_id = env_id, .seat = seat}).state());
      const auto& [player, pupil] = env_->states({.env_id = env_id, .seat = seat});
      if (!player.empty() || !pupil.empty()) states.push_back({seat, player, pupil});
    }
    json["matches"].push_back({{"seed", env_->seed(env_id)},
                               {"rounds", rounds_ - seating.dealt_in},
                               {"opponent", std::ranges::find(opponents_, seating.loaded) - opponents_.begin()},
                               {"learners", seating.learners},
                               {"actions", actions_[env_id]},
                               {"generators", generators}});
    if (!states.empty()) json["matches"].back()["states"] = std::move(states);
    ++env_id;
  }
  return json;
}

void RolloutWorker::restore(const Json& state) {
  expect(state.at("games") == env_->size(), "'rollout.games' has changed");
  random_ = Random(state.at("generator"));
  since_ = state.at("since");
  trajectories_.restore(state.at("open"));
  for (const Json& opponent : state.at("opponents")) load_opponent(read_opponent(opponent, *config_.ruleset));

  const Json& matches = as_list(state.at("matches"), "matches", 0, env_->size());
  for (const Json& match : matches) {
    const std::size_t loaded = match.at("opponent");
    match.at("actions").get_to(actions_[seatings_.size()]);
    seatings_.push_back({loaded < opponents_.size() ? opponents_[loaded] : nullptr, match.at("learners"),
                         -as_integer(match.at("rounds"), "rounds", 0, INT32_MAX)});
  }
  if (seatings_.empty()) return;

  std::vector<std::size_t> replayed(seatings_.size());
  for (rounds_ = std::ranges::min(seatings_, {}, &Seating::dealt_in).dealt_in;; ++rounds_) {
    for (int env_id = 0; env_id < std::ssize(seatings_); ++env_id) {
      if (seatings_[env_id].dealt_in == rounds_) start_match(env_id, matches[env_id].at("seed"));
    }
    if (rounds_ == 0) break;
    replay_round(replayed);
  }
  for (int env_id = 0; env_id < std::ssize(seatings_); ++env_id) {
    for (Seat seat = 0; seat < config_.ruleset->info.seats; ++seat) {
      env_->random({.env_id = env_id, .seat = seat}) = Random(matches[env_id].at("generators").at(seat));
    }
    for (const Json& saved : matches[env_id].value("states", Json())) {
      const auto seat = static_cast<Seat>(as_integer(saved.at(0), "seat", 0, config_.ruleset->info.seats - 1));
      env_->states({.env_id = env_id, .seat = seat}) = {saved.at(1), saved.at(2)};
    }
  }
}

/// Policies make the moves that were logged, since their weights have changed. Other players choose again, from the
/// same views and draws.
void RolloutWorker::replay_round(std::vector<std::size_t>& replayed) {
  const auto play_logged = [&](std::span<const Turn> turns) {
    Batch rows(config_.encoding);
    env_->observe(turns, rows);
    for (const Turn& turn : turns) {
      const auto next_bits = [&] { return actions_[turn.env_id].at(replayed[turn.env_id]++); };
      const std::uint32_t action = next_bits();
      rows.actions.push_back({static_cast<std::uint16_t>(action), static_cast<std::uint16_t>(action >> 16)});
      for (float& component : rows.components.add_row()) component = std::bit_cast<float>(next_bits());
      expect(rows.actions.back().choice < config_.encoding.choices, "an action is out of range");
    }
    env_->mask_targets(turns, rows);
    rows.states.truncate(rows.size());
    rows.view().check(config_.encoding);
    env_->play_rows(turns, rows.view());
  };
  env_->advance(turns_, endings_);
  expect(endings_.empty(), "a match goes differently now");
  share_out_turns();
  play_logged(learner_turns_);
  for (const auto& loaded : opponents_) {
    loaded->policy() != nullptr ? play_logged(loaded->turns) : loaded->agent->play(*env_, loaded->turns);
    loaded->turns.clear();
  }
}

}  // namespace palestra
