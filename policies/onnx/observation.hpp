#pragma once

#include "engine/outside/layout.hpp"
#include "policies/onnx/builder.hpp"
#include "policies/policy.hpp"

namespace palestra::onnx {

/// A network's inputs. Those that it lacks are empty.
struct Observation {
  Value dense;  ///< [batch, dense], from 0 to 1
  Value reals;  ///< [batch, reals], normalised
  Value raw_reals;
  Value feature_indices;  ///< [batch, any number]
  Value feature_weights;
};

/// Declares the model's inputs for a game that is compiled in.
Observation observe(Builder& model, const Encoding& encoding);
/// Likewise for an agent of an outside environment, and does to them what its `Layout` does.
Observation observe(Builder& model, const Layout& layout, Seat seat, const Policy& policy);

}  // namespace palestra::onnx
