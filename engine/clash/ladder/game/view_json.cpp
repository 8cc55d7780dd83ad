#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "engine/clash/ladder/game/view.hpp"
#include "engine/clash/ladder/names.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr std::array side_names{"own", "enemy"};
/// No rule set has a longer match, or a slower deployment.
constexpr int most_ticks = 4 * 3600 * ticks_per_second;
constexpr int longest_step = 20 * tile_size;

Json card_name(const View& view, int card) { return card == no_card ? Json() : Json(view.rules->card(card).key); }

void put_unless(Json& json, const char* key, int value, int usual = 0) {
  if (value != usual) json[key] = value;
}

Json write_body(const SeenBody& body) {
  Json json = {{"hp", body.hp}};
  put_unless(json, "stunned_for", body.stunned_for);
  put_unless(json, "target", body.target, nobody);
  if (body.unit->kind == Kind::tower) {
    json["active_in"] = body.active_in == never ? Json() : Json(body.active_in);
    return json;
  }
  json.update(
      {{"side", side_names[body.side]}, {"unit", body.unit->key}, {"x", body.position.x}, {"y", body.position.y}});
  put_unless(json, "shield", body.shield, body.unit->shield);
  put_unless(json, "active_in", body.active_in);
  put_unless(json, "run_up", body.run_up);
  if (body.step != Vec{}) json["step"] = {body.step.x, body.step.y};
  return json;
}

int number(const Json& json, const char* key, int least, int most) {
  return static_cast<int>(as_integer(member(json, key), key, least, most));
}

int number_or(const Json& json, const char* key, int least, int most, int usual) {
  return json.contains(key) ? number(json, key, least, most) : usual;
}

bool flag_or(const Json& json, const char* key, bool usual) {
  expect(!json.contains(key) || json[key].is_boolean(), quote(key), " must be true or false");
  return json.value(key, usual);
}

const Json& list_or_none(const Json& json, const char* key, std::size_t longest) {
  static const Json none = Json::array();
  return json.contains(key) ? as_list(json[key], key, 0, longest) : none;
}

int read_card(const GameRules& rules, const Json& name, const char* key) {
  return find_card(*rules.set, as_text(name, key));
}

Seat read_side(const Json& json) {
  const std::string side = lower_case(as_text(member(json, "side"), "side"));
  expect(side == side_names[own] || side == side_names[enemy], "'side' must be own or enemy, not ", quote(side));
  return side == side_names[own] ? own : enemy;
}

Vec read_point(const Json& json) { return {number(json, "x", 0, arena_size.x), number(json, "y", 0, arena_size.y)}; }

void read_state(const Json& json, SeenBody& body) {
  body.stunned_for = number_or(json, "stunned_for", 0, most_ticks, 0);
  body.target = number_or(json, "target", 0, max_bodies - 1, nobody);
  if (body.unit->kind == Kind::tower && json.contains("active_in") && json["active_in"].is_null()) {
    body.active_in = never;
  } else {
    body.active_in = number_or(json, "active_in", 0, most_ticks, body.active_in);
  }
}

SeenBody read_unit(const GameRules& rules, const Json& json) {
  check_keys(json, "a unit",
             {"side", "unit", "x", "y", "hp", "shield", "step", "active_in", "stunned_for", "run_up", "target"});
  const Unit& unit = find_unit(*rules.set, as_text(member(json, "unit"), "unit"));
  SeenBody body{.unit = &unit,
                .side = read_side(json),
                .position = read_point(json),
                .hp = number_or(json, "hp", 1, unit.hp, unit.hp),
                .shield = number_or(json, "shield", 0, unit.shield, unit.shield),
                .run_up = number_or(json, "run_up", 0, unit.charge ? unit.charge->run_up : 0, 0)};
  if (json.contains("step")) {
    const Json& step = as_list(json["step"], "step", 2, 2);
    const auto part = [&](int index) {
      return static_cast<int>(as_integer(step[index], "step", -longest_step, longest_step));
    };
    body.step = {part(0), part(1)};
  }
  read_state(json, body);
  return body;
}

void read_bodies(const Json& json, View& view) {
  for (int index = 0; const Json& tower : as_list(member(json, "towers"), "towers", tower_count, tower_count)) {
    check_keys(tower, "a tower", {"hp", "active_in", "stunned_for", "target"});
    SeenBody& body = view.bodies[index++];
    body.hp = number(tower, "hp", 0, body.unit->hp);
    read_state(tower, body);
  }
  for (const Seat side : {own, enemy}) {
    if (!json["towers"][tower_index(side, Tower::king)].contains("active_in")) view.wake_king_if_provoked(side);
  }
  std::array<int, 2> counts{towers_per_seat, towers_per_seat};
  for (const Json& unit : list_or_none(json, "units", max_bodies - tower_count)) {
    const SeenBody& body = view.bodies.push_back(read_unit(*view.rules, unit));
    expect(++counts[body.side] <= seat_limit, "a side has at most ", seat_limit, " bodies");
  }
  for (const SeenBody& body : view.bodies) {
    expect(body.target == nobody || (body.target < view.bodies.size() && view.bodies[body.target].side != body.side),
           "a 'target' must be the place of an enemy, counting the towers and then the units");
  }
}

/// Without `ready`, a slot is ready if its card could be played.
void read_hand(const Json& json, View& view) {
  const GameRules& rules = *view.rules;
  for (int slot = 0; const Json& name : as_list(member(json, "hand"), "hand", hand_size, hand_size)) {
    const int card = name.is_null() ? no_card : read_card(rules, name, "hand");
    expect(card == no_card || std::ranges::count(view.hand, card) == 0, "'hand' holds ", to_line(name), " twice");
    view.hand[slot++] = card;
  }
  if (!json.value("next_card", Json()).is_null()) view.next_card = read_card(rules, json["next_card"], "next_card");
  view.ready.fill(!json.contains("ready") && view.tick >= rules.opening_wait);
  for (const Json& slot : list_or_none(json, "ready", hand_size))
    view.ready[as_integer(slot, "ready", 0, hand_size - 1)] = true;
  view.unready_unplayable_slots();
}

void read_plays(const Json& json, View& view) {
  for (const Json& play : list_or_none(json, "plays", std::size_t{4} * deck_size)) {
    check_keys(play, "a play", {"side", "card", "x", "y", "tick"});
    auto& plays = view.plays[read_side(play)];
    expect(!plays.full(), "'plays' lists at most the last ", plays.size(), " of each side");
    const int earliest = plays.empty() ? 0 : plays[plays.size() - 1].tick;
    plays.push_back({read_card(*view.rules, member(play, "card"), "card"), read_point(play),
                     number(play, "tick", earliest, view.tick)});
  }
  for (const Json& tap : list_or_none(json, "taps", deck_size)) {
    check_keys(tap, "a tap", {"card", "column", "row", "lands"});
    view.taps.push_back({read_card(*view.rules, member(tap, "card"), "card"),
                         {number(tap, "column", 0, columns - 1), number(tap, "row", 0, rows - 1)},
                         number(tap, "lands", view.tick, view.tick + view.play_delay)});
  }
}

}  // namespace

Json write_view(const View& view) {
  Json json = {{"seat", view.seat},
               {"tick", view.tick},
               {"play_delay", view.play_delay},
               {"elixir", static_cast<double>(view.elixir) / view.rules->one_elixir},
               {"next_card", card_name(view, view.next_card)}};
  for (const char* list : {"ready", "units", "plays", "taps"}) json[list] = Json::array();
  for (int slot = 0; slot < hand_size; ++slot) {
    json["hand"].push_back(card_name(view, view.hand[slot]));
    if (view.ready[slot]) json["ready"].push_back(slot);
  }
  for (const SeenBody& body : view.bodies)
    json[body.unit->kind == Kind::tower ? "towers" : "units"].push_back(write_body(body));
  for (const Seat side : {own, enemy}) {
    for (const auto& [card, point, tick] : view.plays[side]) {
      json["plays"].push_back({{"side", side_names[side]},
                               {"card", card_name(view, card)},
                               {"x", point.x},
                               {"y", point.y},
                               {"tick", tick}});
    }
  }
  for (const auto& [card, tile, lands] : view.taps) {
    json["taps"].push_back(
        {{"card", card_name(view, card)}, {"column", tile.column}, {"row", tile.row}, {"lands", lands}});
  }
  if (view.estimated) json["estimated"] = true;
  if (!view.timed) json["timed"] = false;
  if (view.detection) json["detector"] = view.detection->to_json();
  return json;
}

View read_view(const GameRules& rules, const Json& json) {
  check_keys(json, "a view",
             {"rules", "seat", "tick", "play_delay", "elixir", "hand", "next_card", "ready", "towers", "units", "plays",
              "taps", "estimated", "timed", "detector"});
  View view(rules);
  view.seat = number_or(json, "seat", 0, 1, 0);
  view.tick = number(json, "tick", 0, rules.regular_ticks + rules.overtime_ticks);
  view.play_delay = number_or(json, "play_delay", 0, longest_play_delay, rules.play_delay);
  const Json& elixir = member(json, "elixir");
  const int most = rules.most_elixir / rules.one_elixir;
  expect(elixir.is_number() && elixir >= 0 && elixir <= most, "'elixir' must be a number from 0 to ", most);
  view.elixir = static_cast<int>(std::lround(elixir.get<double>() * rules.one_elixir));
  view.from_outside = true;
  view.estimated = flag_or(json, "estimated", false);
  view.timed = flag_or(json, "timed", true);
  read_bodies(json, view);
  read_plays(json, view);
  read_hand(json, view);
  if (json.contains("detector")) view.detection = Detection::from_json(json["detector"]);
  return view;
}

}  // namespace palestra::clash::ladder
