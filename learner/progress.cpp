#include "learner/progress.hpp"

#include <cmath>

namespace palestra {

double Progress::of_invocation(std::int64_t decisions, Seconds elapsed) const {
  double done = length_.time > Seconds(0) ? elapsed / length_.time : 0;
  if (length_.decisions > 0) {
    if (decisions >= length_.decisions) return 1;
    done = std::max(done, static_cast<double>(decisions - starting_decisions_) /
                              static_cast<double>(length_.decisions - starting_decisions_));
  }
  return std::min(done, 1.0);
}

double Progress::of_run(std::int64_t decisions, Seconds elapsed) const {
  return std::lerp(starting_progress_, 1.0, of_invocation(decisions, elapsed));
}

}  // namespace palestra
