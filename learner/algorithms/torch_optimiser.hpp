// What the LibTorch backend's steps share. Includes LibTorch.
#pragma once

#include <ATen/ops/zeros.h>

#include "learner/algorithms/train_step.hpp"
#include "policies/network/libtorch/network.hpp"

namespace palestra {

inline std::vector<float> fetch(const at::Tensor& tensor, const Device& device) {
  const auto on_device = device.enter();
  return to_vector(tensor);
}

inline void overwrite_first(std::initializer_list<const Network*> networks, std::span<const float> values,
                            const Device& device) {
  const auto on_device = device.enter();
  const at::Tensor first = to_tensor(values).to(device.place());
  for (const Network* network : networks) network->weights().narrow(0, 0, first.numel()).copy_(first);
}

/// `LossSums` on a device, in the order of `LossSums::all`.
struct DeviceSums {
  explicit DeviceSums(const Device& device) {
    const auto on_device = device.enter();
    values = at::zeros({std::ssize(LossSums().all())}, at::TensorOptions(device.place()));
  }

  LossSums take(const Device& device) const {
    const auto on_device = device.enter();
    LossSums sums;
    const std::vector<float> fetched = to_vector(values);
    for (auto next = fetched.begin(); double* sum : sums.all()) *sum = *next++;
    values.zero_();
    return sums;
  }

  at::Tensor values;
};

/// Adam over a network's flat tensor. LibTorch's own works tensor by tensor, counts its steps on the host, and saves
/// its state only as TorchScript.
struct TorchOptimiser {
  TorchOptimiser(Network& network, std::span<const float> first, std::span<const float> second, const Device& device)
      : weights(network.weights()) {
    const auto on_device = device.enter();
    gradients = network.track_gradients();
    first_moments = to_tensor(first).to(device.place());
    second_moments = to_tensor(second).to(device.place());
  }

  /// Returns the gradient's norm before clipping.
  at::Tensor step(const at::Tensor& rate, const at::Tensor& epsilon, double momentum, double max_gradient_norm) const {
    at::Tensor norm = gradients.norm();
    gradients.mul_(norm.reciprocal().mul(max_gradient_norm).clamp_max(1));
    first_moments.lerp_(gradients, 1 - momentum);
    second_moments.mul_(second_decay).addcmul_(gradients, gradients, 1 - second_decay);
    weights.addcdiv_(first_moments.mul(rate), second_moments.sqrt().add_(epsilon), -1);
    return norm;
  }

  at::Tensor weights;
  at::Tensor gradients;
  at::Tensor first_moments;
  at::Tensor second_moments;
};

}  // namespace palestra
