#include "policies/network/linear.hpp"

#include <ATen/ops/linear.h>

#ifdef PALESTRA_ONEDNN
#include <dnnl.h>

#include <ATen/ops/empty.h>
#include <torch/csrc/autograd/custom_function.h>

namespace palestra {
namespace {

/// A contiguous matrix, to be read as it lies or transposed.
struct Factor {
  const at::Tensor& matrix;
  bool transposed = false;

  char flag() const { return transposed ? 'T' : 'N'; }
  std::int64_t rows() const { return matrix.size(transposed ? 1 : 0); }
  std::int64_t columns() const { return matrix.size(transposed ? 0 : 1); }
};

/// With `offsets`, each row of the product has them added.
at::Tensor product(Factor left, Factor right, const at::Tensor& offsets = {}) {
  at::Tensor result = at::empty({left.rows(), right.columns()}, at::kFloat);
  if (offsets.defined()) result.copy_(offsets);
  const dnnl_status_t status =
      dnnl_sgemm(left.flag(), right.flag(), left.rows(), right.columns(), left.columns(), 1,
                 left.matrix.const_data_ptr<float>(), left.matrix.size(1), right.matrix.const_data_ptr<float>(),
                 right.matrix.size(1), offsets.defined() ? 1 : 0, result.data_ptr<float>(), right.columns());
  if (status != dnnl_success) throw std::runtime_error("oneDNN could not multiply two matrices");
  return result;
}

struct Linear : torch::autograd::Function<Linear> {
  using Context = torch::autograd::AutogradContext;
  using Tensors = torch::autograd::variable_list;

  static at::Tensor forward(Context* context, const at::Tensor& input, const at::Tensor& weight,
                            const at::Tensor& bias) {
    context->save_for_backward({input, weight});
    return product({input}, {weight, true}, bias);
  }

  static Tensors backward(Context* context, const Tensors& gradients) {
    const Tensors saved = context->get_saved_variables();
    const at::Tensor gradient = gradients[0].contiguous();
    return {context->needs_input_grad(0) ? product({gradient}, {saved[1]}) : at::Tensor(),
            product({gradient, true}, {saved[0]}), gradient.sum(0)};
  }
};

}  // namespace
}  // namespace palestra
#endif

at::Tensor palestra::linear(const at::Tensor& input, const at::Tensor& weight, const at::Tensor& bias) {
#ifdef PALESTRA_ONEDNN
  if (__builtin_cpu_is("amd") && input.size(0) > 0 && input.size(1) == weight.size(1)) {
    if (!weight.requires_grad()) return product({input.contiguous()}, {weight.contiguous(), true}, bias);
    return Linear::apply(input.contiguous(), weight.contiguous(), bias);
  }
#endif
  return at::linear(input, weight, bias);
}
