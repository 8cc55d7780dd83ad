#include "policies/network/native/layers.hpp"

#include <cmath>

#define HWY_TARGET_INCLUDE "policies/network/native/layers.cpp"
#include <hwy/foreach_target.h>

#include "policies/network/native/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {
namespace {

void widen(std::span<const std::uint8_t> bytes, int columns, Matrix& out) {
  constexpr hn::Rebind<std::uint8_t, decltype(floats)> narrow;
  constexpr hn::RebindToSigned<decltype(floats)> integers;
  const int width = out.width();
  for (int row = 0; row < out.rows(); ++row) {
    const auto rest = bytes.subspan(static_cast<std::size_t>(row) * columns);
    float* to = out.start(row);
    // Whole vectors reach into the next row, which the last rows lack.
    if (std::ssize(rest) < width) {
      for (int i = 0; i < width; ++i) to[i] = i < columns ? static_cast<float>(rest[i]) : 0;
      continue;
    }
    for (int i = 0; i < width; i += lanes) {
      const Vector values = hn::ConvertTo(floats, hn::PromoteTo(integers, hn::LoadU(narrow, rest.data() + i)));
      store(i + lanes <= columns ? values : unpadded(values, columns - i), to + i);
    }
  }
}

void transpose(Strided<const float> from, int rows, int columns, Strided<float> to) {
  constexpr hn::FixedTag<float, 4> four;
  const auto one_by_one = [&](int top, int bottom, int first) {
    for (int row = top; row < bottom; ++row) {
      for (int column = first; column < columns; ++column) to[column][row] = from[row][column];
    }
  };
  // A line of rows at a time, so that neither side is fetched twice.
  for (int top = 0; top < rows; top += Matrix::line) {
    const int bottom = std::min(top + Matrix::line, rows / 4 * 4);
    for (int column = 0; column + 4 <= columns; column += 4) {
      for (int row = top; row < bottom; row += 4) {
        const auto at = [&](int down) HWY_ATTR { return hn::LoadU(four, from[row + down] + column); };
        const std::array pairs = {hn::InterleaveLower(four, at(0), at(2)), hn::InterleaveLower(four, at(1), at(3)),
                                  hn::InterleaveUpper(four, at(0), at(2)), hn::InterleaveUpper(four, at(1), at(3))};
        for (int i = 0; i < 4; i += 2) {
          hn::StoreU(hn::InterleaveLower(four, pairs[i], pairs[i + 1]), four, to[column + i] + row);
          hn::StoreU(hn::InterleaveUpper(four, pairs[i], pairs[i + 1]), four, to[column + i + 1] + row);
        }
      }
    }
    one_by_one(top, bottom, columns / 4 * 4);
  }
  one_by_one(rows / 4 * 4, rows, 0);
}

void add_rows(const Matrix& rows, Matrix& sum) {
  constexpr int together = 4;
  const int width = sum.width();
  const int count = rows.rows();
  const Strided<const float> from{rows.start(0), rows.stride()};
  float* to = sum.start(0);
  int row = 0;
  for (; row + together <= count; row += together) {
    for (int i = 0; i < width; i += lanes) {
      Vector some = load(from[row] + i);
      for (int down = 1; down < together; ++down) some += load(from[row + down] + i);
      store(some + load(to + i), to + i);
    }
  }
  for (; row < count; ++row) {
    for (int i = 0; i < width; i += lanes) store(load(from[row] + i) + load(to + i), to + i);
  }
}

void relu(Matrix& values) {
  const int width = values.width();
  for (int row = 0; row < values.rows(); ++row) {
    float* value = values.start(row);
    for (int i = 0; i < width; i += lanes) store(rectified(load(value + i)), value + i);
  }
}

void relu_backward(const Matrix& outputs, Matrix& gradients) {
  const int width = gradients.width();
  for (int row = 0; row < gradients.rows(); ++row) {
    const float* output = outputs.start(row);
    float* gradient = gradients.start(row);
    for (int i = 0; i < width; i += lanes)
      store(hn::IfThenElseZero(load(output + i) > all(0), load(gradient + i)), gradient + i);
  }
}

/// Both passes of a norm first sum along this many rows, and then write them. Each row's sums end in a long chain of
/// steps, and so the processor overlaps those chains.
constexpr int rows_together = 16;

void layer_norm(const Matrix& inputs, const Matrix& gain, const Matrix& bias, bool relu, Moments& moments,
                Matrix& outputs) {
  const int width = inputs.width();
  const int columns = inputs.columns();
  const float share = 1.0F / static_cast<float>(columns);
  const float* gains = gain.start(0);
  const float* biases = bias.start(0);
  for (int top = 0; top < inputs.rows(); top += rows_together) {
    const int bottom = std::min(top + rows_together, inputs.rows());
    for (int row = top; row < bottom; ++row) {
      const float* input = inputs.start(row);
      Vector sum = all(0);
      Vector squares = all(0);
      // Taken about the first value, the squares keep their digits however large the mean is.
      for (int i = 0; i < columns; i += lanes) {
        const Vector offset = load(input + i) - all(input[0]);
        const Vector counted = i + lanes <= columns ? offset : unpadded(offset, columns - i);
        sum += counted;
        squares = hn::MulAdd(counted, counted, squares);
      }
      const float shift = total(sum) * share;
      moments.means[row] = input[0] + shift;
      moments.scales[row] = 1 / std::sqrt(std::abs(total(squares) * share - shift * shift) + norm_epsilon);
    }
    for (int row = top; row < bottom; ++row) {
      const float* input = inputs.start(row);
      float* output = outputs.start(row);
      const Vector mean = all(moments.means[row]);
      const Vector scale = all(moments.scales[row]);
      for (int i = 0; i < width; i += lanes) {
        const Vector value = hn::MulAdd((load(input + i) - mean) * scale, load(gains + i), load(biases + i));
        store(relu ? rectified(value) : value, output + i);
      }
    }
  }
}

void layer_norm_backward(const Matrix& inputs, const Moments& moments, const Matrix& gain, Matrix& gradients,
                         Matrix& grad_gain, Matrix& grad_bias) {
  const int width = gradients.width();
  const int columns = gradients.columns();
  const float share = 1.0F / static_cast<float>(columns);
  const float* gains = gain.start(0);
  float* grad_gains = grad_gain.start(0);
  float* grad_biases = grad_bias.start(0);
  for (int top = 0; top < gradients.rows(); top += rows_together) {
    const int bottom = std::min(top + rows_together, gradients.rows());
    // Shifting or stretching a whole row changes nothing, so those two parts of the gradient go.
    std::array<float, rows_together> shifts;
    std::array<float, rows_together> stretches;
    for (int row = top; row < bottom; ++row) {
      const float* gradient = gradients.start(row);
      const float* input = inputs.start(row);
      const Vector mean = all(moments.means[row]);
      Vector sum = all(0);
      Vector along = all(0);
      for (int i = 0; i < width; i += lanes) {
        const Vector gained = load(gradient + i) * load(gains + i);
        sum += gained;
        along = hn::MulAdd(gained, load(input + i) - mean, along);
      }
      shifts[row - top] = total(sum) * share;
      stretches[row - top] = total(along) * share * moments.scales[row];
    }
    for (int row = top; row < bottom; ++row) {
      float* gradient = gradients.start(row);
      const float* input = inputs.start(row);
      const Vector mean = all(moments.means[row]);
      const Vector scale = all(moments.scales[row]);
      const Vector shift = all(shifts[row - top]);
      const Vector stretch = all(stretches[row - top]);
      for (int i = 0; i < width; i += lanes) {
        const Vector given = load(gradient + i);
        const Vector normal = (load(input + i) - mean) * scale;
        store(hn::MulAdd(given, normal, load(grad_gains + i)), grad_gains + i);
        store(given + load(grad_biases + i), grad_biases + i);
        const Vector rest = hn::NegMulAdd(normal, stretch, hn::MulSub(given, load(gains + i), shift)) * scale;
        store(i + lanes <= columns ? rest : unpadded(rest, columns - i), gradient + i);
      }
    }
  }
}

}  // namespace
}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::native {

HWY_EXPORT(widen);
HWY_EXPORT(transpose);
HWY_EXPORT(add_rows);
HWY_EXPORT(relu);
HWY_EXPORT(relu_backward);
HWY_EXPORT(layer_norm);
HWY_EXPORT(layer_norm_backward);

void widen(std::span<const std::uint8_t> bytes, int rows, int columns, Matrix& out) {
  out.resize(rows, columns);
  HWY_DYNAMIC_DISPATCH(widen)(bytes, columns, out);
}

void transpose(Strided<const float> from, int rows, int columns, Strided<float> to) {
  HWY_DYNAMIC_DISPATCH(transpose)(from, rows, columns, to);
}

void add_rows(const Matrix& rows, Matrix& sum) { HWY_DYNAMIC_DISPATCH(add_rows)(rows, sum); }

void relu(Matrix& values) { HWY_DYNAMIC_DISPATCH(relu)(values); }

void relu_backward(const Matrix& outputs, Matrix& gradients) {
  HWY_DYNAMIC_DISPATCH(relu_backward)(outputs, gradients);
}

void layer_norm(const Matrix& inputs, const Matrix& gain, const Matrix& bias, bool relu, Moments& moments,
                Matrix& outputs) {
  outputs.resize(inputs.rows(), inputs.columns());
  moments.means.resize(inputs.rows());
  moments.scales.resize(inputs.rows());
  HWY_DYNAMIC_DISPATCH(layer_norm)(inputs, gain, bias, relu, moments, outputs);
}

void layer_norm_backward(const Matrix& inputs, const Moments& moments, const Matrix& gain, Matrix& gradients,
                         Matrix& grad_gain, Matrix& grad_bias) {
  HWY_DYNAMIC_DISPATCH(layer_norm_backward)(inputs, moments, gain, gradients, grad_gain, grad_bias);
}

}  // namespace palestra::native
#endif
