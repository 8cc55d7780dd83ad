#include "opponent.hpp"

#include <random>
#include <set>

#include <nlohmann/json.hpp>

#include "boundary.hpp"
#include "catalogue.hpp"
#include "core/text.hpp"
#include "policies/bad_input.hpp"
#include "policies/style_bias.hpp"
#include "policies/suffixes.hpp"

namespace palestra::c {
namespace {

const GameEntry* game_named(std::string_view name) { return &catalogue().game(name); }

Contestant of_policy(const std::string& name, std::string_view file) {
  return {.name = name, .policy = std::make_shared<const Policy>(Policy::parse(file))};
}

palestra_status status_of(Input input) {
  switch (input) {
    case Input::level:
    case Input::style: return PALESTRA_UNKNOWN_NAME;
    case Input::unfamiliar_rules: return PALESTRA_UNFAMILIAR_RULES;
    case Input::view: return PALESTRA_BAD_VIEW;
    default: return PALESTRA_BAD_STATE;
  }
}

/// A bot takes the level "expert", though it has no others.
bool is_expert(const std::string& suffix) try {
  return parse_level(suffix) == expert_level;
} catch (const UsageError&) {
  return false;
}

std::uint64_t unpredictable_seed() {
  thread_local Random seeds([] {
    std::random_device device;
    return std::uniform_int_distribution<std::uint64_t>()(device);
  }());
  return seeds.next();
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
  const std::string key = lower_case(name.substr(0, name.find(':')));
  const std::string suffixes = concat(level, name.substr(key.size()));
  std::set<std::string> bots;
  const auto offer = [&](const GameEntry& entry) {
    if (const auto found = built_in(entry, key)) seat(entry, *found, rulesets_.find(entry, {}), suffixes);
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
  seat(game_->under(*ruleset), contestant, ruleset, level);
}

void Opponent::seat(const GameEntry& entry, Contestant contestant, const std::shared_ptr<const Ruleset>& ruleset,
                    std::string_view suffixes) {
  refusing_with(PALESTRA_UNKNOWN_NAME, [&] {
    const std::string name = contestant.name;
    for (const std::string& suffix : split_at_colons(suffixes)) {
      if (!is_expert(suffix)) contestant = contestant.modified(suffix);
    }
    contestant.name = name;
    if (contestant.style != Style::none) expect_style(contestant.style, entry, ruleset->encoding);
  });
  seated_.push_back(std::make_unique<OfferedPlayer>(entry, std::move(contestant)));
}

const OfferedPlayer& Opponent::player_under(const Ruleset& ruleset) const {
  const GameEntry& entry = game_->under(ruleset);
  for (const auto& player : seated_) {
    if (&player->game() == &entry) return *player;
  }
  throw Refusal(PALESTRA_UNFAMILIAR_RULES,
                concat(quote(seated_.front()->name()), " plays ", seated_.front()->game().full_name(),
                       ", and the view's 'rules' are those of ", entry.full_name()));
}

Json Opponent::act(const ActRequest& request, std::uint64_t spare_seed, Json* reasons) const try {
  const Json& rules = request.rules();
  const auto ruleset =
      outside_ ? outside_ : refusing_with(PALESTRA_BAD_RULES, [&] { return rulesets_.find(*game_, rules); });
  return palestra::act(player_under(*ruleset), ruleset, request, spare_seed, reasons);
} catch (const BadInput& error) {
  throw Refusal(status_of(error.input), error.what());
}

std::string Opponent::answer(std::string_view view, std::uint64_t seed, Json* reasons, std::string* state) const {
  if (seated_.front()->contestant().adaptive)
    throw Refusal(PALESTRA_BAD_STATE, "an adaptive player needs its 'adaptation', which only palestra_ask carries");
  ActRequest request{.view = refusing_with(PALESTRA_BAD_JSON, [&] { return parse_json(view); })};
  if (state != nullptr) request.state = *state;
  Json answer = act(request, seed, reasons);
  if (state != nullptr) *state = answer["state"].get<std::string>();
  std::string move = answer["move"].get<std::string>();
  if (reasons != nullptr) {
    for (const char* key : {"player", "state", "action"}) answer.erase(key);
    reasons->update(answer);
  }
  return move;
}

std::string Opponent::ask(std::string_view request) const {
  Json body = refusing_with(PALESTRA_BAD_JSON, [&] {
    Json parsed = parse_json(request);
    check_keys(parsed, "the request", {"level", "seed", "game_id", "view", "state", "style", "adaptation"});
    return parsed;
  });
  const ActRequest read = refusing_with(PALESTRA_BAD_ARGUMENT, [&] { return ActRequest::read(std::move(body)); });
  return to_line(act(read, read.seed ? 0 : unpredictable_seed(), nullptr));
}

}  // namespace palestra::c
