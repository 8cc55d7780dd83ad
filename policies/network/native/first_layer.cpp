#include "policies/network/native/first_layer.hpp"

#define HWY_TARGET_INCLUDE "policies/network/native/first_layer.cpp"
#include <hwy/foreach_target.h>

#include "policies/network/native/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {
namespace {

constexpr float per_unit = 1.0F / full_scale;

// Each format of rows adds a multiple of two vectors' worth of columns to their sums. In a narrow row those lie in the
// halves of one vector's lanes, and a factor with a zero beside it picks out either.

struct FloatRows {
  using Sum = Vector;
  static constexpr std::size_t most_terms = SIZE_MAX / 2;

  static HWY_INLINE Sum zero() { return all(0); }
  explicit HWY_INLINE FloatRows(float factor) : factor_(all(factor)) {}
  static HWY_INLINE const float* stripe(const Matrix& rows, int column) { return rows.start(0) + column; }
  HWY_INLINE void add(const float* row, int vector, Sum* sums) const {
    for (const int i : {vector, vector + 1}) sums[i] = hn::MulAdd(factor_, load(row + i * lanes), sums[i]);
  }
  static HWY_INLINE Vector value(Sum sum, const Matrix& /*rows*/, std::ptrdiff_t /*column*/) { return sum; }

 private:
  Vector factor_;
};

template <class Pairs>
struct NarrowRows {
  using Sum = decltype(Pairs::zero());
  static constexpr bool is_whole = std::is_same_v<Pairs, Int16Pairs>;
  /// So that a sum of integers cannot overflow.
  static constexpr std::size_t most_terms = 256;

  static HWY_INLINE Sum zero() { return Pairs::zero(); }
  /// From a pair whose high half is the factor. As a float, a whole number that fits a byte is such a pair of bf16.
  explicit HWY_INLINE NarrowRows(float pair)
      : for_high_(all(pair)), for_low_(hn::BitCast(floats, hn::ShiftRight<16>(hn::BitCast(words, for_high_)))) {}
  static HWY_INLINE const float* stripe(const Matrix& rows, int column) { return rows.start(0) + column / 2; }
  HWY_INLINE void add(const float* row, int vector, Sum* sums) const {
    const Vector both = load(row + vector / 2 * lanes);
    sums[vector] = Pairs::multiply_add(for_low_, both, sums[vector]);
    sums[vector + 1] = Pairs::multiply_add(for_high_, both, sums[vector + 1]);
  }
  static HWY_INLINE Vector value(Sum sum, const Matrix& rows, std::ptrdiff_t column) {
    if constexpr (is_whole) {
      return hn::ConvertTo(floats, sum) * load(rows.start(rows.rows()) + column);
    } else {
      return sum;
    }
  }

 private:
  Vector for_high_;
  Vector for_low_;
};

/// `to` may be `from`. `scaled` takes a vector and its column.
template <class Pairs>
void narrow_rows(const Matrix& from, Matrix& to, const auto& scaled) {
  const int width = from.width();
  for (int row = 0; row < from.rows(); ++row) {
    const float* wide = from.start(row);
    float* narrow = to.start(row);
    for (int i = 0; i < width; i += 2 * lanes) {
      const Vector second = i + lanes < width ? scaled(load(wide + i + lanes), i + lanes) : all(0);
      store(Pairs::of_lanes(scaled(load(wide + i), i), second), narrow + i / 2);
    }
  }
}

void pack_table(Matrix& table) {
  const int width = table.width();
  float* scales = table.start(table.rows());
  float* factors = table.start(table.rows() + 1);
  std::fill_n(scales, width, 1e-20F);
  for (int row = 0; row < table.rows(); ++row) {
    const float* wide = table.start(row);
    for (int i = 0; i < width; i += lanes) store(hn::Max(load(scales + i), hn::Abs(load(wide + i))), scales + i);
  }
  for (int i = 0; i < width; i += lanes) {
    store(all(INT16_MAX) / load(scales + i), factors + i);
    store(load(scales + i) / all(INT16_MAX), scales + i);
  }
  narrow_rows<Int16Pairs>(
      table, table, [&](Vector values, std::ptrdiff_t column) HWY_ATTR { return values * load(factors + column); });
}

/// Calls `work` with each stripe's first column and its vectors: as many as fit the registers, and then fewer. The last
/// stripe may reach one vector past the width.
template <int vectors = HWY_REGISTERS / 2>
HWY_INLINE void for_each_stripe(int width, const auto& work, int column = 0) {
  for (; column + (vectors - 1) * lanes <= width; column += vectors * lanes)
    work(column, std::integral_constant<int, vectors>());
  if constexpr (vectors > 2) for_each_stripe<vectors / 2>(width, work, column);
}

template <class Rows, int vectors>
HWY_NOINLINE void sum_stripe(const Terms& terms, const float* factors, const Matrix& table, const Matrix& bias,
                             bool relu, Matrix& outputs, int column) {
  const std::int32_t* indices = terms.indices.data();
  const Strided<const float> weights{Rows::stripe(table, column), table.stride()};
  const bool is_short = column + vectors * lanes > table.width();
  for (int row = 0; row < outputs.rows(); ++row) {
    const float* from = bias.start(0) + column;
    float* out = outputs.start(row) + column;
    std::size_t term = terms.starts[row];
    for (bool is_last = false; !is_last; from = out) {
      const std::size_t end = std::min(terms.starts[row + 1], term + Rows::most_terms);
      is_last = end == terms.starts[row + 1];
      std::array<typename Rows::Sum, vectors> sums;
      HWY_UNROLL(16)
      for (int i = 0; i < vectors; ++i) sums[i] = Rows::zero();
      for (; term < end; ++term) {
        const Rows multiple(factors[term]);
        HWY_UNROLL(8)
        for (int i = 0; i < vectors; i += 2) multiple.add(weights[indices[term]], i, sums.data());
      }
      HWY_UNROLL(16)
      for (int i = 0; i < vectors; ++i) {
        const Vector sum = Rows::value(sums[i], table, column + i * lanes);
        const Vector value = hn::MulAdd(sum, all(per_unit), load(from + i * lanes));
        if (i + 1 < vectors || !is_short) store(relu && is_last ? rectified(value) : value, out + i * lanes);
      }
    }
  }
}

template <class Rows, int vectors>
HWY_NOINLINE void spread_stripe(const TermsByIndex& terms, const Matrix& gradients, Matrix& grad_table, int column) {
  const TermsByIndex::Term* term = terms.sorted.data();
  const float* stripe = Rows::stripe(gradients, column);
  const bool is_short = column + vectors * lanes > grad_table.width();
  for (const int index : terms.used) {
    float* out = grad_table.start(index) + column;
    for (int i = 0; i < vectors * lanes; i += Matrix::line) __builtin_prefetch(out + i);
    std::array<Vector, vectors> sums;
    sums.fill(all(0));
    for (const auto* end = terms.sorted.data() + terms.ends[index]; term != end; ++term) {
      const Rows multiple(term->factor);
      HWY_UNROLL(8)
      for (int i = 0; i < vectors; i += 2) multiple.add(stripe + term->offset, i, sums.data());
    }
    HWY_UNROLL(16)
    for (int i = 0; i < vectors; ++i) {
      if (i + 1 < vectors || !is_short)
        store(hn::MulAdd(sums[i], all(per_unit), load(out + i * lanes)), out + i * lanes);
    }
  }
}

void sum_terms(bool narrow, const Terms& terms, const Matrix& table, const Matrix& bias, bool relu, Matrix& outputs) {
  outputs.resize(static_cast<int>(terms.starts.size()) - 1, table.columns());
  thread_local std::vector<float> pairs;
  pairs.resize(std::max(pairs.size(), terms.starts.back() + lanes));
  for (std::size_t i = 0; narrow && i < terms.starts.back(); i += lanes) {
    const Integers whole = hn::ConvertInRangeTo(integers, hn::LoadU(floats, &terms.factors[i]));
    hn::StoreU(hn::BitCast(floats, hn::ShiftLeft<16>(whole)), floats, &pairs[i]);
  }
  const float* factors = narrow ? pairs.data() : terms.factors.data();
  for_each_stripe(table.width(), [&](int column, auto vectors) HWY_ATTR {
    (narrow ? sum_stripe<NarrowRows<Int16Pairs>, vectors> : sum_stripe<FloatRows, vectors>)(terms, factors, table, bias,
                                                                                            relu, outputs, column);
  });
}

void spread_terms(bool narrow, const Terms& terms, const Matrix& grad_outputs, Matrix& grad_table) {
  thread_local TermsByIndex by_index;
  thread_local Matrix narrowed;
  if (narrow) {
    narrowed.resize(grad_outputs.rows(), grad_outputs.width() / 2);
    narrow_rows<Bf16Pairs>(grad_outputs, narrowed,
                           [](Vector values, std::ptrdiff_t /*column*/) HWY_ATTR { return values; });
  }
  const Matrix& gradients = narrow ? narrowed : grad_outputs;
  by_index.sort(terms, grad_table.rows(), gradients.stride());
  for_each_stripe(grad_table.width(), [&](int column, auto vectors) HWY_ATTR {
    (narrow ? spread_stripe<NarrowRows<Bf16Pairs>, vectors> : spread_stripe<FloatRows, vectors>)(by_index, gradients,
                                                                                                 grad_table, column);
  });
}

}  // namespace
}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::native {

HWY_EXPORT(pack_table);
HWY_EXPORT(sum_terms);
HWY_EXPORT(spread_terms);

void first_layer(const BatchView& rows, const Matrix& table, const Matrix& bias, bool relu, Terms& terms,
                 Matrix& outputs) {
  terms.find(rows, false);
  HWY_DYNAMIC_DISPATCH(sum_terms)(false, terms, table, bias, relu, outputs);
}

void first_layer_backward(const Terms& terms, const Matrix& grad_outputs, Matrix& grad_table) {
  HWY_DYNAMIC_DISPATCH(spread_terms)(false, terms, grad_outputs, grad_table);
}

void narrow::pack_table(Matrix& table) { HWY_DYNAMIC_DISPATCH(pack_table)(table); }

void narrow::first_layer(const BatchView& rows, const Matrix& table, const Matrix& bias, bool relu, Terms& terms,
                         Matrix& outputs) {
  terms.find(rows, true);
  HWY_DYNAMIC_DISPATCH(sum_terms)(true, terms, table, bias, relu, outputs);
}

void narrow::first_layer_backward(const Terms& terms, const Matrix& grad_outputs, Matrix& grad_table) {
  HWY_DYNAMIC_DISPATCH(spread_terms)(true, terms, grad_outputs, grad_table);
}

}  // namespace palestra::native
#endif
