#include "policies/advice.hpp"

#include <nlohmann/json.hpp>

#include "engine/optional_members.hpp"

namespace palestra {
namespace {

/// A policy has seen little of what follows a move that it plays less often than this. The largest of such values is
/// mostly noise, and following it loses, so none of them counts for more than the best of the others.
constexpr double least_trusted_probability = 0.05;

Json or_null(std::optional<double> figure) { return figure ? Json(*figure) : Json(); }

std::optional<double> value_of(const Json& moves, const std::string& move) {
  for (const Json& listed : moves) {
    if (listed["move"] == move && listed.contains("value")) return listed["value"].get<double>();
  }
  return std::nullopt;
}

/// A value is that of a choice, which the list has with just one of its targets.
std::optional<double> value_of(const Json& moves, const VectorEnv& env, const Turn& turn, Action action) {
  if (!env.spec().encoding.takes_target(action.choice)) return value_of(moves, env.spell(turn, action));
  Batch row;
  row.actions = {action};
  env.mask_targets({&turn, 1}, row);
  const auto legal = row.target_masks[0];
  for (std::size_t target = 0; target < legal.size(); ++target) {
    if (legal[target] == 0) continue;
    action.target = static_cast<std::uint16_t>(target);
    if (const auto value = value_of(moves, env.spell(turn, action))) return value;
  }
  return std::nullopt;
}

/// Finds the action that stands for a move which is spelt another way, such as the discard of an equal card.
class PlayedActions {
 public:
  PlayedActions(const Ruleset& ruleset, const Record& record) : encoding_(ruleset.encoding), rows_(encoding_) {
    Transcript transcript(rows_);
    ruleset.transcribe(record, transcript);
    turns_ = transcript.turns();
  }

  std::optional<Action> at(const VectorEnv& env, const Turn& turn) const {
    Batch seen(encoding_);
    env.observe({&turn, 1}, seen);
    for (std::size_t row = 0; row < turns_.size(); ++row) {
      if (turns_[row].seat == turn.seat && std::ranges::equal(rows_.dense[row], seen.dense[0]) &&
          std::ranges::equal(rows_.sparse[row], seen.sparse[0]))
        return rows_.actions[row];
    }
    return std::nullopt;
  }

 private:
  const Encoding& encoding_;
  Batch rows_;
  std::vector<Turn> turns_;
};

}  // namespace

std::optional<double> ReviewedMove::cost() const {
  return value && best_value ? std::optional(rounded(std::max(0.0, *best_value - *value))) : std::nullopt;
}

Json ReviewedMove::write() const {
  return {{"seat", seat},
          {"played", played},
          {"best", best},
          {"cost", or_null(cost())},
          {"value", or_null(value)},
          {"best_value", or_null(best_value)}};
}

bool Adviser::has_values(const Contestant& contestant) {
  return contestant.policy && contestant.policy->graph.heads.advantages;
}

Json Adviser::unit() const {
  if (!has_values_) return nullptr;
  return game_.win_chance && game_.win_chance(ruleset_, "", 0) ? "win_chance" : "reward";
}

Json Adviser::ranked(const Json& reasons) const {
  const Json& listed = optional_member(reasons, "probabilities");  // likeliest first
  if (!listed.is_array() || listed.empty()) return Json::array({{{"move", reasons["move"]}}});
  std::vector<Json> moves(listed.begin(), listed.end());
  if (!has_values_) return moves;

  double ceiling = listed[0]["value"].get<double>();
  for (const Json& move : listed) {
    if (move["probability"].get<double>() >= least_trusted_probability)
      ceiling = std::max(ceiling, move["value"].get<double>());
  }
  for (Json& move : moves) move["value"] = std::min(ceiling, move["value"].get<double>());
  std::ranges::stable_sort(moves, std::greater(), [](const Json& move) {
    return std::pair(!move.contains("struck"), move["value"].get<double>());
  });
  for (Json& move : moves) {
    const auto value = move["value"].get<double>();
    const auto chance =
        game_.win_chance ? game_.win_chance(ruleset_, as_text(move["move"], "move"), value) : std::nullopt;
    move["value"] = rounded(chance.value_or(value));
  }
  return moves;
}

std::vector<float> Adviser::recurrent_state(const HostedMatch& match, Seat seat) const {
  std::vector<float> state;
  if (!player_.state_format().is_needed()) return state;
  ruleset_.visit_turns(match.record(), [&](VectorEnv& env, const Turn& turn, const std::string& /*move*/) {
    if (turn.seat != seat) return;
    player_.follow(env, turn);
    state = env.states(turn).player;
  });
  return state;
}

Json Adviser::hint(const HostedMatch& match, Seat seat) const {
  const auto view = match.view_of(seat);
  Json reasons = Json::object();
  // A fixed generator: the match's own follow from its seed.
  Question question{.view = view.get(), .reasons = &reasons, .state = recurrent_state(match, seat)};
  player_.answer({&question, 1});
  reasons["move"] = question.move;
  Json moves = ranked(reasons);
  Json hint = {{"best", moves[0]["move"]}, {"unit", unit()}};
  hint["moves"] = std::move(moves);
  return hint;
}

std::vector<ReviewedMove> Adviser::review(const Record& record, std::optional<Seat> seat) const {
  std::vector<ReviewedMove> reviewed;
  std::optional<PlayedActions> actions;
  int decisions = 0;
  ruleset_.visit_turns(record, [&](VectorEnv& env, const Turn& turn, const std::string& played) {
    const int decision = played.empty() ? decisions : decisions++;
    if (seat.value_or(turn.seat) != turn.seat) return;
    if (!played.empty()) {
      env.random(turn) = Random();
      const Json moves = ranked(player_.explain(env, turn));
      const std::string best = moves[0]["move"];
      ReviewedMove move{decision, turn.seat, played, best, value_of(moves, played), value_of(moves, best)};
      if (has_values_ && !move.value) {
        if (!actions) actions.emplace(ruleset_, record);
        if (const auto action = actions->at(env, turn)) move.value = value_of(moves, env, turn, *action);
      }
      reviewed.push_back(std::move(move));
    }
    player_.follow(env, turn);
  });
  return reviewed;
}

}  // namespace palestra
