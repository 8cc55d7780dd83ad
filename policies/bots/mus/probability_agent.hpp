// The probability agent: the chance of winning a lance, from sampled worlds. Rivals accept a bet with their better
// hands, so it also finds the lower chance of winning once they have.
#pragma once

#include "engine/mus/view.hpp"
#include "policies/bots/mus/behaviour_agent.hpp"

namespace palestra::mus {

/// What would come of making a bet.
struct Prospect {
  double accepted = 0;
  double win_if_accepted = 0;
};

struct Odds {
  double win = 0;
  Prospect bet;
  Prospect ordago;
  double team_values = 0;  ///< The mean of what both partners' cards add at the count, when they win.
};

Odds estimate_odds(const View& view, const Rivals& rivals, int samples, bool counting, Random& random);

/// From 0 to 1: how little a chance estimated from so many samples may be off.
double sampling_confidence(double chance, int samples);

}  // namespace palestra::mus
