// What a table draws for one seat, which is at the bottom. docs/serving.md lists the keys.
//
// The rival's burrower is a secret until it comes up. So the plays and the zones are those of the seat's view, and of
// the battle's effects only those that a death left are shown.
#include <nlohmann/json.hpp>

#include "engine/clash/ladder/game/ladder.hpp"
#include "engine/clash/ladder/game/looks.hpp"

namespace palestra::clash::ladder {
namespace {

/// How long a spell stays listed after its work, for its smoke to clear.
constexpr int afterglow = ticks_per_second;

Json write_arena(const GameRules& rules) {
  return {{"columns", columns},
          {"rows", rows},
          {"tile", tile_size},
          {"river", {south_edge, north_edge}},
          {"bridges", {west_bridge, east_bridge}},
          {"bridge_width", 2 * bridge_half_width},
          {"frame_rate", ticks_per_second},
          {"most_elixir", rules.most_elixir / rules.one_elixir},
          {"opens", rules.opening_wait},
          {"snaps", true},
          {"cards", Json::object()},
          {"kinds", Json::object()}};
}

Json states_of(const Body& body, int tick) {
  const Unit& unit = *body.unit;
  const bool is_leaping = body.motion == Motion::dashing && unit.dash && unit.dash->ticks > 0;
  return names_that_hold(
      {{"stunned", tick < body.stunned_until},
       {"slowed", tick < std::max(body.move_slow.until, body.act_slow.until)},
       {"hasted", tick < std::max(body.move_haste.until, body.act_haste.until)},
       {"rushing", body.motion == Motion::dashing || (unit.charge && body.run_up >= unit.charge->run_up)},
       {"leaping", is_leaping || (unit.kind == Kind::ground && body.layer == layer::air)},
       {"grounded", unit.kind == Kind::air && tick < body.grounded_until},
       {"burrowing", body.motion == Motion::burrowing},
       {"sunk", body.layer == layer::hidden},
       {"unseen", unit.stealthy && tick >= body.shown_until}});
}

/// Ticks from a spell's arrival to each of its hits, or to the start of its zone or roll.
std::vector<int> beats_of(const Card& card) {
  if (card.strikes) return card.strikes->times;
  if (card.roll) return {card.roll->lands_after};
  if (!card.blast) return {card.zone ? card.zone->delay : 0};
  std::vector<int> beats(card.blast->waves);
  for (int wave = 0; wave < card.blast->waves; ++wave) beats[wave] = card.blast->delay + wave * card.blast->gap;
  return beats;
}

/// Each part lists the cards and kinds that it names, in the arena.
class SceneWriter {
 public:
  SceneWriter(const View& view, const Battle& battle, Json& scene)
      : view_(view), rules_(*view.rules), battle_(battle), scene_(scene) {}

  void write_hand() {
    const Obstacles obstacles = view_.obstacles();
    for (int slot = 0; slot < hand_size; ++slot) {
      const TileSet zone = view_.hand[slot] == no_card ? TileSet{} : obstacles.legal_tiles(view_.card_in(slot));
      scene_["hand"].push_back({{"card", listed(view_.hand[slot])}, {"ready", view_.ready[slot]}, {"zone", zone.bits}});
    }
    scene_["next_card"] = listed(view_.next_card);
    Json& taps = scene_["taps"] = Json::array();
    for (const Tap& tap : view_.taps) {
      taps.push_back(
          {{"card", listed(tap.card)}, {"column", tap.tile.column}, {"row", tap.tile.row}, {"lands", tap.lands}});
    }
  }

  void write_bodies() {
    for (const Body& body : battle_.bodies) {
      const bool is_secret = body.seat != view_.seat && body.motion == Motion::burrowing;
      if (!is_secret) scene_["bodies"].push_back(write_body(body));
    }
  }

  /// `since` is the tick at which the last step began.
  void write_plays(int since) {
    scene_["plays"] = scene_["spells"] = Json::array();
    for (const Seat side : {own, enemy}) {
      for (const Play& play : view_.plays[side]) write_play(side, play, since);
    }
  }

  void write_hazards() {
    Json& hazards = scene_["hazards"] = Json::array();
    for (const Effect& effect : battle_.effects) {
      const auto add = [&](const char* kind, int radius, int lasts) {
        Json& json = hazards.emplace_back(placed(effect.seat, effect.position));
        json.update({{"kind", kind}, {"radius", radius}, {"lands", effect.start}, {"ends", effect.start + lasts}});
      };
      for (const Unit& unit : rules_.set->units) {
        if (is(effect, unit.death_blast)) add("bomb", unit.death_blast->radius, 0);
        if (is(effect, unit.death_zone)) add("zone", unit.death_zone->radius, unit.death_zone->ticks);
      }
    }
  }

 private:
  template <class Part>
  static bool is(const Effect& effect, const std::optional<Part>& part) {
    const auto* what = std::get_if<const Part*>(&effect.what);
    return what != nullptr && part && *what == &*part;
  }

  Json listed(int card) {
    if (card == no_card) return nullptr;
    const std::string& key = rules_.card(card).key;
    if (Json& known = scene_["arena"]["cards"][key]; known.is_null()) known = write_card(rules_, card);
    return key;
  }

  Json placed(Seat owner, Vec point) const {
    const Vec seen = seen_by(view_.seat, point);
    return {{"own", owner == view_.seat}, {"x", seen.x}, {"y", seen.y}};
  }

  Json write_body(const Body& body) {
    const Unit& unit = *body.unit;
    Json json = placed(body.seat, body.position);
    json.update({{"hp", std::max(0, body.hp)},
                 {"full_hp", unit.hp},
                 {"radius", unit.radius},
                 {"ranged", !unit.melee},
                 {"active", battle_.tick >= body.active_from}});
    if (unit.kind == Kind::tower) {
      json["kind"] = &unit == &rules_.set->king ? "king" : "princess";
    } else {
      json.update({{"kind", unit.key}, {"born", body.present_from}, {"deployed", body.active_from}});
      if (Json& known = scene_["arena"]["kinds"][unit.key]; known.is_null()) known = write_look(rules_, unit);
    }
    if (body.shield > 0) json["shield"] = body.shield;
    if (body.last_hit >= 0) json["struck"] = body.last_hit;
    if (Json states = states_of(body, battle_.tick); !states.empty()) json["states"] = std::move(states);
    if (body.engaged && body.target != nobody) {
      const Vec aim = seen_by(view_.seat, battle_.bodies[body.target].position);
      json["aim"] = {aim.x, aim.y};
    }
    return json;
  }

  void write_play(Seat side, const Play& play, int since) {
    const Card& card = rules_.card(play.card);
    const CardTraits& traits = rules_.traits.of_card(play.card);
    const int arrives = play.tick + flight_ticks(card, seen_by(side, play.point));
    const int shown = side == enemy && traits.role == Role::burrower ? arrives : play.tick;
    const int ends = arrives + traits.spell.lasts;
    const bool is_live = card.is_spell() && ends + afterglow >= since;
    if (shown < since && !is_live) return;
    Json json = {
        {"card", listed(play.card)}, {"own", side == own}, {"x", play.point.x}, {"y", play.point.y}, {"frame", shown}};
    if (shown >= since) scene_["plays"].push_back(json);
    if (!is_live) return;
    json["ends"] = ends;
    for (const int beat : beats_of(card)) json["beats"].push_back(arrives + beat);
    scene_["spells"].push_back(std::move(json));
  }

  const View& view_;
  const GameRules& rules_;
  const Battle& battle_;
  Json& scene_;
};

}  // namespace

Json Ladder::scene(Seat seat) const {
  const Battle& battle = match_.battle();
  const View seen = view(seat);
  const bool overtime = battle.tick >= rules_->regular_ticks + (battle.over ? 1 : 0);
  Json json = {{"seat", seat},
               {"arena", write_arena(*rules_)},
               {"frame", battle.tick},
               {"ends", rules_->regular_ticks + (overtime ? rules_->overtime_ticks : 0)},
               {"overtime", overtime},
               {"elixir_rate", period_at(*rules_, battle.tick).elixir_rate},
               {"scores", {battle.crowns(0), battle.crowns(1)}},
               {"over", battle.over},
               {"winner", winner() ? Json(*winner()) : Json()},
               {"elixir", rounded(static_cast<double>(seen.elixir) / rules_->one_elixir)},
               {"enemy_elixir", nullptr}};
  SceneWriter writer(seen, battle, json);
  writer.write_hand();
  writer.write_bodies();
  writer.write_plays(static_cast<int>(clock() - 1) * rules_->step);
  writer.write_hazards();
  return json;
}

}  // namespace palestra::clash::ladder
