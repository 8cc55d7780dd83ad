#pragma once

#include <cmath>

namespace palestra {

/// To three decimals, as figures are in explanations and profiles. Adding zero turns -0 into 0.
inline double rounded(double figure) { return std::round(figure * 1000) / 1000 + 0.0; }

}  // namespace palestra
