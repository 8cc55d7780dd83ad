#include "learner/outside_defaults.hpp"

#include <bit>
#include <iomanip>

#include "config/toml.hpp"
#include "core/text.hpp"
#include "embedded/outside_defaults.hpp"
#include "engine/outside/layout.hpp"
#include "learner/options.hpp"

namespace palestra {
namespace {

using config::Settings;

/// Measuring a snapshot plays about so many matches, and is to cost a twentieth of the training since the last.
constexpr double matches_per_measurement = 300;
constexpr double training_per_measurement = 20;
constexpr double least_scaled = 0.001;
constexpr double most_scaled = 100;
constexpr std::uint64_t least_updates_between = 32;

Critic critic_for(const Ruleset& ruleset, const Settings& given) {
  if (given.contains("ppo.critic")) return read_critic(config::Reader(given));
  const bool asks_for_state =
      std::ranges::any_of(given, [](const auto& one) { return is_only_for(Critic::state, one.first); });
  const bool suits_action = ruleset.traits.zero_sum && ruleset.traits.declares_zero_sum &&
                            ruleset.team_count() == teams && ruleset.encoding.hidden > 0 &&
                            ruleset.encoding.components.empty();
  return suits_action && !asks_for_state ? Critic::action : Critic::state;
}

double two_digits(double number) { return std::stod(concat(std::setprecision(2), number)); }

/// Within what the options take.
void scale(config::Value& value, double factor) {
  if (auto* list = std::get_if<config::List>(&value)) {
    for (config::Value& item : *list) scale(item, factor);
  } else {
    value = std::clamp(two_digits(std::get<double>(value) * factor), least_scaled, most_scaled);
  }
}

}  // namespace

Settings outside_defaults(const Ruleset& ruleset, const Settings& given) {
  const Settings file = config::parse_toml(embedded::outside_defaults, "defaults.toml");
  const Traits& traits = ruleset.traits;
  const Critic critic = critic_for(ruleset, given);
  Settings chosen;
  if (critic == Critic::action) {
    chosen = under(file, "action");
    chosen["rollout.games"] = {std::int64_t{2} * ruleset.matches_at_once};
    for (const char* key : {"ppo.entropy", "ppo.magnet"}) {
      scale(chosen.at(key).value, traits.typical_return / traits.decisions_per_match);
    }
    scale(chosen.at("ppo.max_gradient_norm").value, traits.typical_return);
  } else {
    chosen = under(file, ruleset.encoding.components.empty() ? "choices" : "vectors");
    if (traits.zero_sum) {
      for (const auto& [key, setting] : under(file, "zero_sum")) chosen[key] = setting;
      // Undiscounted, a policy that is ahead is in no hurry to win, and one that is behind stops defending.
      const double own_decisions = traits.decisions_per_match / ruleset.info.seats;
      chosen["ppo.gamma"] = {1 - two_digits(std::clamp(0.3 / own_decisions, 0.003, 0.03))};
    }
    chosen.merge(under(file, "state"));
    // Each of an environment's agents adds a row a step, and advantages want long stretches of each.
    chosen["rollout.games"] = {
        std::int64_t{std::min(ruleset.matches_at_once, std::max(8, 128 / (ruleset.info.seats + 1)))}};
  }
  // Snapshots can be measured only by matches that end.
  if (ruleset.team_count() > 1 && std::isfinite(traits.decisions_per_match)) {
    chosen.merge(under(file, "teams"));
    const double decisions = training_per_measurement * matches_per_measurement * traits.decisions_per_match;
    const auto updates = static_cast<std::uint64_t>(decisions) / std::get<std::int64_t>(chosen.at("ppo.update").value);
    const auto every = static_cast<std::int64_t>(std::bit_ceil(std::max(least_updates_between, updates)));
    chosen["pool.every"] = {every};
    if (traits.zero_sum) {
      chosen["evaluation.players"] = {config::List{std::string("random")}};
      chosen["evaluation.every"] = {every};
    }
  }
  if (!std::isfinite(traits.decisions_per_match)) chosen.erase("pool.share");
  chosen.merge(under(file, "all"));
  if (given.contains("decisions") || given.contains("time")) chosen.erase("decisions");
  // The other shares may leave the pool no room.
  if (given.contains("opponents.share") || given.contains("exploiters.share")) chosen["pool.share"] = {0.0};
  for (auto& [key, setting] : chosen) setting = {setting.value, std::string(outside_defaults_origin)};
  return chosen;
}

std::string kind_in_words(const Ruleset& ruleset) {
  const Encoding& encoding = ruleset.encoding;
  int values = 0;
  for (const Layout::Agent& agent : ruleset.layout->agents()) values = std::max(values, agent.observation.size);
  const int seats = ruleset.info.seats;
  const int count = ruleset.team_count();
  std::string players = seats == 1 ? "1 agent" : concat(seats, " agents that cooperate");
  if (count > 1) {
    players = concat(seats, " agents, ", count == seats ? "each for itself" : concat("in ", count, " teams"),
                     ruleset.traits.zero_sum ? ", zero-sum" : ", not zero-sum");
  }
  return concat(players, "; observations of size ", values, "; ",
                encoding.components.empty() ? concat("a choice among ", encoding.choices, " actions")
                                            : concat("actions that are vectors of size ", encoding.components.size()));
}

}  // namespace palestra
