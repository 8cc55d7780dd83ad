#pragma once

#include "learner/experience.hpp"

namespace palestra {

/// Generalised advantage estimates, one for each row, along each seat's own decisions. `gamma` discounts each step of
/// game time, and `lambda` each decision.
std::vector<float> estimate_advantages(const Experience& experience, double gamma, double lambda);

}  // namespace palestra
