#include "policies/network/linear.hpp"

#include <ATen/Context.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/randn.h>
#include <gtest/gtest.h>

namespace palestra {
namespace {

/// The output, and then the gradient of each argument.
template <class Layer>
std::vector<at::Tensor> through(Layer layer, std::int64_t rows, std::int64_t inputs, std::int64_t outputs) {
  at::manual_seed(1);
  const at::Tensor input = at::randn({inputs, rows}).requires_grad_();
  const at::Tensor weight = at::randn({outputs, inputs}).requires_grad_();
  const at::Tensor bias = at::randn({outputs}).requires_grad_();
  const at::Tensor output = layer(input.t(), weight, bias);
  output.t().mul(at::randn({outputs, rows})).sum().backward();
  return {output, layer(input.detach().t(), weight.detach(), bias.detach()), input.grad(), weight.grad(), bias.grad()};
}

TEST(Linear, AgreesWithLibTorchInValuesAndGradients) {
  for (const auto [rows, inputs, outputs] : {std::array{1, 1, 1}, {0, 4, 3}, {7, 33, 1}, {300, 129, 17}}) {
    const auto ours = through(palestra::linear, rows, inputs, outputs);
    const auto reference = through([](const auto&... all) { return at::linear(all...); }, rows, inputs, outputs);
    for (std::size_t part = 0; part < ours.size(); ++part) {
      EXPECT_TRUE(ours[part].allclose(reference[part], 1e-4, 1e-4)) << rows << " rows, part " << part;
    }
  }
}

}  // namespace
}  // namespace palestra
