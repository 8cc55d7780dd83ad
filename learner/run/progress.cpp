#include "learner/run/progress.hpp"

namespace palestra {

double Progress::of_invocation(std::int64_t decisions, Seconds elapsed) const {
  double done = length_.time > Seconds(0) ? elapsed / length_.time : 0;
  if (length_.decisions > 0) {
    if (decisions >= length_.decisions) return 1;
    done = std::max(done, static_cast<double>(decisions - earlier_decisions_) /
                              static_cast<double>(length_.decisions - earlier_decisions_));
  }
  return std::min(done, 1.0);
}

double Progress::of_run(std::int64_t decisions, Seconds elapsed, Seconds trained) const {
  if (length_.decisions > 0)
    return std::min(1.0, static_cast<double>(decisions) / static_cast<double>(length_.decisions));
  const Seconds left = length_.time - elapsed;
  return left > Seconds(0) ? (earlier_time_ + trained) / (earlier_time_ + trained + left) : 1;
}

Seconds Progress::time_left(std::int64_t decisions, Seconds elapsed, Seconds trained) const {
  Seconds left = length_.time > Seconds(0) ? length_.time - elapsed : Seconds::max();
  if (length_.decisions > 0 && decisions > earlier_decisions_) {
    left = std::min(left, trained * static_cast<double>(length_.decisions - decisions) /
                              static_cast<double>(decisions - earlier_decisions_));
  }
  return std::max(left, Seconds(0));
}

}  // namespace palestra
