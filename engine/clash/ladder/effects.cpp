// The list of effects, and the simplest two: blasts and late hits.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

bool advance(Battle& battle, Effect& effect, const Blast& blast, int age) {
  if (age % blast.gap == 0) hit_area(battle, effect.seat, blast.hit, effect.position, blast.radius);
  return age < (blast.waves - 1) * blast.gap;
}

bool advance(Battle& battle, Effect& effect, const Hit& hit, int /*age*/) {
  if (effect.target != nobody && is_exposed(battle.bodies[effect.target], effect.seat, hit.reaches)) {
    hit_body(battle, battle.bodies[effect.target], hit, effect.position);
  }
  return false;
}

}  // namespace

void add_effect(Battle& battle, const Effect& effect) { add_within_limit(battle, battle.effects, effect); }

std::uint64_t add_marking_effect(Battle& battle, Effect effect) {
  std::uint64_t taken = 0;
  for (const Effect& other : battle.effects) taken |= other.seat == effect.seat ? other.mark : 0;
  effect.mark = ~taken & (taken + 1);  // the lowest free bit
  if (effect.mark == 0) {
    ++battle.dropped;
    return 0;
  }
  clear_mark(battle, effect);
  return add_within_limit(battle, battle.effects, effect) != nullptr ? effect.mark : 0;
}

void clear_mark(Battle& battle, const Effect& effect) {
  for (Body& body : battle.bodies) {
    if (body.seat != effect.seat) body.marks &= ~effect.mark;
  }
}

void add_blast(Battle& battle, const Blast& blast, Seat seat, Vec centre, int from) {
  add_effect(battle, {&blast, seat, from + blast.delay, centre});
}

void run_effects(Battle& battle) {
  // Ended effects leave only afterwards, so that a seat's room for new ones does not depend on the order of the list.
  for (int i = 0; i < battle.effects.size(); ++i) {
    Effect& effect = battle.effects[i];
    const int age = battle.tick - effect.start;
    if (age < 0) continue;
    const auto run = [&](const auto* what) { return advance(battle, effect, *what, age); };
    if (!std::visit(run, effect.what)) effect.start = never;
  }
  battle.effects.keep_if([](const Effect& effect) { return effect.start != never; });
}

}  // namespace palestra::clash::ladder
