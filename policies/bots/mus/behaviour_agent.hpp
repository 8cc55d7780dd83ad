// The behaviour agent: what a player's habits say about the cards behind a bet, and about who will accept one.
#pragma once

#include <array>

namespace palestra::mus {

struct Estimate {
  double value;
  double confidence = 0;
};

/// One player's habits in one lance and at one state of the score. The defaults describe a stranger.
struct Habits {
  Estimate aggression{0.30};
  Estimate bluff{0.15};
  Estimate acceptance{0.45};
  Estimate bet_with_strong{0.70};
  Estimate bet_with_weak{0.10};

  /// The strength from which the player is expected to bet.
  double bet_threshold() const;
  /// How likely the player is to have bet so many times in this lance with this strength, up to a constant.
  double likelihood(int bets, double strength) const;
};

/// Of the two rivals.
struct Rivals {
  std::array<Habits, 2> habits;  ///< The next seat first.

  /// The strengths from which they are expected to accept.
  double bet_accepted_from() const;
  double ordago_accepted_from() const;
  double acceptance_confidence() const;
};

}  // namespace palestra::mus
