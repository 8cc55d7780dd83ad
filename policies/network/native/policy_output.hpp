#pragma once

#include "core/stopwatch.hpp"
#include "policies/network/native/pass.hpp"
#include "policies/network/native/softmax.hpp"

namespace palestra::native {

/// What a network makes of some decisions.
struct PolicyOutput {
  explicit PolicyOutput(const Parameters& parameters) : pass(parameters) {}

  void compute(const BatchView& decisions, Sequences sequences, const TargetedRows& targeted, const Encoding& encoding,
               Stopwatch& stopwatch) {
    const bool has_target = !targeted.rows.empty();
    pass.forward(decisions, sequences);
    if (has_target) pass.forward_targets(targeted);
    stopwatch.split(Phase::forward);
    choices.compute(pass.head(), decisions.choice_masks.items, encoding.choices);
    if (has_target) targets.compute(pass.targets(), decisions.target_masks.items, encoding.targets);
    stopwatch.split(Phase::loss);
  }

  Pass pass;
  Softmax choices;
  Softmax targets;  ///< For the targeted rows only.
};

}  // namespace palestra::native
