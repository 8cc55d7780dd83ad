#include "opponent.hpp"

#include <set>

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
std::optional<Contestant> built_in(const GameEntry& game, const std::string& key) {
  if (game.bots.contains(key)) return Contestant{.name = key, .bot = key};
  if (key == "champion" && !game.champion.empty()) return of_policy(key, game.champion);
  return std::nullopt;
}

}  // namespace

Opponent::Opponent(std::string_view game, std::string_view name, std::string_view level)
    : game_(refusing_with(PALESTRA_UNKNOWN_NAME, [&] { return game_named(game); })) {
  const std::string key = lower_case(name);
  std::set<std::string> bots;
  const auto offer = [&](const GameEntry& entry) {
    if (const auto found = built_in(entry, key)) seat(entry, *found, *rulesets_.find(entry, {}), level);
    for (const auto& [bot, maker] : entry.bots) bots.insert(bot);
  };
  offer(*game_);
  for (const GameEntry& variant : game_->variants) offer(variant);
  if (!seated_.empty()) return;
  if (key == "champion") {
    throw Refusal(PALESTRA_UNKNOWN_NAME, concat("no champion of ", game_->name, " is built in; open a policy file"));
  }
  throw Refusal(PALESTRA_UNKNOWN_NAME, concat(quote(name), " is not 'champion' or a bot of ", game_->name, " (",
                                              join(std::vector(bots.begin(), bots.end())), ')'));
}

Opponent::Opponent(std::string_view policy_file, std::string_view level) {
  Contestant contestant;
  const auto ruleset = refusing_with(PALESTRA_BAD_POLICY, [&] {
    contestant = of_policy("policy", policy_file);
    static const GameEntry no_game;
    outside_ = contestant.policy->outside_ruleset();
    game_ = outside_ ? &no_game : game_named(contestant.policy->game);
    auto trained_for = outside_ ? outside_ : rulesets_.find(*game_, settings_to_json(contestant.policy->rules));
    expect_familiar(contestant, *trained_for);
    return trained_for;
  });
  seat(game_->under(*ruleset), contestant, *ruleset, level);
}

void Opponent::seat(const GameEntry& entry, Contestant contestant, const Ruleset& ruleset, std::string_view level) {
  refusing_with(PALESTRA_UNKNOWN_NAME, [&] {
    if (const double number = parse_level(level); number != expert_level) contestant = contestant.at(number);
  });
  seated_.push_back({&entry, contestant, make_runtime_player(contestant, entry, ruleset)});
}

std::shared_ptr<const Ruleset> Opponent::rules_of(const Json& view) const {
  if (outside_) return outside_;
  const Json defaults;
  const auto rules = view.find("rules");
  return refusing_with(PALESTRA_BAD_RULES,
                       [&] { return rulesets_.find(*game_, rules == view.end() ? defaults : *rules); });
}

const Player& Opponent::player_under(const std::shared_ptr<const Ruleset>& ruleset) const {
  const GameEntry& entry = game_->under(*ruleset);
  const auto found = std::ranges::find(seated_, &entry, &Seated::entry);
  if (found == seated_.end()) {
    throw Refusal(PALESTRA_UNFAMILIAR_RULES,
                  concat(quote(seated_.front().contestant.name), " plays ", seated_.front().entry->full_name(),
                         ", and the view's 'rules' are those of ", entry.full_name()));
  }
  const std::scoped_lock lock(mutex_);
  if (ruleset != familiar_) {
    refusing_with(PALESTRA_UNFAMILIAR_RULES, [&] { expect_familiar(found->contestant, *ruleset); });
    familiar_ = ruleset;
  }
  return *found->player;
}

std::string Opponent::answer(std::string_view view, std::uint64_t seed, Json* reasons, std::string* state) const {
  const Json json = refusing_with(PALESTRA_BAD_JSON, [&] { return parse_json(view); });
  const auto ruleset = rules_of(json);
  const Player& player = player_under(ruleset);
  const auto seen = refusing_with(PALESTRA_BAD_VIEW, [&] { return ruleset->read_view(json); });
  Question question{seen.get(), Random(seed), reasons};
  const StateFormat format = player.state_format();
  question.state = refusing_with(PALESTRA_BAD_STATE, [&] {
    return format.read(state == nullptr ? std::nullopt : std::optional<std::string_view>(*state));
  });
  player.answer({&question, 1});
  if (state != nullptr) *state = format.write(question.state);
  if (reasons != nullptr) seen->add_to_answer(question.move, *reasons);
  return std::move(question.move);
}

}  // namespace palestra::c
