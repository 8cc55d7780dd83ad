#include <ranges>

#include "policies/network/native/attention_pass.hpp"
#include "policies/network/native/backward.hpp"

namespace palestra::native {

void AttentionPass::backward(const Matrix& grad_sums, Parameters& gradients) {
  linear_backward(*output_, pooled_, grad_sums, gradients, {}, grad_outer_);
  pool_backward();
  for (const Branch& branch : std::views::reverse(branches_)) {
    if (branch.attends) {
      linear_backward(*branch.residual, branch.mixed, grad_tokens, gradients, {}, grad_outer_);
      attend_backward(branch.inner, ends_, options_.heads, grad_outer_, grad_inner_);
    } else {
      linear_backward(*branch.residual, branch.inner, grad_tokens, gradients, {.gate = &branch.inner}, grad_inner_);
    }
    linear_backward(*branch.first, branch.normed, grad_inner_, gradients, {}, grad_outer_);
    norm_backward(*branch.norm, branch.before, branch.moments, gradients, grad_outer_);
    for (int entity = 0; entity < tokens.rows(); ++entity) add(grad_outer_[entity], grad_tokens[entity]);
  }
  add_gradients(*input_, values_, grad_tokens, gradients);
  if (embedding_ == nullptr) return;
  Matrix& grad_embedding = gradients.of(*embedding_).weight;
  for (const auto& [entity, index] : embedded_) add(grad_tokens[entity], grad_embedding[index]);
}

/// A maximum's gradient goes to the first entity that reaches it.
void AttentionPass::pool_backward() {
  const int width = options_.width;
  const float scale = sum_scale();
  for (int row = 0, entity = 0; row < pooled_.rows(); ++row) {
    const float* maxima = pooled_.start(row) + width;
    const float* of_sum = grad_outer_.start(row);
    float* of_maximum = grad_outer_.start(row) + width;
    for (; entity < ends_[row]; ++entity) {
      const float* token = tokens.start(entity);
      float* gradient = grad_tokens.start(entity);
      for (int i = 0; i < width; ++i) {
        const float taken = of_maximum[i] * static_cast<float>(token[i] == maxima[i]);
        of_maximum[i] -= taken;
        gradient[i] += (scale * of_sum[i] + taken) * static_cast<float>(token[i] > 0);
      }
    }
  }
}

}  // namespace palestra::native
