#pragma once

#include "policies/contestant.hpp"

namespace palestra::onnx {

struct Exported {
  std::string bytes;
  std::string ports;  ///< As `Builder::ports` gives them, in JSON.
};

/// A policy at its level, as the model that docs/networks.md describes. In an outside environment, it plays one seat.
Exported export_policy(const Contestant& player, const Ruleset& ruleset, Seat seat = 0);

}  // namespace palestra::onnx
