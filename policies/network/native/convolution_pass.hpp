#pragma once

#include "policies/network/native/field_pass.hpp"

namespace palestra::native {

/// Convolutions as matrix products. A map has a row for each cell of each observation, and a column for each channel.
/// `tokens` has a row for each observation: its last map's cells, end to end.
class ConvolutionPass final : public FieldPass {
 public:
  /// For a field of the parameters' graph. They must outlive it.
  ConvolutionPass(const Parameters& parameters, std::size_t index);

  void forward(const BatchView& rows, const Matrix& reals, Matrix& sums) override;
  std::pair<int, int> place_of(int row, int cell) const override { return {row, cell * maps_.back().columns()}; }
  /// It works the maps out again, since only a few observations' fit the cache.
  void backward(const BatchView& rows, const Matrix& reals, const Matrix& grad_sums, Parameters& gradients);

 private:
  using Stage = Graph::Convolutions::Stage;

  struct Convolution {
    const Parameters::Layer* layer;
    int input_cells;
    int cells;
    bool ends_block;        ///< The block's input is added to its output.
    std::vector<int> taps;  ///< [cells, 3, 3]: the input's cell, or -1 beyond its edge.
  };

  void add_convolution(const std::string& name, Stage from, Stage to, bool ends_block = false);
  /// Observations whose maps are made together.
  int together() const;
  /// Fills the maps, for those from that row on.
  void encode(const BatchView& rows, const Matrix& reals, int first);
  void cut_patches(const Convolution& convolution, const Matrix& map);
  void add_patches(const Convolution& convolution, Matrix& grad_map) const;
  void maps_backward(Parameters& gradients);

  const Parameters& parameters_;
  Field field_;
  std::vector<int> inputs_;  ///< [cells, channels]
  std::vector<Convolution> convolutions_;
  const Parameters::Layer* output_;
  std::vector<Matrix> maps_;  ///< The image, and then each convolution's.
  std::vector<Matrix> grad_maps_;
  Matrix patches_;
};

}  // namespace palestra::native
