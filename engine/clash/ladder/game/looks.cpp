#include "engine/clash/ladder/game/looks.hpp"

#include <cctype>

#include <nlohmann/json.hpp>

namespace palestra::clash::ladder {
namespace {

/// That of the card with its key, or else the key in words.
std::string name_of(const CardSet& set, const Unit& unit) {
  const auto card = std::ranges::find(set.cards, unit.key, &Card::key);
  if (card != set.cards.end()) return card->name;
  std::string name = unit.key;
  std::ranges::replace(name, '_', ' ');
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (at == 0 || name[at - 1] == ' ')
      name[at] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[at])));
  }
  return name;
}

const char* layer_name(const Unit& unit) {
  if (!unit.is_troop()) return "building";
  return unit.kind == Kind::air ? "air" : "ground";
}

Json unit_traits(const Unit& unit) {
  return names_that_hold(
      {{"melee", unit.melee},
       {"hits_air", (unit.targets & layer::air) != 0},
       {"splash", unit.splash.has_value()},
       {"pierce", unit.pierce.has_value()},
       {"chain", unit.chain.has_value()},
       {"heat", unit.heat.has_value()},
       {"stun", unit.hit.stun > 0},
       {"slow", unit.hit.slow.ticks > 0 || (unit.death_blast && unit.death_blast->hit.slow.ticks > 0)},
       {"charge", unit.charge.has_value()},
       {"dash", unit.dash.has_value()},
       {"jumps", unit.river_jump_speed > 0},
       {"hovers", unit.hovers},
       {"stealth", unit.stealthy},
       {"one_shot", unit.one_shot},
       {"spawns", unit.brood.has_value()},
       {"splits", !unit.leaves_behind.members.empty()},
       {"bomb", unit.death_blast && unit.death_blast->delay >= ticks_per_second}});
}

Json spell_traits(const Card& card, const SpellTraits& spell) {
  const Hit hit = card.blast ? card.blast->hit : card.strikes.value_or(Strikes{}).hit;
  const Zone zone = card.zone.value_or(Zone{});
  return names_that_hold({{"thrown", card.flight_speed > 0},
                          {"hits_air", (spell.reaches & layer::air) != 0},
                          {"waves", card.blast && card.blast->waves > 1},
                          {"zone", card.zone.has_value()},
                          {"roll", card.roll.has_value()},
                          {"strikes", card.strikes.has_value()},
                          {"stun", hit.stun > 0},
                          {"slow", hit.slow.ticks > 0},
                          {"haste", zone.haste.move > full_rate},
                          {"delivers", !card.delivers.members.empty()}});
}

}  // namespace

Json names_that_hold(std::initializer_list<std::pair<const char*, bool>> facts) {
  Json names = Json::array();
  for (const auto& [name, holds] : facts) {
    if (holds) names.push_back(name);
  }
  return names;
}

Json write_look(const GameRules& rules, const Unit& unit) {
  Json json = {{"kind", unit.key},
               {"name", name_of(*rules.set, unit)},
               {"role", role_names[static_cast<int>(rules.traits.of(unit).role)]},
               {"layer", layer_name(unit)},
               {"radius", unit.radius},
               {"hp", unit.hp},
               {"range", unit.range},
               {"traits", unit_traits(unit)}};
  if (unit.shield > 0) json["shield"] = unit.shield;
  if (unit.footprint > 0) json["footprint"] = unit.footprint;
  if (unit.shot_speed > 0) json["shot_speed"] = unit.shot_speed;
  if (unit.splash) json["splash"] = unit.splash->radius;
  return json;
}

Json write_card(const GameRules& rules, int card) {
  const Card& figures = rules.card(card);
  const CardTraits& traits = rules.traits.of_card(card);
  Json json = {{"name", figures.name},
               {"cost", figures.cost},
               {"role", role_names[static_cast<int>(traits.role)]},
               {"spell", figures.is_spell()}};
  if (figures.is_spell()) {
    json["radius"] = traits.spell.radius;
    json["traits"] = spell_traits(figures, traits.spell);
    if (figures.roll) json["length"] = traits.spell.length;
  } else {
    json["radius"] = main_unit(figures.spawns).radius;
    json["unit"] = write_look(rules, main_unit(figures.spawns));
    json["count"] = figures.spawns.members.size();
  }
  return json;
}

Json write_collection(const GameRules& rules) {
  Json json = {{"deck_size", deck_size}, {"decks", Json::object()}};
  for (int card = 0; card < std::ssize(rules.set->cards); ++card) {
    json["cards"][rules.card(card).key] = write_card(rules, card);
  }
  for (const NamedDeck& deck : rules.decks) {
    Json& written = json["decks"][deck.key];
    written["name"] = deck.name;
    for (const int card : deck.cards) written["cards"].push_back(rules.card(card).key);
  }
  return json;
}

}  // namespace palestra::clash::ladder
