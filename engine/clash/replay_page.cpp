// The page holds no rules: the engine plays the record here, and the page shows the snapshots.
#include <nlohmann/json.hpp>

#include "embedded/clash_replay_page.hpp"
#include "engine/clash/clash.hpp"

namespace palestra::clash {
namespace {

constexpr int snapshots_a_second = 15;
constexpr std::string_view placeholder = "{{match}}";

/// Flat lists keep the page small; `unpack` in replay_page.html reads them. Positions are in hundredths of a tile.
Json snapshot(const Clash& game) {
  const Battle& battle = game.battle();
  Json::array_t sides;
  Json::array_t bodies;
  Json::array_t shots;
  for (const Seat seat : {0, 1}) {
    const Side& side = game.side(seat);
    sides.insert(sides.end(), {side.drops, battle.crowns(seat)});
    sides.insert(sides.end(), side.cards.begin(), side.cards.begin() + hand_size + 1);
  }
  for (const Body& body : battle.towers()) bodies.insert(bodies.end(), {body.hp, battle.is_active(body) ? 1 : 0});
  for (const Body& body : battle.troops()) {
    bodies.insert(bodies.end(), {body.seat, body.unit->card, body.position.x / 10, body.position.y / 10, body.hp,
                                 battle.is_active(body) ? 1 : 0});
  }
  for (const Shot& shot : battle.shots) {
    const Vec heading = scale(battle.bodies[shot.target].position - shot.position, 9);
    shots.insert(shots.end(), {enemy_of(battle.bodies[shot.target].seat), shot.position.x / 10, shot.position.y / 10,
                               heading.x, heading.y});
  }
  return Json::array({battle.frame, sides, bodies, shots});
}

Json describe(const Rules& rules, const Record& record, const Clash& ended) {
  Json match = {{"players", record.players},
                {"frame_rate", rules.frame_rate},
                {"regulation_frames", rules.regulation_frames},
                {"total_frames", rules.total_frames},
                {"late_from", rules.elixir.late_from},
                {"late_rate", rules.elixir.late_rate},
                {"drops_each", rules.elixir.drops_each},
                {"most_drops", rules.elixir.most_drops},
                {"over", ended.battle().over},
                {"winner", ended.winner() ? Json(*ended.winner()) : Json()},
                {"plays", Json::array()}};
  for (const Card& card : rules.cards) {
    match["cards"].push_back({{"name", card.name},
                              {"cost", card.cost},
                              {"spell", card.spell.has_value()},
                              {"hp", card.unit.hp},
                              {"radius", card.spell ? card.spell->radius : card.unit.radius}});
  }
  for (const Body& tower : ended.battle().towers()) {
    match["towers"].push_back({{"seat", tower.seat},
                               {"king", tower.unit == &rules.king_tower},
                               {"x", tower.position.x},
                               {"y", tower.position.y},
                               {"hp", tower.unit->hp},
                               {"radius", tower.unit->radius}});
  }
  for (const Play& play : ended.plays()) {
    const Vec point = seen_by(play.seat, Tile::of_index(play.tile).centre());
    match["plays"].push_back(
        {{"frame", play.frame}, {"seat", play.seat}, {"card", play.card}, {"x", point.x}, {"y", point.y}});
  }
  return match;
}

/// With no '<' left, nothing in a player's name can close the script element or open a comment in it.
std::string safe_in_a_script(std::string_view json) {
  std::string safe;
  for (const char letter : json) safe += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  return safe;
}

}  // namespace

std::optional<std::string> Clash::replay_page(const Rules& rules, const Record& record) {
  const Clash ended = replay(rules, record);
  Json match = describe(rules, record, ended);

  Rules frame_by_frame = rules;  // the length of a step changes no other rule
  frame_by_frame.frames_per_step = 1;
  const int interval = std::max(1, rules.frame_rate / snapshots_a_second);
  Json& snapshots = match["snapshots"];
  replay(frame_by_frame, record, [&](const Clash& game, Seat seat, const Move& /*move*/) {
    if (seat == 0 && game.frames() % interval == 0) snapshots.push_back(snapshot(game));
  });
  snapshots.push_back(snapshot(ended));

  std::string page(embedded::clash_replay_page);
  return page.replace(page.find(placeholder), placeholder.size(), safe_in_a_script(to_line(match)));
}

}  // namespace palestra::clash
