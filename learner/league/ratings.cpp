#include "learner/league/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

namespace palestra {
namespace {

constexpr double elo_per_log_odds = 400 / std::numbers::ln10;
constexpr double z95 = 1.959964;
/// A faint L2 penalty. Players with no chain of games to the anchor then get a vast interval, and not an error.
constexpr double l2_penalty = 1e-4;

double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

double dot(const std::vector<double>& one, const std::vector<double>& other) {
  return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

void add_scaled(std::vector<double>& sum, const std::vector<double>& more, double scale) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += scale * more[i];
}

}  // namespace

Ratings::Ratings(const Payoffs& payoffs, const std::string& anchor) : places_{{anchor, 0}} {
  std::vector<std::size_t> places;
  places_.reserve(payoffs.players().size());
  for (const std::string& name : payoffs.players())
    places.push_back(places_.try_emplace(name, places_.size()).first->second);
  pairings_.reserve(payoffs.pairings().size());
  for (const auto& [player, rival, score] : payoffs.pairings())
    pairings_.push_back({places[player], places[rival], {score.games + 1, score.points + 0.5}});
  // Each starts where its games with the anchor would put it, which saves half of the steps.
  strengths_.resize(places_.size());
  for (const auto& [player, rival, score, information] : pairings_) {
    const double log_odds = std::log(score.points / (score.games - score.points));
    if (player == 0 || rival == 0) strengths_[player + rival] = player == 0 ? -log_odds : log_odds;
  }
  int steps = 0;
  while (newton_step() > 1e-6 && steps < 100) ++steps;
}

std::optional<double> Ratings::find_elo(const std::string& player) const {
  const auto found = places_.find(player);
  return found == places_.end() ? std::nullopt : std::optional(elo_per_log_odds * strengths_[found->second]);
}

double Ratings::elo(const std::string& player) const { return elo_per_log_odds * strengths_[places_.at(player)]; }

double Ratings::margin(const std::string& player) const { return margin_of({{player, 1}}); }

double Ratings::margin_of(const std::map<std::string, double>& weights) const {
  Vector sum(strengths_.size());
  for (const auto& [player, weight] : weights) sum[places_.at(player)] = weight;
  return z95 * elo_per_log_odds * std::sqrt(dot(sum, solve(sum, 1e-8)));
}

double expected_win_rate(double elo_ahead) { return logistic(elo_ahead / elo_per_log_odds); }

/// Returns the largest change that the step asked for. It makes none above 1, where Newton's method can overshoot.
double Ratings::newton_step() {
  Vector gradient(strengths_.size());
  add_scaled(gradient, strengths_, -l2_penalty);
  for (auto& [player, rival, score, information] : pairings_) {
    const double expected = logistic(strengths_[player] - strengths_[rival]);
    const double td_error = score.points - score.games * expected;
    gradient[player] += td_error;
    gradient[rival] -= td_error;
    information = score.games * expected * (1 - expected);
  }
  const Vector step = solve(gradient, 1e-2);  // the next step makes up the rest
  const auto [least, most] = std::ranges::minmax(step);
  const double largest = std::max(-least, most);
  add_scaled(strengths_, step, 1 / std::max(1.0, largest));
  return largest;
}

/// Divides by the information matrix, with the anchor held still. Conjugate gradients take time in proportion to the
/// pairings, where a dense solver would take the cube of the players.
Ratings::Vector Ratings::solve(Vector residual, double tolerance) const {
  residual[0] = 0;
  Vector solution(residual.size());
  // Scaling by the diagonal evens out players with a few games and those with very many, and saves most of the rounds.
  Vector diagonal(residual.size(), l2_penalty);
  for (const Pairing& pairing : pairings_) {
    diagonal[pairing.player] += pairing.information;
    diagonal[pairing.rival] += pairing.information;
  }
  const auto scaled = [&](Vector vector) {
    std::ranges::transform(vector, diagonal, vector.begin(), std::divides());
    return vector;
  };
  Vector direction = scaled(residual);
  double error = dot(residual, direction);
  const double enough = error * tolerance * tolerance;
  for (std::size_t round = 0; error > enough && round < 10 * residual.size(); ++round) {
    const Vector pushed = times_information(direction);
    const double length = error / dot(direction, pushed);
    add_scaled(solution, direction, length);
    add_scaled(residual, pushed, -length);
    Vector next = scaled(residual);
    const double error_left = dot(residual, next);
    add_scaled(next, direction, error_left / error);
    direction = std::move(next);
    error = error_left;
  }
  return solution;
}

Ratings::Vector Ratings::times_information(const Vector& vector) const {
  Vector product(vector.size());
  add_scaled(product, vector, l2_penalty);
  for (const Pairing& pairing : pairings_) {
    const double flow = pairing.information * (vector[pairing.player] - vector[pairing.rival]);
    product[pairing.player] += flow;
    product[pairing.rival] -= flow;
  }
  product[0] = 0;
  return product;
}

}  // namespace palestra
