// All that differs between LibTorch on a CPU and on a GPU. Includes LibTorch.
#pragma once

#include <functional>

#include <ATen/core/Tensor.h>
#include <c10/core/StreamGuard.h>

#include "policies/network/backend.hpp"

namespace palestra {

/// Where tensors live. On a GPU, work is queued on one stream.
class Device {
 public:
  /// Each has its own stream, since a graph captures whatever any thread queues on its stream.
  enum class Role : std::uint8_t { playing, learning };

  /// Of several GPUs, it takes the one that LOCAL_RANK names, or else srun's SLURM_LOCALID.
  explicit Device(Backend backend = Backend::libtorch, Role role = Role::playing);

  /// Hold the result while computing, and while making tensors.
  c10::OptionalStreamGuard enter() const { return c10::OptionalStreamGuard(work_); }

  at::Device place() const { return place_; }
  /// A tensor on the host, to fill and then upload. For a GPU its memory is pinned.
  at::Tensor staging(at::IntArrayRef shape, at::ScalarType type) const;
  /// Queues the copies, and does not wait for them.
  void upload(const std::vector<at::Tensor*>& tensors) const;

 private:
  at::Device place_ = at::kCPU;
  std::optional<c10::Stream> work_;
};

/// Work that is the same each time, down to its tensors' addresses. On a GPU it is captured as a CUDA graph, and then
/// costs one launch.
class CapturedWork {
 public:
  void run(const Device& device, const std::function<void()>& work);

 private:
  int runs_ = 0;
  std::function<void()> replay_;
};

}  // namespace palestra
