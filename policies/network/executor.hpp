#pragma once

#include <memory>

#include "policies/network/graph.hpp"
#include "policies/network/targeted_rows.hpp"

namespace palestra {

/// Rows of logits, which the caller may overwrite. They last until the next call that gives the same kind.
struct Logits {
  float* first;
  std::size_t width;
  std::size_t stride;

  std::span<float> operator[](std::size_t row) const { return {first + row * stride, width}; }
};

/// Runs a `Graph` forward, a batch at a time and on one thread at a time. Each backend's backward pass is driven by its
/// `TrainStep`, in learner/algorithms/.
class Executor {
 public:
  virtual ~Executor() = default;

  virtual void load(std::span<const float> weights) = 0;
  /// Returns the logits of the choices, and fills `values`.
  virtual Logits forward(const BatchView& rows, std::vector<float>& values) = 0;
  /// For some rows of the last `forward`.
  virtual Logits target_logits(const TargetedRows& targeted) = 0;
  /// What each choice adds to the value, in every row of the last `forward`. Of no width if the graph has no such head.
  virtual Logits advantages() = 0;
  /// Likewise the outputs of an action's components.
  virtual Logits components() = 0;
  /// Likewise the recurrent states after those rows, which must have carried the states before them.
  virtual Logits states() = 0;
  virtual int state_size() const = 0;
  /// `masked_exp` on each row of some logits that it has given, whose masks lie end to end. Returns false if it has no
  /// quicker way, and has done nothing.
  virtual bool exponentiate(const Logits& /*logits*/, std::span<const std::uint8_t> /*masks*/) const { return false; }

  /// One that shares these weights and has working memory of its own. Threads may call this at once.
  virtual std::unique_ptr<Executor> fork() const = 0;
};

namespace native {
struct Kernels;
}

std::unique_ptr<Executor> native_executor(const native::Kernels& kernels, const Graph& graph, const Encoding& encoding,
                                          std::span<const float> weights);

/// The native executor over plain loops. It needs no library, and a row's result never depends on its batch.
std::unique_ptr<Executor> portable_executor(const Graph& graph, const Encoding& encoding,
                                            std::span<const float> weights);

}  // namespace palestra
