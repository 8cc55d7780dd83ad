#pragma once

#include <optional>
#include <span>

namespace palestra {

/// Half the width of a 95% interval, in standard errors, by Student's t with so many degrees of freedom. It is
/// widened, by Bonferroni's method, so that so many intervals hold together.
double t95(double freedom, double intervals = 1);

/// A mean over independent samples, such as a variant's seeds.
struct Estimate {
  double mean = 0;
  double variance = 0;  ///< Of the mean; 0 for one sample.
  int samples = 0;

  static Estimate of(std::span<const double> values);

  /// Half the width of its 95% interval, which takes two samples.
  std::optional<double> margin() const;
  /// Likewise for its difference from another, by Welch's method.
  std::optional<double> margin_against(const Estimate& other, double intervals = 1) const;
};

}  // namespace palestra
