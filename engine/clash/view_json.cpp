#include <sstream>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "engine/clash/phases.hpp"
#include "engine/clash/view.hpp"
#include "engine/record.hpp"

namespace palestra::clash {
namespace {

constexpr std::size_t most_listed = std::size_t{1} << 16;

/// Between a place in `bodies` and its number in the JSON, either way: the towers as seen, and then the troops.
BodyIndex renumbered(int index) { return index < tower_count ? towers_as_seen[index] : static_cast<BodyIndex>(index); }

std::string name_of(const Rules& rules, const Unit& unit) {
  if (!unit.is_tower()) return rules.cards[unit.card].name;
  return &unit == &rules.king_tower ? "king" : "princess";
}

Json write_fighter(const Body& body) {
  return {{"hp", body.hp},
          {"next_attack", body.next_attack},
          {"target", body.target == nobody ? Json() : Json(renumbered(body.target))}};
}

Json write_troop(const Rules& rules, const Body& troop) {
  Json json = write_fighter(troop);
  json.update({{"side", troop.seat == own ? "own" : "enemy"},
               {"card", name_of(rules, *troop.unit)},
               {"x", troop.position.x},
               {"y", troop.position.y},
               {"active_from", troop.active_from}});
  return json;
}

std::string write_play(const Rules& rules, const Play& play) {
  const Tile tile = Tile::of_index(play.tile);
  return concat(int{play.seat}, ':', rules.cards[play.card].name, ' ', tile.column, ' ', tile.row, '@', play.frame);
}

bool is_given(const Json& object, const char* key) { return object.contains(key) && !object[key].is_null(); }

int read_int(const Json& object, const char* key, int least, int most) {
  return static_cast<int>(as_integer(member(object, key), key, least, most));
}

int read_int_or(int fallback, const Json& object, const char* key, int least, int most) {
  return is_given(object, key) ? read_int(object, key, least, most) : fallback;
}

bool read_flag(const Json& object, const char* key) {
  if (!is_given(object, key)) return false;
  expect(object[key].is_boolean(), quote(key), " must be true or false");
  return object[key].get<bool>();
}

const Json& read_list(const Json& object, const char* key, std::size_t longest) {
  static const Json none = Json::array();
  return is_given(object, key) ? as_list(object[key], key, 0, longest) : none;
}

Vec read_point(const Json& object) {
  return {read_int(object, "x", 0, arena_size.x), read_int(object, "y", 0, arena_size.y)};
}

std::uint8_t card_of_seat(const Rules& rules, Seat seat, std::string_view name) {
  const int card = rules.card_named(name).value_or(-1);
  expect(std::ranges::count(rules.decks[seat], card) > 0, quote(name), " is not a card in the deck of seat ", seat);
  return static_cast<std::uint8_t>(card);
}

void read_fighter(const Json& json, int frame, int least_hp, Body& body) {
  body.hp = read_int(json, "hp", least_hp, body.unit->hp);
  body.next_attack = read_int_or(0, json, "next_attack", 0, frame + body.unit->hit_frames);
  body.target = is_given(json, "target") ? renumbered(read_int(json, "target", 0, tower_count + max_crowd)) : nobody;
}

void read_tower(const Json& json, int frame, Body& tower) {
  check_keys(json, "a tower", {"hp", "awake", "next_attack", "target"});
  read_fighter(json, frame, 0, tower);
  if (read_flag(json, "awake")) tower.active_from = 0;
  if (!tower.alive()) tower.active_from = never;
}

Body read_troop(const Json& json, const View& view) {
  check_keys(json, "a troop", {"side", "card", "x", "y", "hp", "active_from", "next_attack", "target"});
  const std::string& side = as_text(member(json, "side"), "side");
  expect(side == "own" || side == "enemy", "'side' must be own or enemy, not ", quote(side));
  const Seat owner = side == "own" ? view.seat : enemy_of(view.seat);
  const Card& card = view.rules().cards[card_of_seat(view.rules(), owner, as_text(member(json, "card"), "card"))];
  expect(!card.spell, quote(card.name), " is a spell, not a troop");
  Body troop{.position = read_point(json),
             .unit = &card.unit,
             .active_from = read_int_or(0, json, "active_from", 0, view.battle.frame + card.unit.deploy_frames),
             .seat = static_cast<std::uint8_t>(side == "own" ? own : enemy)};
  expect(!in_water(troop.position), "a troop at ", troop.position.x, ", ", troop.position.y, " stands in the river");
  read_fighter(json, view.battle.frame, 1, troop);
  return troop;
}

Shot read_shot(const Json& json, const Battle& battle) {
  check_keys(json, "a shot", {"from", "x", "y", "target"});
  const Rules& rules = *battle.rules;
  const std::string& from = as_text(member(json, "from"), "from");
  const Unit* source = nullptr;
  if (from == "king") source = &rules.king_tower;
  if (from == "princess") source = &rules.princess_tower;
  if (const auto card = rules.card_named(from)) source = &rules.cards[*card].unit;
  expect(source != nullptr && source->ranged(), "'from' must name something that shoots, not ", quote(from));
  const BodyIndex target = renumbered(read_int(json, "target", 0, battle.bodies.size() - 1));
  expect(battle.bodies[target].alive(), "a shot's 'target' has fallen");
  return {read_point(json), source, target};
}

void check_targets(const Battle& battle) {
  for (const Body& body : battle.bodies) {
    if (body.target == nobody) continue;
    expect(battle.is_active(body), "a body that is asleep, deploying or fallen cannot have a 'target'");
    expect(body.target < battle.bodies.size() && battle.bodies[body.target].seat != body.seat &&
               battle.bodies[body.target].alive(),
           "'target' ", renumbered(body.target), " is not a living enemy");
  }
}

Play read_play(const std::string& written, const View& view) {
  const RecordedMove move = RecordedMove::parse(written);
  std::istringstream words(move.text);
  std::string name;
  Tile tile{};
  char at = 0;
  int frame = 0;
  words >> name >> tile.column >> tile.row >> at >> frame;
  expect(!words.fail() && words.eof() && at == '@' && move.seat < 2, "the move ", quote(written),
         " is not SEAT:CARD COLUMN ROW@FRAME");
  expect(tile.column >= 0 && tile.column < columns && tile.row >= 0 && tile.row < rows, "the move ", quote(written),
         " is outside the arena");
  const int earliest = view.plays.empty() ? 0 : view.plays[view.plays.size() - 1].frame;
  expect(frame >= earliest && frame < view.battle.frame, "the move ", quote(written), " is out of order");
  return {frame, static_cast<std::uint16_t>(tile.index()), card_of_seat(view.rules(), move.seat, name),
          static_cast<std::uint8_t>(move.seat)};
}

void read_cards(const Json& json, View& view) {
  const Json& hand = as_list(member(json, "hand"), "hand", hand_size, hand_size);
  view.next_card = card_of_seat(view.rules(), view.seat, as_text(member(json, "next_card"), "next_card"));
  for (int slot = 0; slot < hand_size; ++slot) {
    view.hand[slot] = card_of_seat(view.rules(), view.seat, as_text(hand[slot], "a card"));
    expect(view.slot_of(view.hand[slot]) == slot && view.hand[slot] != view.next_card, "'hand' and 'next_card' repeat ",
           quote(view.card_in(slot).name));
  }
  for (const Json& slot : read_list(json, "unready", hand_size)) {
    view.unready.push_back(static_cast<std::uint8_t>(as_integer(slot, "unready", 0, hand_size - 1)));
  }
}

}  // namespace

Json write_view(const View& view) {
  const Rules& rules = view.rules();
  Json json = {{"seat", view.seat},
               {"frame", view.battle.frame},
               {"elixir_drops", view.drops},
               {"enemy_elixir_drops", view.enemy_drops ? Json(*view.enemy_drops) : Json()},
               {"next_card", rules.cards[view.next_card].name},
               {"last_play_invalid", view.last_play_invalid}};
  for (const char* list : {"troops", "shots", "moves"}) json[list] = Json::array();
  for (int slot = 0; slot < hand_size; ++slot) {
    json["hand"].push_back(view.card_in(slot).name);
    if (view.is_unready(slot)) json["unready"].push_back(slot);
  }
  for (const BodyIndex index : towers_as_seen) {
    const Body& tower = view.battle.bodies[index];
    json["towers"].emplace_back(write_fighter(tower))["awake"] = view.battle.is_active(tower);
  }
  for (const Body& troop : view.battle.troops()) json["troops"].push_back(write_troop(rules, troop));
  for (const Shot& shot : view.battle.shots) {
    json["shots"].push_back({{"from", name_of(rules, *shot.source)},
                             {"x", shot.position.x},
                             {"y", shot.position.y},
                             {"target", renumbered(shot.target)}});
  }
  for (const Play& play : view.plays) json["moves"].push_back(write_play(rules, play));
  if (rules.variant) json["variant"] = *rules.variant;
  if (view.detection) json["detector"] = view.detection->to_json();
  return json;
}

View read_view(const Rules& given, const Json& json) {
  expect(!json.contains("tick"), R"(a view of the ladder needs "rules": {"rule_set": "ladder"})");
  expect(!is_given(json, "variant") || !given.variants.empty(), "'variant' is only for rules that have 'vary'");
  const int last_variant = static_cast<int>(given.variants.size()) - 1;
  const Rules& rules = is_given(json, "variant") ? given.variants[read_int(json, "variant", 0, last_variant)] : given;
  check_keys(json, "view",
             {"rules", "seat", "frame", "elixir_drops", "enemy_elixir_drops", "hand", "next_card", "last_play_invalid",
              "unready", "towers", "troops", "shots", "moves", "variant", "detector"});
  View view{.battle = Battle(rules), .seat = read_int(json, "seat", 0, 1)};
  Battle& battle = view.battle;
  battle.frame = read_int(json, "frame", 0, rules.total_frames);
  view.drops = read_int(json, "elixir_drops", 0, rules.elixir.most_drops);
  if (rules.hide_enemy_elixir) {
    expect(!is_given(json, "enemy_elixir_drops"), "'enemy_elixir_drops' is hidden under these rules");
  } else {
    view.enemy_drops = read_int(json, "enemy_elixir_drops", 0, rules.elixir.most_drops);
  }
  view.last_play_invalid = read_flag(json, "last_play_invalid");
  if (is_given(json, "detector")) view.detection = Detection::from_json(json["detector"]);
  read_cards(json, view);

  const Json& towers = as_list(member(json, "towers"), "towers", tower_count, tower_count);
  for (int i = 0; i < tower_count; ++i) read_tower(towers[i], battle.frame, battle.bodies[towers_as_seen[i]]);
  for (const Json& troop : read_list(json, "troops", rules.largest_crowd())) {
    battle.bodies.push_back(read_troop(troop, view));
  }
  for (const Json& shot : read_list(json, "shots", most_listed)) battle.shots.push_back(read_shot(shot, battle));
  for (const Json& move : read_list(json, "moves", most_listed)) {
    view.plays.push_back(read_play(as_text(move, "a move"), view));
  }
  wake_kings(battle);
  check_targets(battle);
  judge(battle);
  return view;
}

}  // namespace palestra::clash
