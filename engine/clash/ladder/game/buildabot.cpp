// A state as ClashRoyaleBuildABot detects it. docs/ladder-players.md lists what that lacks, and what stands in for it.
#include "engine/clash/buildabot.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "engine/clash/ladder/game/view.hpp"
#include "engine/clash/ladder/names.hpp"

namespace palestra::clash::ladder {
namespace {

Json describe(const Unit& unit) {
  const char* target = (unit.targets & layer::air) != 0 ? "all" : "ground";
  if ((unit.targets & layer::troops) == 0) target = "buildings";
  return {{"name", unit.key},
          {"category", unit.is_troop() ? "troop" : "building"},
          {"target", unit.targets == 0 ? Json() : Json(target)},
          {"transport", unit.kind == Kind::air ? "air" : "ground"}};
}

/// The unit of that name, or else the one most like it that is of middling worth. Null for a troop that does not fight.
const Unit* unit_like(const GameRules& rules, const Json& detected) {
  const std::string name = plain_name(buildabot::name_of(detected));
  for (const Unit& unit : rules.set->units) {
    if (plain_name(unit.key) == name) return &unit;
  }
  for (const Unit& unit : rules.set->units) {
    if (unit.key.ends_with('_' + name)) return &unit;  // as its `brawler` is a `goblin_brawler`
  }
  const auto field = [&](const char* key, const char* usual) { return detected.value(key, Json(usual)); };
  const bool is_building = field("category", "troop") == "building";
  if (!is_building && field("target", "ground").is_null()) return nullptr;
  const auto unlikeness = [&](const Unit& unit) {
    constexpr float middling_worth = 3;
    const Json own_fields = describe(unit);
    return std::tuple(
        unit.is_troop() == is_building, (unit.kind == Kind::air) != (field("transport", "ground") == "air"),
        own_fields["target"] != field("target", "ground"), unit.burrow_speed > 0 || unit.dash || unit.stealthy,
        std::abs(rules.traits.of(unit).worth - middling_worth));
  };
  return &*std::ranges::min_element(rules.set->units, {}, unlikeness);
}

int card_in_slot(const GameRules& rules, const Json& card) {
  const std::string name = buildabot::name_of(card);
  return name == "blank" ? no_card : find_card(*rules.set, name);
}

bool is_missing(const GameRules& rules, const Json& card) {
  const std::string name = plain_name(buildabot::name_of(card));
  return std::ranges::any_of(rules.set->missing, [&](const MissingCard& one) { return plain_name(one.name) == name; });
}

/// On the screen, the rival's left princess stands on the right.
Tower princess_at(Seat side, bool on_right) { return on_right == (side == own) ? Tower::right : Tower::left; }

}  // namespace

View read_buildabot_state(const GameRules& rules, const Json& state) {
  buildabot::check_state_keys(state);
  View view(rules);
  view.from_outside = true;
  view.seat = buildabot::seat_of(state);
  const double most_elixir = static_cast<double>(rules.most_elixir) / rules.one_elixir;
  view.elixir = static_cast<int>(std::lround(buildabot::elixir_of(state, most_elixir) * rules.one_elixir));
  for (const Seat side : {own, enemy}) {
    for (const bool on_right : {false, true}) {
      const double share = buildabot::princess_of(state, side == enemy, on_right);
      view.bodies[tower_index(side, princess_at(side, on_right))].hp =
          static_cast<int>(std::lround(share * rules.set->princess.hp));
    }
    const char* list = buildabot::unit_lists[side];
    for (const Json& detection : as_list(member(state, list), list, 0, seat_limit - towers_per_seat)) {
      const Unit* unit = unit_like(rules, member(detection, "unit"));
      const Vec position = buildabot::tile_of(detection).centre();
      if (unit != nullptr) view.bodies.push_back({.unit = unit, .side = side, .position = position, .hp = 0});
    }
  }
  const auto seconds = buildabot::seconds_of(state);
  const double last_tick = rules.regular_ticks + rules.overtime_ticks - 1;
  assume_the_rest(
      view, seconds ? std::optional<int>(std::lround(std::min(*seconds * ticks_per_second, last_tick))) : std::nullopt);

  const Json& cards = as_list(member(state, "cards"), "cards", hand_size + 1, hand_size + 1);
  view.next_card = is_missing(rules, cards[0]) ? no_card : card_in_slot(rules, cards[0]);
  for (int slot = 0; slot < hand_size; ++slot) view.hand[slot] = card_in_slot(rules, cards[slot + 1]);
  view.ready = buildabot::ready_slots(state);
  view.unready_unplayable_slots();
  return view;
}

Json buildabot_state(const View& view) {
  const auto card_json = [&](int card) {
    return Json{{"name", card == no_card ? "blank" : view.rules->card(card).key}};
  };
  Json state = {{"numbers", {{"elixir", view.elixir / view.rules->one_elixir}}},
                {"cards", Json::array({card_json(view.next_card)})}};
  for (const char* list : {"allies", "enemies", "ready"}) state[list] = Json::array();
  for (int slot = 0; slot < hand_size; ++slot) {
    state["cards"].push_back(card_json(view.hand[slot]));
    if (view.ready[slot]) state["ready"].push_back(slot);
  }
  for (const Seat side : {own, enemy}) {
    for (const bool on_right : {false, true}) {
      const SeenBody& princess = view.tower(side, princess_at(side, on_right));
      state["numbers"][buildabot::princess_key(side == enemy, on_right)] =
          static_cast<double>(princess.hp) / princess.unit->hp;
    }
  }
  for (const SeenBody& body : view.units()) {
    const Tile tile = Tile::at(body.position);
    state[buildabot::unit_lists[body.side]].push_back(
        {{"unit", describe(*body.unit)}, {"position", {{"tile_x", tile.column}, {"tile_y", tile.row}}}});
  }
  if (view.timed) state["seconds"] = static_cast<double>(view.tick) / ticks_per_second;
  return state;
}

}  // namespace palestra::clash::ladder
