#include "learner/evaluation/statistics.hpp"

#include <cmath>
#include <numeric>

#include <boost/math/distributions/students_t.hpp>

namespace palestra {

double t95(double freedom, double intervals) {
  return quantile(boost::math::students_t(freedom), 1 - 0.025 / intervals);
}

Estimate Estimate::of(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  Estimate estimate{std::reduce(values.begin(), values.end()) / count, 0, static_cast<int>(values.size())};
  if (count < 2) return estimate;
  for (const double value : values) estimate.variance += std::pow(value - estimate.mean, 2) / (count - 1) / count;
  return estimate;
}

std::optional<double> Estimate::margin() const {
  return samples < 2 ? std::nullopt : std::optional(t95(samples - 1) * std::sqrt(variance));
}

std::optional<double> Estimate::margin_against(const Estimate& other, double intervals) const {
  if (samples < 2 || other.samples < 2) return std::nullopt;
  const double both = variance + other.variance;
  if (!(both > 0)) return 0.0;
  const double share = variance / both;
  return t95(1 / (share * share / (samples - 1) + (1 - share) * (1 - share) / (other.samples - 1)), intervals) *
         std::sqrt(both);
}

}  // namespace palestra
