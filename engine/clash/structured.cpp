#include <nlohmann/json.hpp>

#include "engine/clash/observations.hpp"
#include "engine/clash/screen.hpp"

namespace palestra::clash {
namespace {

enum class Dialect { palestra, buildabot };

/// BuildABot works on a shrunken screenshot, and gives every box in its pixels.
constexpr Pixel screenshot_size{368, 652};

Json unit_json(const Card& card, Dialect dialect) {
  constexpr std::array target_names = {"all", "ground", "buildings"};
  return {{"name", dialect == Dialect::buildabot ? card.unit_name : card.name},
          {"category", "troop"},
          {"target", target_names[static_cast<int>(card.unit.targets)]},
          {"transport", "ground"}};
}

Json card_json(const Card& card, Dialect dialect) {
  return {{"name", dialect == Dialect::buildabot ? card.buildabot_name : card.name},
          {"is_spell", card.spell.has_value()},
          {"cost", card.cost},
          {"units", card.spell ? Json::array() : Json::array({unit_json(card, dialect)})}};
}

Json box_json(const Box& box, Dialect dialect) {
  Json sides = Json::array();
  for (const Pixel corner : {box.top_left, box.bottom_right}) {
    if (dialect == Dialect::palestra) {
      sides.insert(sides.end(), {corner.x, corner.y});
    } else {
      sides.insert(sides.end(), {std::lrint(corner.x * screenshot_size.x / screen_size.x),
                                 std::lrint(corner.y * screenshot_size.y / screen_size.y)});
    }
  }
  return sides;
}

/// All but the numbers and the screen, in which the dialects have nothing in common.
Json troops_and_cards(const View& view, Dialect dialect) {
  const Rules& rules = view.rules();
  Json state;
  for (const char* list : {"allies", "enemies", "cards", "ready"}) state[list] = Json::array();
  for (const Body& troop : view.battle.troops()) {
    const Tile tile = Tile::at(troop.position);
    const Json position = {{"bbox", box_json(box_of(rules, troop), dialect)},
                           {"conf", 1.0},
                           {"tile_x", tile.column},
                           {"tile_y", tile.row}};
    state[troop.seat == own ? "allies" : "enemies"].push_back(
        {{"unit", unit_json(rules.cards[troop.unit->card], dialect)}, {"position", position}});
  }
  if (dialect == Dialect::buildabot) state["cards"].push_back(card_json(rules.cards[view.next_card], dialect));
  for (int slot = 0; slot < hand_size; ++slot) {
    state["cards"].push_back(card_json(view.card_in(slot), dialect));
    if (view.can_afford(slot)) state["ready"].push_back(slot);
  }
  return state;
}

/// A princess's share of HP, with the box in which BuildABot would have read it.
Json princess_reading(const Body& princess) {
  const int left = princess.position.x < middle_x ? 74 : 266;
  const int top = princess.seat == own ? 403 : 95;
  return {{"bbox", {left, top, left + 32, top + 8}}, {"number", static_cast<double>(princess.hp) / princess.unit->hp}};
}

}  // namespace

Json structured_state(const View& view) {
  const Rules& rules = view.rules();
  const Battle& battle = view.battle;
  const double drops_each = rules.elixir.drops_each;
  const bool overtime =
      battle.frame > rules.regulation_frames || (battle.frame == rules.regulation_frames && !battle.over);
  const double frames_left = (overtime ? rules.total_frames : rules.regulation_frames) - battle.frame;
  Json state = troops_and_cards(view, Dialect::palestra);
  state["screen"] = "battle";
  state["numbers"] = {{"elixir", view.drops / drops_each},
                      {"enemy_elixir", view.enemy_drops.value_or(0) / drops_each},
                      {"left_princess_hp", battle.tower(own, left_princess).hp},
                      {"right_princess_hp", battle.tower(own, right_princess).hp},
                      {"king_hp", battle.tower(own, king).hp},
                      {"left_enemy_princess_hp", battle.enemy_tower(own, left_princess).hp},
                      {"right_enemy_princess_hp", battle.enemy_tower(own, right_princess).hp},
                      {"enemy_king_hp", battle.enemy_tower(own, king).hp},
                      {"time_remaining", frames_left / rules.frame_rate}};
  return state;
}

Json buildabot_state(const View& view) {
  const Battle& battle = view.battle;
  Json state = troops_and_cards(view, Dialect::buildabot);
  state["screen"] = "in_game";
  state["numbers"] = {
      {"elixir", {{"bbox", {100, 628, 350, 643}}, {"number", view.drops / view.rules().elixir.drops_each}}},
      {"left_ally_princess_hp", princess_reading(battle.tower(own, left_princess))},
      {"right_ally_princess_hp", princess_reading(battle.tower(own, right_princess))},
      {"left_enemy_princess_hp", princess_reading(battle.enemy_tower(own, left_princess))},
      {"right_enemy_princess_hp", princess_reading(battle.enemy_tower(own, right_princess))}};
  return state;
}

}  // namespace palestra::clash
