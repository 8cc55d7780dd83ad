#pragma once

#include <cstdint>

namespace palestra {

/// Of the native backend's products. Weights, sums and the optimiser's state are always float32.
enum class Precision : std::uint8_t {
  float32,
  fastest,  ///< 16 bits, wherever this processor gains by it.
};

}  // namespace palestra
