// A finished hand as everybody saw it: each move, with the cards that turned out to be behind it.
#pragma once

#include <vector>

#include "engine/mus/mus.hpp"

namespace palestra::mus {

/// From one player's side.
enum class ScoreContext : std::uint8_t { even, ahead, behind, close };
inline constexpr int score_contexts = 4;

constexpr ScoreContext score_context(const Scores& scores, Team team, int target) {
  if (std::max(scores[0], scores[1]) >= target - 8) return ScoreContext::close;
  const int lead = scores[team] - scores[other(team)];
  if (lead > 5) return ScoreContext::ahead;
  return lead < -5 ? ScoreContext::behind : ScoreContext::even;
}

/// The bet that a seat had to answer, if any.
struct Waiting {
  int stake = 0;
  int stake_before = 0;  ///< As it stood before the last bet.
  bool ordago = false;

  bool exists() const { return stake > 0 || ordago; }
};

/// A betting move, or a choice between mus and corto, which is filed under grande.
struct Deed {
  Seat seat = 0;
  Act act = Act::paso;
  int amount = 0;
  Lance lance = Lance::grande;
  Waiting waiting;
  ScoreContext context = ScoreContext::even;
  double strength = 0;
  bool best_cards = false;  ///< Whether its team had them.

  bool in_betting() const { return act != Act::mus && act != Act::corto; }
};

void add_deeds(const Showdown& shown, int target, std::vector<Deed>& deeds);

}  // namespace palestra::mus
