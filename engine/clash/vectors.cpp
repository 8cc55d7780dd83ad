#include <stdexcept>

#include "core/text.hpp"
#include "engine/clash/observations.hpp"

namespace palestra::clash {
namespace {

using Values = std::span<float>;

constexpr int clock_and_king_values = 5;
constexpr int crowded_tile_hp = 2000;

float ratio(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }
float one_if(bool set) { return set ? 1 : 0; }
float card_code(const Rules& rules, int card) { return ratio(card + 1, rules.card_count()); }

/// The place of a troop's tile in a pair of grids: the viewer's, and then the enemy's.
int cell_of(const Body& troop) { return troop.seat * tiles + Tile::at(troop.position).index(); }

void clear(Values values, int size) {
  if (std::ssize(values) != size)
    throw std::invalid_argument(concat("the vector has ", size, " values, not ", values.size()));
  std::ranges::fill(values, 0.0F);
}

/// Returns the part of `values` that it has not written.
Values write_features(const View& view, Values values) {
  const Rules& rules = view.rules();
  auto out = values.begin();
  *out++ = ratio(view.drops, rules.elixir.most_drops);
  *out++ = ratio(view.enemy_drops.value_or(0), rules.elixir.most_drops);
  for (const BodyIndex index : towers_as_seen) {
    *out++ = ratio(view.battle.bodies[index].hp, view.battle.bodies[index].unit->hp);
  }
  for (const int card : view.hand) {
    *out++ = card_code(rules, card);
    *out++ = ratio(rules.price(card), rules.elixir.most_drops);
  }
  constexpr int pair_of_grids = 2 * tiles;
  const Values presence(out, pair_of_grids);
  const Values type(presence.end(), pair_of_grids);
  std::array<int, pair_of_grids> most_hp{};
  for (const Body& troop : view.battle.troops()) {
    const int cell = cell_of(troop);
    if (troop.hp <= most_hp[cell]) continue;
    most_hp[cell] = troop.hp;
    presence[cell] = 1;
    type[cell] = card_code(rules, troop.unit->card);
  }
  return {type.end(), values.end()};
}

}  // namespace

int extended_vector_size(const Rules& rules) {
  return feature_vector_size + clock_and_king_values + rules.card_count() + 2 * tiles;
}

void write_feature_vector(const View& view, Values values) {
  clear(values, feature_vector_size);
  write_features(view, values);
}

void write_extended_vector(const View& view, Values values) {
  const Rules& rules = view.rules();
  const Battle& battle = view.battle;
  clear(values, extended_vector_size(rules));
  auto out = write_features(view, values).begin();
  *out++ = ratio(battle.frame, rules.total_frames);
  *out++ = one_if(battle.frame >= rules.elixir.late_from);
  *out++ = one_if(battle.frame >= rules.regulation_frames);
  for (const Seat side : {own, enemy}) *out++ = one_if(battle.is_active(battle.tower(side, king)));
  out[view.next_card] = 1;
  out += rules.card_count();
  for (const Body& troop : battle.troops()) {
    float& crowding = out[cell_of(troop)];
    crowding = std::min(1.0F, crowding + ratio(troop.hp, crowded_tile_hp));
  }
}

}  // namespace palestra::clash
