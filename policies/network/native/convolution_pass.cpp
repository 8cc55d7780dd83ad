// Convolutions as matrix products. A map has a row for each cell of each observation, and a column for each channel.
#include <cstring>
#include <utility>

#include "core/text.hpp"
#include "policies/network/native/field_pass.hpp"

namespace palestra::native {
namespace {

using Stage = Graph::Convolutions::Stage;

/// Cells whose patches are multiplied together, while they are in the cache.
constexpr int tile = 128;

class ConvolutionPass final : public FieldPass {
 public:
  ConvolutionPass(const Kernels& kernels, const Parameters& parameters, std::size_t index)
      : kernels_(kernels), field_(parameters.graph.encoder.fields[index]) {
    const std::string name = parameters.graph.encoder.name_of(index);
    Stage from{1, field_.height, field_.width};
    for (const Stage& to : Graph::Convolutions::stem(field_))
      stem_.push_back(convolution(parameters.named(concat(name, ".stem.", stem_.size())), std::exchange(from, to), to));
    const Stage same{1, from.height, from.width};
    for (int block = 0; block < parameters.graph.encoder.convolutions.value_or(Graph::Convolutions()).blocks; ++block) {
      const auto part = [&](const char* own) {
        return convolution(parameters.named(concat(name, ".block.", block, own)), same, same);
      };
      blocks_.emplace_back(part(".first"), part(".residual"));
    }
    output_ = &parameters.named(name + ".output").weight;
    for (int cell = 0; cell < field_.cells(); ++cell) {
      for (int channel = 0; channel < field_.channels(); ++channel) inputs_.push_back(field_.input(cell, channel));
    }
  }

  void forward(const BatchView& rows, const Matrix& reals, Matrix& sums) override {
    const int cells = stem_.back().cells;
    const int together = std::max(1, tile / cells);
    flat_.zeros(sums.rows(), output_->rows());
    for (int first = 0; first < sums.rows(); first += together) {
      read_images(rows, reals, first, std::min(together, sums.rows() - first));
      encode();
      for (int row = 0; row < map_.rows(); ++row)
        std::ranges::copy(map_[row], &flat_[first + row / cells][std::size_t{map_[row].size()} * (row % cells)]);
    }
    kernels_.add_product(flat_, *output_, sums);
  }

  std::span<const float> token(int row, int cell) const override {
    return flat_[row].subspan(std::size_t{map_[0].size()} * cell, map_.columns());
  }

 private:
  struct Convolution {
    const Parameters::Layer* layer;
    int input_cells;
    int cells;
    std::vector<int> taps;  ///< [cells, 3, 3]: the input's cell, or -1 beyond its edge.
  };

  static Convolution convolution(const Parameters::Layer& layer, Stage from, Stage to) {
    Convolution made{&layer, from.cells(), to.cells()};
    for (int cell = 0; cell < to.cells(); ++cell) {
      for (int tap = 0; tap < Graph::Convolutions::taps; ++tap) {
        const int y = cell / to.width * to.stride + tap / 3 - 1;
        const int x = cell % to.width * to.stride + tap % 3 - 1;
        made.taps.push_back(y >= 0 && y < from.height && x >= 0 && x < from.width ? y * from.width + x : -1);
      }
    }
    return made;
  }

  void read_images(const BatchView& rows, const Matrix& reals, int first, int count) {
    map_.zeros(count * field_.cells(), field_.channels());
    for (int row = first, cell = 0; row < first + count; ++row) {
      for (auto input = inputs_.begin(); input != inputs_.end(); ++cell) {
        for (float& value : map_[cell]) value = input_of(field_, *input++, rows, reals, row);
      }
    }
  }

  void encode() {
    for (const Convolution& stage : stem_) {
      convolve(stage, map_, inner_);
      kernels_.relu(inner_);
      std::swap(map_, inner_);
    }
    for (const auto& [first, residual] : blocks_) {
      convolve(first, map_, inner_);
      kernels_.relu(inner_);
      convolve(residual, inner_, change_);
      for (int row = 0; row < map_.rows(); ++row) add(change_[row], map_[row]);
      kernels_.relu(map_);
    }
  }

  void convolve(const Convolution& convolution, const Matrix& from, Matrix& to) {
    static constexpr std::array<float, Matrix::line> zeros{};
    const int channels = from.columns();
    const int images = from.rows() / convolution.input_cells;
    patches_.resize(images * convolution.cells, Graph::Convolutions::taps * channels);
    for (int image = 0, row = 0; image < images; ++image) {
      for (auto tap = convolution.taps.begin(); tap != convolution.taps.end(); ++row) {
        // Whole lines are copied, since that is quickest. The next tap, or the next row, overwrites the excess.
        float* patch = patches_.start(row);
        for (const auto end = tap + Graph::Convolutions::taps; tap != end; ++tap, patch += channels) {
          const float* cell = *tap < 0 ? nullptr : from.start(image * convolution.input_cells + *tap);
          for (int i = 0; i < channels; i += Matrix::line)
            std::memcpy(patch + i, cell == nullptr ? zeros.data() : cell + i, sizeof zeros);
        }
        std::memcpy(patch, zeros.data(), sizeof zeros);  // the padding
      }
    }
    linear(kernels_, *convolution.layer, patches_, to);
  }

  const Kernels& kernels_;
  Field field_;
  std::vector<int> inputs_;  ///< [cells, channels]
  std::vector<Convolution> stem_;
  std::vector<std::pair<Convolution, Convolution>> blocks_;
  const Matrix* output_;
  Matrix map_;
  Matrix inner_;
  Matrix change_;
  Matrix patches_;
  Matrix flat_;  ///< [observations, cells × channels]
};

}  // namespace

std::unique_ptr<FieldPass> convolution_pass(const Kernels& kernels, const Parameters& parameters, std::size_t field) {
  return std::make_unique<ConvolutionPass>(kernels, parameters, field);
}

}  // namespace palestra::native
