// The behaviour agent: what a player's habits say about the cards behind a bet, and about who will accept one.
#pragma once

#include "engine/mus/hand.hpp"

namespace palestra::mus {

/// How often something was done, of the times that it could have been. Counts fade, so they are not whole.
struct Count {
  double successes = 0;
  double trials = 0;

  void add(const Count& more) {
    successes += more.successes;
    trials += more.trials;
  }
  /// The rate, as if `prior` had been seen in `weight` more trials.
  double rate(double prior, double weight) const { return (successes + weight * prior) / (trials + weight); }

  bool operator==(const Count&) const = default;
};

struct Estimate {
  double value;
  double confidence = 0;
};

/// How often a player does one thing in one lance, by the strength that its cards turned out to have.
struct Tell {
  /// Each band of strength but the weakest starts at one of these.
  static constexpr std::array band_starts = {0.25, 0.4, 0.55, 0.65, 0.85};
  static constexpr int bands = band_starts.size() + 1;
  static int band_of(double strength);

  std::array<Count, bands> by_band{};

  /// What has been seen at this strength, drawn towards `assumed` while that is little.
  double chance(double strength, double assumed) const;
  double confidence() const;

  bool operator==(const Tell&) const = default;
};

/// What the tells count. The first four are of opening turns, and the rest of answers to a bet that is no órdago.
enum class Tendency : std::uint8_t {
  passes,
  opens_low,
  opens_high,
  opens_ordago,
  raises,
  raises_ordago,
  // Does not refuse: a first bet, the raise of a low stake, or the raise of a high one.
  stays_on_bet,
  stays_on_raise,
  stays_on_high_raise,
};
inline constexpr std::array habit_names = {"passes",       "opens_low",      "opens_high",
                                           "opens_ordago", "raises",         "raises_ordago",
                                           "stays_on_bet", "stays_on_raise", "stays_on_high_raise"};

/// The least high bet. Players make high bets with other cards than low ones, so the two are counted apart.
inline constexpr int high_from = 4;

/// The habit that a pass or a bet shows, made when the stake was `stake`.
constexpr Tendency habit_shown(Act act, int amount, int stake) {
  if (act == Act::paso) return Tendency::passes;
  if (act == Act::ordago) return stake == 0 ? Tendency::opens_ordago : Tendency::raises_ordago;
  if (stake > 0) return Tendency::raises;
  return amount >= high_from ? Tendency::opens_high : Tendency::opens_low;
}

/// The habit that is put to the test by adding to this stake.
constexpr Tendency habit_tested(int stake) {
  if (stake == 0) return Tendency::stays_on_bet;
  return stake >= high_from ? Tendency::stays_on_high_raise : Tendency::stays_on_raise;
}

/// A seat's passes and bets in the current lance.
struct Conduct {
  std::array<std::uint8_t, habit_names.size()> shown{};  ///< By `Tendency`: how many times.
  int bets = 0;

  static Conduct of(Seat seat, const Hand& hand);
};

/// One player's habits in one lance and at one state of the score. The defaults describe a stranger.
struct Habits {
  Estimate aggression{0.30};
  Estimate bluff{0.15};
  Estimate acceptance{0.45};
  std::array<Tell, habit_names.size()> tells{};

  const Tell& tell(Tendency habit) const { return tells[static_cast<int>(habit)]; }

  /// The strength from which the player is expected to bet.
  double bet_threshold() const;
  /// How likely the player is to have acted so with this strength, up to a constant.
  double likelihood(const Conduct& conduct, double strength) const;
};

/// Of the two rivals.
struct Rivals {
  std::array<Habits, 2> habits;  ///< The next seat first.

  /// The strengths from which they are expected to accept, short of having seen them.
  double bet_accepted_from() const;
  double ordago_accepted_from() const;
  /// The chance that one of them does not refuse a bet on top of `stake`, with this strength.
  double stays(int rival, int stake, double strength) const;
  double acceptance_confidence(int stake) const;
};

}  // namespace palestra::mus
