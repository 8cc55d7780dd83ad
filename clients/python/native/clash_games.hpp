// Clash's two engines, `Clash` and `Ladder`, in the same words. Both take Arena 1's 2305 actions here.
#pragma once

#include "engine/clash/clash.hpp"
#include "engine/clash/ladder/game/ladder.hpp"

namespace palestra::python {

inline const clash::Battle& battle_of(const Clash& game) { return game.battle(); }
inline const clash::ladder::Battle& battle_of(const Ladder& game) { return game.match().battle(); }

inline const clash::Rules& rules_of(const clash::View& view) { return view.rules(); }
inline const Ladder::Rules& rules_of(const Ladder::View& view) { return *view.rules; }

/// A tick of the ladder counts as a frame.
inline int frame_of(const clash::View& view) { return view.battle.frame; }
inline int frame_of(const Ladder::View& view) { return view.tick; }

inline int frames_per_step(const clash::Rules& rules) { return rules.frames_per_step; }
inline int frames_per_step(const Ladder::Rules& rules) { return rules.step; }

double elixir_of(const Clash& game, Seat seat);
double elixir_of(const Ladder& game, Seat seat);

/// Fills `clash::Move::actions` entries: 1 where the action is legal, and 0 elsewhere.
inline void mask_actions(const clash::View& view, std::span<std::uint8_t> mask) { view.mask_actions(mask); }
void mask_actions(const Ladder::View& view, std::span<std::uint8_t> mask);

/// Unlike the ladder itself, this refuses a tile where the card does not fit, as the mask does.
std::optional<std::string> refusal_of(const Ladder& game, Seat seat, clash::Move action);
inline std::optional<std::string> refusal_of(const Clash& game, Seat seat, clash::Move action) {
  return game.refusal(seat, action);
}

/// The move that an action makes. Arena 1 takes an illegal play as it is, and charges for it; on the ladder it waits.
inline clash::Move move_for(const Clash& /*game*/, Seat /*seat*/, clash::Move action) { return action; }
Ladder::Move move_for(const Ladder& game, Seat seat, clash::Move action);

/// The action that makes a move. On the ladder it has the tile that the card would land on.
inline int action_for(const clash::View& /*view*/, clash::Move move) { return move.action; }
int action_for(const Ladder::View& view, Ladder::Move move);

}  // namespace palestra::python
