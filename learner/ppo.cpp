#include "learner/ppo.hpp"

#include <cmath>

#include "config/text.hpp"
#include "learner/loss.hpp"

namespace palestra {
namespace {

// Adam's usual constants, with the larger epsilon that PPO is usually run with.
constexpr double first_decay = 0.9;
constexpr double second_decay = 0.999;
constexpr double epsilon = 1e-5;

[[noreturn]] void diverged(std::int64_t update) {
  throw std::runtime_error(concat("training diverged in update ", update,
                                  ": the weights would not be finite, and were neither published nor saved. "
                                  "Try a lower ppo.learning_rate"));
}

}  // namespace

struct Ppo::Tensors {
  Network network;
  Network average;
  at::Tensor first_moments;
  at::Tensor second_moments;
  Minibatch minibatch;
  at::Tensor gradients = network.track_gradients();
};

PpoState PpoState::starting_from(const std::vector<float>& weights, std::uint64_t seed) {
  const std::vector<float> zeros(weights.size());
  return {weights, weights, zeros, zeros, 0, 0, Random(seed)};
}

Ppo::Ppo(const PpoOptions& options, const Architecture& architecture, const Encoding& encoding, const PpoState& state)
    : options_(options),
      encoding_(encoding),
      tensors_(new Tensors{{architecture, encoding, state.weights},
                           {architecture, encoding, state.average},
                           to_tensor(state.first_moments),
                           to_tensor(state.second_moments),
                           {Decisions(encoding)}}),
      updates_(state.updates),
      steps_(state.steps),
      random_(state.random) {}

Ppo::~Ppo() = default;

Ppo::Outcome Ppo::update(const Batch& batch, double progress, const std::stop_token& stop) {
  shuffled_ = batch.samples;
  const std::size_t size = shuffled_.size();
  const std::size_t minibatches = (size + options_.minibatch - 1) / options_.minibatch;
  Outcome outcome;
  std::size_t done = 0;
  do {
    const std::size_t part = done % minibatches;
    for (int i = static_cast<int>(size); part == 0 && i > 1; --i)
      std::swap(shuffled_[i - 1], shuffled_[random_.below(i)]);
    const std::size_t begin = size * part / minibatches;
    const std::size_t end = size * (part + 1) / minibatches;
    const LossTerms terms = step(std::span(shuffled_).subspan(begin, end - begin), batch.taught, progress);
    for (const auto& [name, term] : LossTerms::fields()) outcome.terms.*term += terms.*term;
    outcome.decisions = std::max(outcome.decisions, static_cast<std::int64_t>(end));
  } while (++done < minibatches * options_.effort(batch.taught, progress).epochs && !stop.stop_requested());
  for (const auto& [name, term] : LossTerms::fields()) outcome.terms.*term /= static_cast<double>(done);

  const at::Tensor& weights = tensors_->network.weights();
  if (!std::isfinite(weights.norm().item<double>())) diverged(updates_ + 1);
  // The average never reaches further back than about a fifth of the run, so the untrained weights fade quickly.
  const auto age = static_cast<double>(updates_++);
  tensors_->average.weights().lerp_(weights, 1 - std::min(options_.average_decay, age / (age + 5)));
  return outcome;
}

LossTerms Ppo::step(std::span<const Sample> samples, bool taught, double progress) {
  tensors_->minibatch.gather(samples);
  Loss loss = taught
                  ? imitation_loss(tensors_->network, encoding_, tensors_->minibatch, options_)
                  : ppo_loss(tensors_->network, tensors_->average, encoding_, tensors_->minibatch, options_, progress);
  const at::Tensor& gradients = tensors_->gradients;
  gradients.zero_();
  loss.total.backward();
  const auto norm = gradients.norm().item<double>();
  if (!std::isfinite(norm)) diverged(updates_ + 1);
  if (norm > options_.max_gradient_norm) gradients.mul_(options_.max_gradient_norm / norm);
  adam_step(options_.effort(taught, progress).learning_rate);
  loss.terms.gradient_norm = norm;
  return loss.terms;
}

/// LibTorch's own Adam works tensor by tensor, and saves its state only as TorchScript.
void Ppo::adam_step(double learning_rate) {
  const auto step = static_cast<double>(++steps_);
  const at::Tensor& gradients = tensors_->gradients;
  tensors_->first_moments.lerp_(gradients, 1 - first_decay);
  tensors_->second_moments.mul_(second_decay).addcmul_(gradients, gradients, 1 - second_decay);
  const double second_correction = std::sqrt(1 - std::pow(second_decay, step));
  const at::Tensor scale = tensors_->second_moments.sqrt().add_(epsilon * second_correction);
  tensors_->network.weights().addcdiv_(tensors_->first_moments, scale,
                                       -learning_rate * second_correction / (1 - std::pow(first_decay, step)));
}

std::int64_t Ppo::updates() const { return updates_; }
std::vector<float> Ppo::weights() const { return to_vector(tensors_->network.weights()); }
std::vector<float> Ppo::average() const { return to_vector(tensors_->average.weights()); }

PpoState Ppo::state() const {
  return {weights(), average(), to_vector(tensors_->first_moments), to_vector(tensors_->second_moments), updates_,
          steps_,    random_};
}

}  // namespace palestra
