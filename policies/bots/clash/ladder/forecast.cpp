#include "policies/bots/clash/ladder/forecast.hpp"

namespace palestra::clash::ladder {
namespace {

void copy_state(const SeenBody& seen, int tick, Body& body) {
  body.hp = seen.hp;
  body.shield = seen.shield;
  body.stunned_until = tick + seen.stunned_for;
  body.run_up = seen.run_up;
  body.active_from = seen.active_in == never || seen.hp == 0 ? never : tick + seen.active_in;
  if (seen.hp == 0) body.layer = body.targetable = 0;
}

/// Each is cast again at its own tick, and then loses what has already happened.
void add_live_spells(const View& view, Battle& battle) {
  for (const Seat side : {own, enemy}) {
    for (const Play& play : view.plays[side]) {
      if (!view.is_live_spell(side, play)) continue;
      battle.tick = play.tick;
      battle.play(side, view.rules->card(play.card), play.point);
    }
  }
  battle.tick = view.tick;
  battle.arrivals.keep_if([&](const Arrival& arrival) { return arrival.tick >= view.tick; });
  battle.effects.keep_if([&](const Effect& effect) {
    return effect.start >= view.tick || std::holds_alternative<const Zone*>(effect.what);
  });
}

}  // namespace

Battle battle_at_landing(const View& view) {
  Battle battle(*view.rules);
  battle.tick = view.tick;
  for (const SeenBody& seen : view.units()) battle.place(seen.side, *seen.unit, seen.position);
  battle.effects.keep_if([](const Effect& /*effect*/) { return false; });  // their arrival blasts are past
  for (BodyIndex index = 0; index < view.bodies.size(); ++index) {
    const SeenBody& seen = view.bodies[index];
    Body& body = battle.bodies[index];
    copy_state(seen, view.tick, body);
    if (seen.target == nobody || view.bodies[seen.target].hp == 0 || seen.hp == 0 || seen.unit->targets == 0) continue;
    body.target = seen.target;
    body.engaged = true;
    body.reload = seen.unit->hit_clock / 2;
  }
  add_live_spells(view, battle);
  for (const Tap& tap : view.taps) {
    const Card& card = view.rules->card(tap.card);
    battle.run(tap.lands - battle.tick);
    battle.play(own, card, point_of_play(own, card, tap.tile));
  }
  battle.run(view.tick + view.play_delay - battle.tick);
  return battle;
}

float estimate_rival_elixir(const View& view) {
  const GameRules& rules = *view.rules;
  const auto& plays = view.plays[enemy];
  if (view.estimated) return static_cast<float>(view.elixir) / static_cast<float>(rules.one_elixir);
  int tick = plays.full() ? plays[0].tick : 0;
  int elixir = plays.full() ? rules.most_elixir / 2 : rules.first_elixir;
  const auto gain_until = [&](int later) {
    elixir = std::min(rules.most_elixir, elixir + (later - tick) * period_at(rules, (tick + later) / 2).elixir_rate);
    tick = later;
  };
  for (const Play& play : plays) {
    gain_until(play.tick);
    elixir = std::max(0, elixir - rules.card(play.card).cost * rules.one_elixir);
  }
  gain_until(view.tick);
  return static_cast<float>(elixir) / static_cast<float>(rules.one_elixir);
}

}  // namespace palestra::clash::ladder
