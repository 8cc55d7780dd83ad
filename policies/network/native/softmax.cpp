#include "policies/network/native/softmax.hpp"

#include <cmath>
#include <limits>

#include "policies/network/native/layers.hpp"

#define HWY_TARGET_INCLUDE "policies/network/native/softmax.cpp"
#include <hwy/foreach_target.h>

#include "policies/network/native/vectors-inl.hpp"
// Only after the above has chosen the instruction set.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {
namespace {

void masked_exp(Strided<float> logits, const Matrix& masks) {
  const int columns = masks.columns();
  const Vector lowest = all(std::numeric_limits<float>::lowest());
  for (int row = 0; row < masks.rows(); ++row) {
    float* logit = logits[row];
    const float* mask = masks.start(row);
    Vector highest = lowest;
    for (int i = 0; i < columns; i += lanes)
      highest = hn::Max(highest, hn::IfThenElse(load(mask + i) > all(0), load(logit + i), lowest));
    highest = hn::MaxOfLanes(floats, highest);
    for (int i = 0; i < columns; i += lanes) {
      const auto legal = load(mask + i) > all(0);
      const Vector below = hn::IfThenElseZero(legal, load(logit + i) - highest);
      const Vector power = hn::IfThenElse(hn::IsNaN(below), below, hn::Exp(floats, below));
      store(hn::IfThenElseZero(legal, power), logit + i);
    }
  }
}

/// The probabilities arrive holding the masks.
void softmax(const Matrix& logits, Softmax& out) {
  const int width = out.logs.width();
  const Vector lowest = all(std::numeric_limits<float>::lowest());
  for (int row = 0; row < logits.rows(); ++row) {
    const float* logit = logits.start(row);
    float* probability = out.probabilities.start(row);
    float* log = out.logs.start(row);
    Vector highest = lowest;
    for (int i = 0; i < width; i += lanes)
      highest = hn::Max(highest, hn::IfThenElse(load(probability + i) > all(0), load(logit + i), lowest));
    highest = hn::MaxOfLanes(floats, highest);

    Vector sum = all(0);
    for (int i = 0; i < width; i += lanes) {
      const Vector mask = load(probability + i);
      const Vector power = hn::Exp(floats, hn::IfThenElseZero(mask > all(0), load(logit + i) - highest)) * mask;
      sum += power;
      store(mask, log + i);
      store(power, probability + i);
    }
    const float powers = total(sum);
    const Vector log_of_powers = all(std::log(powers));
    for (int i = 0; i < width; i += lanes) {
      store(load(probability + i) * all(1 / powers), probability + i);
      store(hn::IfThenElseZero(load(log + i) > all(0), load(logit + i) - highest - log_of_powers), log + i);
    }
  }
}

Spread softmax_backward(const Softmax& softmax, const Objective& objective, Matrix& logits) {
  const int width = softmax.logs.width();
  Spread spread;
  for (int row = 0; row < logits.rows(); ++row) {
    const float* probability = softmax.probabilities.start(row);
    const float* log = softmax.logs.start(row);
    const float* anchor = objective.anchor != nullptr ? objective.anchor->logs.start(row) : log;
    float* gradient = logits.start(row);
    // Apart from the pick, the loss is Σ p × cost, whose gradient is p × (cost − the mean cost).
    Vector entropy = all(0);
    Vector divergence = all(0);
    Vector mean_cost = all(0);
    for (int i = 0; i < width; i += lanes) {
      const Vector log_ratio = load(log + i) - load(anchor + i);
      Vector cost = all(objective.entropy) * load(log + i) + all(objective.magnet) * log_ratio;
      if (objective.costs != nullptr) cost += load(objective.costs->start(0) + i);
      entropy -= load(probability + i) * load(log + i);
      divergence += load(probability + i) * log_ratio;
      mean_cost += load(probability + i) * cost;
      store(cost, gradient + i);
    }
    const Vector level = all(total(mean_cost) + objective.grad_log_probabilities[row]);
    const float weight = objective.weights.empty() ? 1 : objective.weights[row];
    for (int i = 0; i < logits.width(); i += lanes)
      store(i < width ? load(probability + i) * (load(gradient + i) - level) * all(weight) : all(0), gradient + i);
    gradient[objective.picks[row]] += weight * objective.grad_log_probabilities[row];
    spread.entropy += weight * total(entropy);
    spread.divergence += weight * total(divergence);
  }
  return spread;
}

}  // namespace
}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::native {

HWY_EXPORT(masked_exp);
HWY_EXPORT(softmax);
HWY_EXPORT(softmax_backward);

void masked_exp(Strided<float> logits, GridView<std::uint8_t> masks) {
  thread_local Matrix wide;
  widen(masks.items, static_cast<int>(masks.items.size() / masks.width), static_cast<int>(masks.width), wide);
  HWY_DYNAMIC_DISPATCH(masked_exp)(logits, wide);
}

void Softmax::compute(const Matrix& logits, std::span<const std::uint8_t> masks, int columns) {
  widen(masks, logits.rows(), columns, probabilities);
  logs.resize(logits.rows(), columns);
  HWY_DYNAMIC_DISPATCH(softmax)(logits, *this);
}

Spread softmax_backward(const Softmax& softmax, const Objective& objective, Matrix& logits) {
  return HWY_DYNAMIC_DISPATCH(softmax_backward)(softmax, objective, logits);
}

}  // namespace palestra::native
#endif
