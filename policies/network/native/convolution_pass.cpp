#include "policies/network/native/convolution_pass.hpp"

#include <cstring>
#include <utility>

#include "core/text.hpp"

namespace palestra::native {

ConvolutionPass::ConvolutionPass(const Parameters& parameters, std::size_t index)
    : parameters_(parameters), field_(parameters.graph.encoder.fields[index]) {
  const std::string name = parameters.graph.encoder.name_of(index);
  Stage from{1, field_.height, field_.width};
  for (const Stage& to : Graph::Convolutions::stem(field_))
    add_convolution(concat(name, ".stem.", convolutions_.size()), std::exchange(from, to), to);
  const Stage same{1, from.height, from.width};
  for (int block = 0; block < parameters.graph.encoder.convolutions.value_or(Graph::Convolutions()).blocks; ++block) {
    add_convolution(concat(name, ".block.", block, ".first"), same, same);
    add_convolution(concat(name, ".block.", block, ".residual"), same, same, true);
  }
  maps_.resize(convolutions_.size() + 1);
  output_ = &parameters.named(name + ".output");
  for (int cell = 0; cell < field_.cells(); ++cell) {
    for (int channel = 0; channel < field_.channels(); ++channel) inputs_.push_back(field_.input(cell, channel));
  }
}

void ConvolutionPass::add_convolution(const std::string& name, Stage from, Stage to, bool ends_block) {
  Convolution made{&parameters_.named(name), from.cells(), to.cells(), ends_block};
  for (int cell = 0; cell < to.cells(); ++cell) {
    for (int tap = 0; tap < Graph::Convolutions::taps; ++tap) {
      const int y = cell / to.width * to.stride + tap / 3 - 1;
      const int x = cell % to.width * to.stride + tap % 3 - 1;
      made.taps.push_back(y >= 0 && y < from.height && x >= 0 && x < from.width ? y * from.width + x : -1);
    }
  }
  convolutions_.push_back(std::move(made));
}

int ConvolutionPass::together() const {
  constexpr int cells_in_the_cache = 128;
  return std::max(1, cells_in_the_cache / convolutions_.back().cells);
}

void ConvolutionPass::forward(const BatchView& rows, const Matrix& reals, Matrix& sums) {
  const int cells = convolutions_.back().cells;
  const Matrix& map = maps_.back();
  tokens.zeros(sums.rows(), output_->weight.rows());
  for (int first = 0; first < sums.rows(); first += together()) {
    encode(rows, reals, first);
    for (int row = 0; row < map.rows(); ++row)
      std::ranges::copy(map[row], &tokens[first + row / cells][map[row].size() * (row % cells)]);
  }
  parameters_.add_product(tokens, *output_, sums);
}

void ConvolutionPass::encode(const BatchView& rows, const Matrix& reals, int first) {
  const int count = std::min(together(), tokens.rows() - first);
  Matrix& image = maps_.front();
  image.zeros(count * field_.cells(), field_.channels());
  for (int row = first, cell = 0; row < first + count; ++row) {
    for (auto input = inputs_.begin(); input != inputs_.end(); ++cell) {
      for (float& value : image[cell]) value = input_of(field_, *input++, rows, reals, row);
    }
  }
  for (std::size_t i = 0; const Convolution& convolution : convolutions_) {
    cut_patches(convolution, maps_[i]);
    Matrix& map = maps_[++i];
    parameters_.linear(*convolution.layer, patches_, map, !convolution.ends_block);
    if (!convolution.ends_block) continue;
    for (int row = 0; row < map.rows(); ++row) add(maps_[i - 2][row], map[row]);
    parameters_.kernels.relu(map);
  }
}

void ConvolutionPass::cut_patches(const Convolution& convolution, const Matrix& map) {
  static constexpr std::array<float, Matrix::line> zeros{};
  const int channels = map.columns();
  const int images = map.rows() / convolution.input_cells;
  patches_.resize(images * convolution.cells, Graph::Convolutions::taps * channels);
  for (int image = 0, row = 0; image < images; ++image) {
    for (auto tap = convolution.taps.begin(); tap != convolution.taps.end(); ++row) {
      // Whole lines are copied, since that is quickest. The next tap, or the next row, overwrites the excess.
      float* patch = patches_.start(row);
      for (const auto end = tap + Graph::Convolutions::taps; tap != end; ++tap, patch += channels) {
        const float* cell = *tap < 0 ? nullptr : map.start(image * convolution.input_cells + *tap);
        for (int i = 0; i < channels; i += Matrix::line)
          std::memcpy(patch + i, cell == nullptr ? zeros.data() : cell + i, sizeof zeros);
      }
      std::memcpy(patch, zeros.data(), sizeof zeros);  // the padding
    }
  }
}

}  // namespace palestra::native
