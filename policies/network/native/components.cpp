#include "policies/network/native/components.hpp"

#include <cmath>

#include "policies/sampling.hpp"

namespace palestra::native {
namespace {

struct Categorical {
  Categorical(std::span<const float> logits, std::span<const std::uint8_t> mask) {
    float highest = std::numeric_limits<float>::lowest();
    for (std::size_t i = 0; i < mask.size(); ++i) highest = mask[i] != 0 ? std::max(highest, logits[i]) : highest;
    float total = 0;
    float weighted = 0;
    for (std::size_t i = 0; i < mask.size(); ++i) {
      if (mask[i] == 0) continue;
      const float power = std::exp(logits[i] - highest);
      total += power;
      weighted += power * (logits[i] - highest);
    }
    log_total = highest + std::log(total);
    entropy = std::log(total) - weighted / total;
  }

  float log_total;
  float entropy;
};

}  // namespace

ComponentTerms component_terms(const Encoding& encoding, const BatchView& rows, std::size_t row,
                               std::span<const float> outputs) {
  ComponentTerms terms;
  encoding.for_each_component(rows.component_masks[row], [&](const Component& component) {
    const std::span<const float> own = outputs.subspan(component.first_output);
    const float value = rows.components[row][component.index];
    if (component.is_continuous) {
      const Normal normal(own[0], own[1]);
      terms.log_probability += normal.log_density(value);
      terms.entropy += normal.log_deviation + Normal::half_log_two_pi + 0.5F;
    } else {
      const Categorical categorical(own, component.mask);
      terms.log_probability += own[static_cast<int>(value)] - categorical.log_total;
      terms.entropy += categorical.entropy;
    }
  });
  return terms;
}

void components_backward(const Encoding& encoding, const BatchView& rows, std::size_t row, ComponentTerms gradients,
                         std::span<float> outputs) {
  const std::span<const std::uint8_t> masks = rows.component_masks[row];
  encoding.for_each_component(masks, [&](const Component& component) {
    const std::span<float> own = outputs.subspan(component.first_output, component.mask.size());
    const float value = rows.components[row][component.index];
    if (component.is_continuous) {
      const Normal normal(own[0], own[1]);
      const float score = normal.standard_score(value);
      const bool is_free = normal.log_deviation == own[1];
      own[0] = gradients.log_probability * score * std::exp(-normal.log_deviation);
      own[1] = is_free ? gradients.log_probability * (score * score - 1) + gradients.entropy : 0;
      return;
    }
    const Categorical categorical(own, component.mask);
    for (float& logit : own) {
      const float log = std::min(0.0F, logit - categorical.log_total);
      logit = -std::exp(log) * (gradients.log_probability + gradients.entropy * (log + categorical.entropy));
    }
    own[static_cast<int>(value)] += gradients.log_probability;
  });
  for (std::size_t i = 0; i < masks.size(); ++i) outputs[i] = masks[i] != 0 ? outputs[i] : 0;
}

}  // namespace palestra::native
