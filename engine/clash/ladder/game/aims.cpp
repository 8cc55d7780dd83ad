#include "engine/clash/ladder/game/aims.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr int deploy_ticks = ticks_per_second;

float urgency(const View& view, const SeenBody& body) {
  const float come = 1 - static_cast<float>(body.position.y) / arena_size.y;
  return (1 + view.rules->traits.worth(*body.unit, body.hp, body.shield)) * come * come * come;
}

const SeenBody* most_urgent(const View& view, const auto& counts) {
  const SeenBody* found = nullptr;
  float most = -1;
  for (const SeenBody& body : view.units()) {
    if (body.side != enemy || !counts(body) || urgency(view, body) <= most) continue;
    most = urgency(view, body);
    found = &body;
  }
  return found;
}

Tower weaker_tower(const View& view) {
  const int left = view.tower(enemy, Tower::left).hp;
  const int right = view.tower(enemy, Tower::right).hp;
  if (left == 0 && right == 0) return Tower::king;
  return right > 0 && (left == 0 || right <= left) ? Tower::right : Tower::left;
}

/// So many tiles from a body toward the middle column, and toward the rival.
std::optional<Vec> beside(const SeenBody* body, int lead, int inward, int forward) {
  if (body == nullptr) return std::nullopt;
  const Vec point = position_after(*body, lead);
  return point + Vec{point.x < middle_x ? inward : -inward, forward} * tile_size;
}

std::optional<Vec> spell_point(Aim aim, const View& view, int card) {
  if (view.rules->traits.of_card(card).spell.damage == 0) return std::nullopt;
  const SpellAims aims = aim_spell(view, card);
  const SpellAim& chosen = aim == Aim::best_spell ? aims.best : aims.best_with_tower;
  return chosen.worth > 0 ? std::optional(chosen.point) : std::nullopt;
}

/// Ticks from the tap until the card acts on what is near this body.
int lead_for(const View& view, int card, const SeenBody* body) {
  const Card& played = view.rules->card(card);
  const int delay = played.is_spell() ? view.rules->traits.of_card(card).spell.delay : deploy_ticks / 2;
  return view.play_delay + delay + (body != nullptr ? flight_ticks(played, body->position) : 0);
}

std::optional<Vec> point_of(Aim aim, const View& view, const Focus& focus, int card) {
  const auto near = [&](const SeenBody* body, int inward, int forward) {
    return beside(body, lead_for(view, card, body), inward, forward);
  };
  const Vec tower = view.tower(enemy, focus.weaker).position;
  const int lane = nearest_bridge(tower.x - 1);
  const int half = tile_size / 2;
  switch (aim) {
    case Aim::best_spell:
    case Aim::best_spell_with_tower: return spell_point(aim, view, card);
    case Aim::on_threat: return near(focus.threat, 0, 0);
    case Aim::before_threat: return near(focus.threat, 0, -2);
    case Aim::well_before_threat: return near(focus.threat, 0, -4);
    case Aim::far_before_threat: return near(focus.threat, 0, -7);
    case Aim::inside_threat: return near(focus.threat, 2, 0);
    case Aim::inside_before_threat: return near(focus.threat, 3, -2);
    case Aim::well_inside_before_threat: return near(focus.threat, 5, -4);
    case Aim::behind_threat: return near(focus.threat, 0, 2);
    case Aim::on_support: return near(focus.support, 0, 0);
    case Aim::before_support: return near(focus.support, 1, -3);
    case Aim::behind_leader: return near(focus.leader, 0, -2);
    case Aim::well_behind_leader: return near(focus.leader, 0, -4);
    case Aim::before_leader: return near(focus.leader, 0, 2);
    case Aim::weaker_tower: return tower;
    case Aim::other_tower: return Vec{arena_size.x - tower.x, tower.y};
    case Aim::weaker_bridge: return Vec{lane, south_edge - half};
    case Aim::other_bridge: return Vec{arena_size.x - lane, south_edge - half};
    case Aim::behind_king: return Vec{lane < middle_x ? middle_x - half : middle_x + half, half};
    case Aim::centre: {
      const int side = focus.threat != nullptr ? focus.threat->position.x : lane;
      return Vec{side < middle_x ? middle_x - half : middle_x + half, 10 * tile_size + half};
    }
  }
  return std::nullopt;
}

}  // namespace

Focus::Focus(const View& view)
    : threat(most_urgent(view, [](const SeenBody& /*body*/) { return true; })), weaker(weaker_tower(view)) {
  if (threat != nullptr) {
    support = most_urgent(view, [&](const SeenBody& body) {
      return body.unit != threat->unit || !within(body.position - threat->position, 4 * tile_size);
    });
  }
  for (const SeenBody& body : view.units()) {
    if (body.side == own && body.unit->is_troop() && (leader == nullptr || body.hp > leader->hp)) leader = &body;
  }
}

std::optional<Tile> tile_of(Aim aim, const View& view, const Focus& focus, int card, const TileSet& legal) {
  const std::optional<Vec> point = point_of(aim, view, focus, card);
  if (!point) return std::nullopt;
  const int to_corner = stands_on_corner(view.rules->card(card)) ? tile_size / 2 : 0;
  return legal.nearest(Tile::at(*point + Vec{to_corner, to_corner}));
}

}  // namespace palestra::clash::ladder
