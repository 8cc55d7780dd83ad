#include "policies/network/native/backward.hpp"
#include "policies/network/native/convolution_pass.hpp"

namespace palestra::native {

void ConvolutionPass::backward(const BatchView& rows, const Matrix& reals, const Matrix& grad_sums,
                               Parameters& gradients) {
  linear_backward(*output_, tokens, grad_sums, gradients, {.adds = true}, grad_tokens);
  const int cells = convolutions_.back().cells;
  grad_maps_.resize(maps_.size());
  for (int first = 0; first < tokens.rows(); first += together()) {
    encode(rows, reals, first);
    for (std::size_t i = 1; i < maps_.size(); ++i) grad_maps_[i].zeros(maps_[i].rows(), maps_[i].columns());
    Matrix& last = grad_maps_.back();
    for (int row = 0; row < last.rows(); ++row)
      add(grad_tokens[first + row / cells].subspan(last[row].size() * (row % cells)), last[row]);
    maps_backward(gradients);
  }
}

void ConvolutionPass::maps_backward(Parameters& gradients) {
  for (std::size_t i = convolutions_.size(); i-- > 0;) {
    const Convolution& convolution = convolutions_[i];
    Matrix& grad_map = grad_maps_[i + 1];
    relu_backward(maps_[i + 1], grad_map);
    for (int row = 0; convolution.ends_block && row < grad_map.rows(); ++row)
      add(grad_map[row], grad_maps_[i - 1][row]);
    cut_patches(convolution, maps_[i]);
    add_gradients(*convolution.layer, patches_, grad_map, gradients);
    if (i == 0) break;
    parameters_.kernels.product(grad_map, convolution.layer->transposed_weight, {}, patches_);
    add_patches(convolution, grad_maps_[i]);
  }
}

/// The reverse of `cut_patches`.
void ConvolutionPass::add_patches(const Convolution& convolution, Matrix& grad_map) const {
  const int channels = grad_map.columns();
  for (int image = 0, row = 0; row < patches_.rows(); ++image) {
    for (auto tap = convolution.taps.begin(); tap != convolution.taps.end(); ++row) {
      for (int column = 0; column < patches_.columns(); column += channels, ++tap) {
        if (*tap >= 0) add(patches_[row].subspan(column), grad_map[image * convolution.input_cells + *tap]);
      }
    }
  }
}

}  // namespace palestra::native
