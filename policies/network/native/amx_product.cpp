#include "policies/network/native/amx_product.hpp"

#include <ATen/native/CPUBlas.h>

#include "policies/network/native/bf16_product.hpp"
#include "policies/network/native/layers.hpp"

namespace palestra::native::amx {
namespace {

// A kernel is compiled for each shape, so a batch goes in parts of few sizes.
constexpr int most_rows = 128;
constexpr int rounded_up(int count, int unit) { return (count + unit - 1) / unit * unit; }

/// Both factors are pairs. It works on whole bands of rows, and leaves the tiles configured for the next call.
void add_pairs(const Matrix& left, const Matrix& right, Strided<float> sums) {
  const auto halves = [](const Matrix& pairs) { return reinterpret_cast<const at::BFloat16*>(pairs.start(0)); };
  constexpr bool adds = true;
  at::native::cpublas::brgemm(rounded_up(left.rows(), Matrix::band), right.width(), std::int64_t{2} * left.columns(),
                              2 * left.stride(), right.stride(), sums.stride, adds, halves(left), halves(right),
                              sums.first);
}

}  // namespace

bool is_present() { return at::native::cpublas::could_pack(at::kBFloat16); }

void product(const Matrix& left, const Matrix& weight, const Fused& fused, Matrix& out) {
  thread_local Matrix pairs;
  fused.prepare(left, weight, out);
  if (!fused.adds && fused.bias == nullptr) out.clear();
  for (int row = 0; fused.bias != nullptr && row < out.rows(); ++row) copy_row(*fused.bias, 0, out, row);
  for (int top = 0; top < left.rows(); top += most_rows) {
    bf16::pair_columns(left, top, std::min(most_rows, left.rows() - top), pairs);
    add_pairs(pairs, weight, {out.start(top), out.stride()});
  }
  if (fused.relu) relu(out);
  if (fused.gate != nullptr) relu_backward(*fused.gate, out);
}

void add_transposed_product(const Matrix& left, const Matrix& right, Matrix& sums) {
  thread_local Matrix pairs;
  thread_local Matrix transposed;
  for (int top = 0; top < left.rows(); top += most_rows) {
    const int rows = rounded_up(std::min(most_rows, left.rows() - top), 2 * Matrix::line);
    bf16::pair_rows(left, top, rows, pairs);
    transposed.resize(pairs.columns(), pairs.rows());
    transpose({pairs.start(0), pairs.stride()}, pairs.rows(), pairs.columns(),
              {transposed.start(0), transposed.stride()});
    bf16::pair_rows(right, top, rows, pairs);
    add_pairs(transposed, pairs, {sums.start(0), sums.stride()});
  }
}

}  // namespace palestra::native::amx
