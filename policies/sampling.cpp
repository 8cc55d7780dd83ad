#include "policies/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <stdexcept>

namespace palestra {
namespace {

double total_of(std::span<const float> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (std::isnan(total) || total == 0) throw std::runtime_error("the network gave no legal action a finite score");
  return total;
}

/// `total` is the same sum in the same order, so the running one does pass the point. No branch depends on where.
std::uint16_t draw_by_weight(std::span<const float> weights, double total, Random& random) {
  const double point = random.uniform() * total;
  std::uint16_t drawn = 0;
  for (double reached = 0; const float weight : weights) drawn += (reached += weight) <= point ? 1 : 0;
  return drawn;
}

}  // namespace

double masked_exp(std::span<float> logits, std::span<const std::uint8_t> mask) {
  float highest = std::numeric_limits<float>::lowest();
  for (std::size_t i = 0; i < mask.size(); ++i) highest = mask[i] != 0 ? std::max(highest, logits[i]) : highest;
  for (std::size_t i = 0; i < mask.size(); ++i) logits[i] = mask[i] != 0 ? std::exp(logits[i] - highest) : 0;
  return total_of(logits.first(mask.size()));
}

Draw sample_weights(std::span<const float> weights, Random& random) {
  const double total = total_of(weights);
  const std::uint16_t drawn = draw_by_weight(weights, total, random);
  return {drawn, std::log(static_cast<float>(weights[drawn] / total))};
}

Draw sample_masked(std::span<float> logits, std::span<const std::uint8_t> mask, Random& random) {
  masked_exp(logits, mask);
  return sample_weights(logits.first(mask.size()), random);
}

Draw sample_exploring(std::span<const float> weights, std::span<const std::uint8_t> mask, float share, Random& random) {
  const double total = total_of(weights);
  const auto legal = static_cast<int>(std::ranges::count(mask, 1));
  std::uint16_t drawn = 0;
  if (random.chance(share)) {
    for (int skip = random.below(legal); mask[drawn] == 0 || skip-- > 0;) ++drawn;
  } else {
    drawn = draw_by_weight(weights, total, random);
  }
  const double own = weights[drawn] / total;
  const double mixed = std::min(1.0, std::lerp(own, 1.0 / legal, double{share}));
  return {drawn, std::log(static_cast<float>(mixed)), static_cast<float>(own / mixed)};
}

/// By Box and Muller's method.
float Normal::sample(Random& random) const {
  const double radius = std::sqrt(-2 * std::log(1 - random.uniform()));
  const double score = radius * std::cos(2 * std::numbers::pi * random.uniform());
  const auto value = static_cast<float>(mean + score * std::exp(log_deviation));
  if (!std::isfinite(value)) throw std::runtime_error("the network gave an action that is not finite");
  return value;
}

}  // namespace palestra
