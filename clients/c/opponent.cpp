#include "opponent.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "policies/bots/builtin.hpp"
#include "policies/runtime/runtime_player.hpp"

namespace palestra::c {
namespace {

/// Does one step of the work, and gives a status to whatever is wrong with its input.
auto refusing_with(palestra_status status, const auto& step) {
  try {
    return step();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw Refusal(status, error.what());
  }
}

const GameEntry* game_named(std::string_view name) {
  static const Catalogue catalogue = builtin_catalogue();
  return &catalogue.game(name);
}

Contestant of_policy(const std::string& name, std::string_view file) {
  return {.name = name, .policy = std::make_shared<const Policy>(Policy::parse(file))};
}

/// Unlike `Contestant::find`, this never takes a name for a path.
Contestant built_in(const GameEntry& game, std::string_view name) {
  const std::string key = lower_case(name);
  if (game.bots.contains(key)) return {.name = key, .bot = key};
  if (key == "champion" && !game.champion.empty()) return of_policy(key, game.champion);
  if (key == "champion") {
    throw Refusal(PALESTRA_UNKNOWN_NAME, concat("no champion of ", game.name, " is built in; open a policy file"));
  }
  throw Refusal(PALESTRA_UNKNOWN_NAME,
                concat(quote(name), " is not 'champion' or a bot of ", game.name, " (", join(game.bot_names()), ')'));
}

}  // namespace

Opponent::Opponent(std::string_view game, std::string_view name, std::string_view level)
    : game_(refusing_with(PALESTRA_UNKNOWN_NAME, [&] { return game_named(game); })),
      contestant_(built_in(*game_, name)) {
  seat(*rulesets_.find(*game_, {}), level);
}

Opponent::Opponent(std::string_view policy_file, std::string_view level) {
  const auto ruleset = refusing_with(PALESTRA_BAD_POLICY, [&] {
    contestant_ = of_policy("policy", policy_file);
    static const GameEntry no_game;
    outside_ = contestant_.policy->outside_ruleset();
    game_ = outside_ ? &no_game : game_named(contestant_.policy->game);
    auto trained_for = outside_ ? outside_ : rulesets_.find(*game_, settings_to_json(contestant_.policy->rules));
    expect_familiar(contestant_, *trained_for);
    return trained_for;
  });
  seat(*ruleset, level);
}

void Opponent::seat(const Ruleset& ruleset, std::string_view level) {
  refusing_with(PALESTRA_UNKNOWN_NAME, [&] {
    if (const double number = parse_level(level); number != expert_level) contestant_ = contestant_.at(number);
  });
  player_ = make_runtime_player(contestant_, *game_, ruleset);
}

std::shared_ptr<const Ruleset> Opponent::rules_of(const Json& view) const {
  if (outside_) return outside_;
  const Json defaults;
  const auto rules = view.find("rules");
  auto ruleset = refusing_with(PALESTRA_BAD_RULES,
                               [&] { return rulesets_.find(*game_, rules == view.end() ? defaults : *rules); });
  const std::scoped_lock lock(mutex_);
  if (ruleset != familiar_) {
    refusing_with(PALESTRA_UNFAMILIAR_RULES, [&] { expect_familiar(contestant_, *ruleset); });
    familiar_ = ruleset;
  }
  return ruleset;
}

std::string Opponent::answer(std::string_view view, std::uint64_t seed, Json* reasons) const {
  const Json json = refusing_with(PALESTRA_BAD_JSON, [&] { return parse_json(view); });
  const auto ruleset = rules_of(json);
  const auto seen = refusing_with(PALESTRA_BAD_VIEW, [&] { return ruleset->read_view(json); });
  Question question{seen.get(), Random(seed), reasons};
  player_->answer({&question, 1});
  return std::move(question.move);
}

}  // namespace palestra::c
