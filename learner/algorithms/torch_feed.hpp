// Includes LibTorch.
#pragma once

#include <deque>

#include "core/thread_pool.hpp"
#include "learner/algorithms/torch_loss.hpp"
#include "policies/network/compute.hpp"

namespace palestra {

/// Brings each minibatch to a device, into tensors that stay where they are, as a CUDA graph needs. Gathering takes
/// longer than a GPU's step, so each of the learner's threads gathers one while the GPU works on those before.
///
/// `Columns` is made from its `Rows`, a step and the room to pad to.
template <class Columns>
class DeviceFeed {
 public:
  /// The tensors on the device, and the routines that read them there.
  struct Held {
    Columns columns;
    CapturedWork gradients;
    CapturedWork adam;
  };

  DeviceFeed(Columns::Rows rows, const Device& device) : rows_{std::move(rows)}, device_(device) {}

  void begin_epoch(std::span<const SgdStep> steps) {
    coming_ = steps;
    staged_.clear();
  }

  /// With the next step's minibatch.
  Held& next(PhaseTimes& times) {
    if (staged_.empty()) stage_more(times);
    Stopwatch stopwatch(&times);
    Columns columns = std::move(staged_.front().value());
    staged_.pop_front();
    const std::vector<at::Tensor*> brought = columns.tensors();
    if (held_) {
      constexpr bool non_blocking = true;
      for (auto from = brought.begin(); const at::Tensor* place : held_->columns.tensors())
        place->copy_(**from++, non_blocking);
    } else {
      device_.upload(brought);
      held_.emplace(Held{std::move(columns)});
    }
    stopwatch.lap(Phase::batching);
    return *held_;
  }

 private:
  void stage_more(PhaseTimes& times) {
    const std::size_t count = std::min<std::size_t>(compute_threads(), coming_.size());
    while (rows_.size() < count) rows_.push_back(rows_.front());
    std::vector<PhaseTimes> spent(count);
    const auto on_each = [&](const auto& work) {
      threads_.run(static_cast<int>(count), [&](int index) {
        Stopwatch stopwatch(&spent[index]);
        work(index);
        stopwatch.lap(Phase::batching);
      });
    };
    std::vector<PaddedSizes> needed(count);
    on_each([&](int index) { needed[index] = rows_[index].gather(coming_[index].samples); });
    const PaddedSizes before = room_;
    // Padding changes the order of sums, so on a CPU it must not depend on when the run was resumed.
    if (device_.place().is_cpu()) room_ = {};
    for (const PaddedSizes& sizes : needed) room_.grow(sizes);
    if (room_ != before) held_.reset();  // new sizes need new tensors, and so new routines
    staged_.resize(count);
    on_each([&](int index) { staged_[index].emplace(rows_[index], coming_[index], device_, room_); });
    coming_ = coming_.subspan(count);
    for (const PhaseTimes& one : spent) times += one;
  }

  std::vector<typename Columns::Rows> rows_;  ///< One for each thread.
  Device device_;
  ThreadPool threads_;
  std::span<const SgdStep> coming_;  ///< Not yet staged.
  std::deque<std::optional<Columns>> staged_;
  PaddedSizes room_;
  std::optional<Held> held_;
};

}  // namespace palestra
