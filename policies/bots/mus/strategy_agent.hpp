// The strategy agent: the moves worth considering in a lance, and what each may win or lose.
#pragma once

#include "engine/mus/betting.hpp"
#include "engine/mus/short_list.hpp"
#include "policies/bots/mus/probability_agent.hpp"
#include "policies/bots/mus/score_agent.hpp"

namespace palestra::mus {

struct Candidate {
  Move move;
  double ev;  ///< In tantos, weighted by how much the team needs them.
  double risk;
  double merit = 0;  ///< For the judge to fill in.
};

using Candidates = ShortList<Candidate, 5>;

/// What the other agents have found.
struct Situation {
  Lance lance;
  Betting betting;
  Standing standing;
  Odds odds;
  double bonus = 0;  ///< What winning the lance pays at the count, besides the stake.
  double acceptance_confidence =
      0;  ///< How well it knows the rivals' answers to the bet, or raise, that it could make.
  double partner_cover = 0;
  bool bluffing = false;  ///< Whether it may bet whatever its chances.

  /// The chance that a bet is accepted, kept above a floor for as long as the rivals are strangers.
  double bet_accepted() const { return std::max(0.35 * (1 - acceptance_confidence), odds.bet.accepted); }
  double ordago_accepted() const { return std::max(0.3, odds.ordago.accepted); }
};

/// Draws whether to bluff. When the rivals are close to winning there are two draws.
bool draw_bluff(double bluff_rate, const Standing& standing, Random& random);

bool may_ordago(const Situation& situation);

/// Legal moves only, and never a refusal that would pay the rivals all they need.
Candidates candidates_for(const Situation& situation);

}  // namespace palestra::mus
