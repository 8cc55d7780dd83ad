#include "policies/catalogue.hpp"

#include <ranges>

#include "config/toml.hpp"
#include "core/error.hpp"

namespace palestra {
namespace {

std::vector<std::string> keys_of(const auto& map) {
  const auto keys = std::views::keys(map);
  return {keys.begin(), keys.end()};
}

const GameEntry* variant_named(const std::map<std::string, GameEntry>& games, std::string_view name) {
  for (const auto& [key, entry] : games) {
    const auto found = std::ranges::find(entry.variants, lower_case(name), &GameEntry::full_name);
    if (found != entry.variants.end()) return &*found;
  }
  return nullptr;
}

}  // namespace

std::string not_allowed(std::string_view name) {
  return concat(quote(name), " would run code that this command does not name. A worker takes it with --allow, and a ",
                "resumed run with the option that first gave it");
}

std::vector<std::string> GameEntry::bot_names() const { return keys_of(bots); }

const GameEntry& GameEntry::under(const Ruleset& ruleset) const {
  const auto found = std::ranges::find(variants, ruleset.info.variant, &GameEntry::variant);
  return found == variants.end() ? *this : *found;
}

void Catalogue::add(GameEntry game) {
  const std::string name = lower_case(game.name);
  game.bots.insert(common_bots_.begin(), common_bots_.end());
  for (GameEntry& variant : game.variants) variant.bots.insert(common_bots_.begin(), common_bots_.end());
  if (!games_.emplace(name, std::move(game)).second) throw std::logic_error("two games are called " + quote(name));
}

void Catalogue::add_common_bot(const std::string& name, const BotMaker& maker) {
  common_bots_[lower_case(name)] = maker;
  for (auto& [game_name, game] : games_) {
    game.bots[lower_case(name)] = maker;
    for (GameEntry& variant : game.variants) variant.bots[lower_case(name)] = maker;
  }
}

bool Catalogue::allow(const OutsideName& name) {
  const auto [known, is_new] = allowed_.emplace(lower_case(name.identity()), name.target);
  if (known->second == name.target) return is_new;
  throw UsageError(concat(quote(known->second), " and ", quote(name.target), " would both be called ",
                          quote(name.identity()), ". Rename one"));
}

const GameEntry& Catalogue::game(std::string_view name) const {
  const auto found = games_.find(lower_case(identity_of(name)));
  if (found == games_.end() && OutsideName::parse(name)) throw UsageError(not_allowed(name));
  if (found != games_.end()) return found->second;
  if (const GameEntry* variant = variant_named(games_, name)) {
    throw UsageError(concat(quote(name), " is the game ", variant->name, " with the rule ",
                            in_words(variant->read_rules(config::Reader())->changed_rules)));
  }
  throw UsageError(concat("there is no game ", quote(name), "; the games are ", join(names())));
}

const GameEntry& Catalogue::game_or_variant(std::string_view name) const {
  const GameEntry* variant = variant_named(games_, name);
  return variant != nullptr ? *variant : game(name);
}

std::vector<std::string> Catalogue::names() const { return keys_of(games_); }

}  // namespace palestra
