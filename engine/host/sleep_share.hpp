#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace palestra::host {

/// The share of its working time that a host spends asleep, from samples at even intervals. Its longest sleep is left
/// out, since a hang or a single pause says nothing of the other steps.
class SleepShare {
 public:
  void add_sample(bool is_asleep) {
    ++samples_;
    if (!is_asleep) return;
    ++asleep_;
    longest_ = std::max(longest_, ++in_this_step_);
  }
  void end_step() { in_this_step_ = 0; }

  /// Nothing until there are enough samples.
  std::optional<double> estimate() const {
    if (samples_ - longest_ < least_samples) return std::nullopt;
    return static_cast<double>(asleep_ - longest_) / static_cast<double>(samples_ - longest_);
  }

 private:
  static constexpr int least_samples = 40;

  std::int64_t samples_ = 0;
  std::int64_t asleep_ = 0;
  std::int64_t in_this_step_ = 0;
  std::int64_t longest_ = 0;
};

}  // namespace palestra::host
