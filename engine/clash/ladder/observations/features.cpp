// Users' networks are trained on these values, so none may change its place or its scale.
#include "engine/clash/ladder/observations/features.hpp"

#include "core/error.hpp"

namespace palestra::clash::ladder {
namespace {

enum class Plane : std::uint8_t {
  ground_hp,
  air_hp,
  structure_hp,
  bodies,
  damage_to_ground,
  damage_to_air,
  damage_to_structures,
  range,
  speed,
  inactive,
  coming
};
static_assert(static_cast<int>(Plane::coming) + 1 == planes_of_a_side);

// The amounts that give one half.
constexpr int usual_hp = 1000;
constexpr int usual_damage = 200;
constexpr int usual_count = 2;
constexpr int usual_cost = 4;
constexpr int usual_length = 4 * tile_size;
constexpr int usual_speed = tile_size / ticks_per_second;
constexpr int usual_ticks = 2 * ticks_per_second;

float ratio(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }
float flag(bool set) { return set ? 1 : 0; }
/// It nears 1 and never passes it, however a rule set changes the figures.
float squashed(int amount, int usual) { return ratio(amount, amount + usual); }

/// Returns the part of `values` that it has not written.
std::span<float> put(std::span<float> values, std::span<const float> part) {
  std::ranges::copy(part, values.begin());
  return values.subspan(part.size());
}

std::array<float, 7> elixir_and_clock(const View& view) {
  const GameRules& rules = *view.rules;
  const int total = rules.regular_ticks + rules.overtime_ticks;
  const int tick = std::min(view.tick, total);
  const bool overtime = tick >= rules.regular_ticks;
  return {ratio(view.elixir, rules.most_elixir),
          ratio(tick, total),
          squashed((overtime ? total : rules.regular_ticks) - tick, 30 * ticks_per_second),
          flag(overtime),
          squashed(period_at(rules, tick).elixir_rate, 2),
          flag(tick < rules.opening_wait),
          ratio(view.play_delay, longest_play_delay)};
}

std::array<float, tower_count + 2> towers(const View& view) {
  std::array<float, tower_count + 2> values{};
  for (int index = 0; index < tower_count; ++index)
    values[index] = ratio(view.bodies[index].hp, view.bodies[index].unit->hp);
  for (const Seat side : {own, enemy}) values[tower_count + side] = flag(view.tower(side, Tower::king).active_in == 0);
  return values;
}

std::array<float, values_of_a_card> card_values(const GameRules& rules, int number, bool ready) {
  if (number == no_card) return {};
  static const Unit no_unit;
  const Card& card = rules.card(number);
  const CardTraits& traits = rules.traits.of_card(number);
  const Squad& squad = card.is_spell() ? card.delivers : card.spawns;
  const Unit& unit = squad.members.empty() ? no_unit : main_unit(squad);
  const Layers hurts = traits.targets | (traits.spell.damage > 0 ? traits.spell.reaches : Layers{0});
  return {1,
          flag(ready),
          squashed(card.cost, usual_cost),
          flag(card.is_spell()),
          flag(unit.kind == Kind::building),
          flag(unit.kind == Kind::air),
          flag(card.place != Place::own_ground),
          squashed(static_cast<int>(squad.members.size()), usual_count),
          squashed(traits.hp, usual_hp),
          squashed(traits.damage_rate, usual_damage),
          squashed(unit.range, usual_length),
          squashed(unit.speed, usual_speed),
          flag((hurts & layer::ground) != 0),
          flag((hurts & layer::air) != 0),
          squashed(unit.splash ? unit.splash->radius : 0, usual_length),
          squashed(traits.spell.damage, usual_damage),
          squashed(traits.spell.radius, usual_length),
          squashed(traits.spell.lasts, usual_ticks)};
}

class Planes {
 public:
  explicit Planes(std::span<float> values) : values_(values) {}

  void add_body(const SeenBody& body) {
    const Unit& unit = *body.unit;
    const auto put_here = [&](Plane plane, int amount, int usual) {
      add(body.side, plane, Tile::at(body.position), ratio(amount, usual));
    };
    const Plane of_troop = unit.kind == Kind::air ? Plane::air_hp : Plane::ground_hp;
    put_here(unit.is_troop() ? of_troop : Plane::structure_hp, body.hp + body.shield, usual_hp);
    put_here(Plane::bodies, 1, usual_count);
    const int rate = damage_rate(unit);
    if ((unit.targets & layer::ground) != 0) put_here(Plane::damage_to_ground, rate, usual_damage);
    if ((unit.targets & layer::air) != 0) put_here(Plane::damage_to_air, rate, usual_damage);
    if ((unit.targets & layer::structure) != 0) put_here(Plane::damage_to_structures, rate, usual_damage);
    put_here(Plane::range, unit.range, usual_length);
    put_here(Plane::speed, unit.speed, usual_speed);
    if (body.active_in > 0 || body.stunned_for > 0) put_here(Plane::inactive, 1, usual_count);
  }

  void add_coming(Seat side, const Card& card, Tile tile) {
    add(side, Plane::coming, tile, ratio(card.cost, usual_cost));
  }

 private:
  /// A cell holds s / (s + 1), where s is the sum of all that was added to it.
  void add(Seat side, Plane plane, Tile tile, float amount) {
    const int place = (side * planes_of_a_side + static_cast<int>(plane)) * tiles + tile.index();
    float& cell = values_[place];
    const float more = amount * (1 - cell);
    cell = (cell + more) / (1 + more);
  }

  std::span<float> values_;
};

}  // namespace

void write_features(const View& view, std::span<float> values) {
  expect(std::ssize(values) == feature_count, "the vector has ", feature_count, " values, not ", values.size());
  const GameRules& rules = *view.rules;
  values = put(put(values, elixir_and_clock(view)), towers(view));
  for (int slot = 0; slot < hand_size; ++slot)
    values = put(values, card_values(rules, view.hand[slot], view.ready[slot]));
  values = put(values, card_values(rules, view.next_card, false));

  std::ranges::fill(values, 0.0F);
  Planes planes(values);
  for (const SeenBody& body : view.bodies) {
    if (body.hp > 0) planes.add_body(body);
  }
  for (const Seat side : {own, enemy}) {
    for (const Play& play : view.plays[side]) {
      if (view.is_live_spell(side, play)) planes.add_coming(side, rules.card(play.card), Tile::at(play.point));
    }
  }
  for (const Tap& tap : view.taps) planes.add_coming(own, rules.card(tap.card), tap.tile);
}

}  // namespace palestra::clash::ladder
