#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "learner/league/payoffs.hpp"

namespace palestra {

/// The Bradley-Terry ratings that make a payoff table most likely, on the Elo scale, with the anchor at 0. Each pairing
/// is given one more game, drawn, so that a player who never loses has a finite rating.
class Ratings {
 public:
  Ratings(const Payoffs& payoffs, const std::string& anchor);

  /// Nothing for a player that is not rated.
  std::optional<double> find_elo(const std::string& player) const;
  /// Whether the player is the anchor or has played. The calls below take only such players.
  bool has(const std::string& player) const { return places_.contains(player); }
  double elo(const std::string& player) const;
  /// Half the width of the 95% interval, as if every game were independent. Paired deals are steadier than that.
  double margin(const std::string& player) const;
  /// Likewise for a weighted sum of ratings, such as one less another.
  double margin_of(const std::map<std::string, double>& weights) const;

 private:
  using Vector = std::vector<double>;

  struct Pairing {
    std::size_t player;
    std::size_t rival;
    Score score;
    double information = 0;  ///< The curvature of its log-likelihood.
  };

  double newton_step();
  Vector solve(Vector residual, double tolerance) const;
  Vector times_information(const Vector& vector) const;

  std::unordered_map<std::string, std::size_t> places_;  ///< The anchor has place 0.
  std::vector<Pairing> pairings_;
  Vector strengths_;  ///< In log odds against the anchor.
};

/// Of a player that is rated this much above its rival.
double expected_win_rate(double elo_ahead);

}  // namespace palestra
