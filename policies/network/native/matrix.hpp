#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace palestra::native {

/// Rows of floats, laid out for vector code. Each row starts on a cache line, and is padded with zeros to whole lines.
class Matrix {
 public:
  static constexpr int line = 16;  ///< Floats in a cache line, and in the widest vector.
  static constexpr int band = 16;  ///< The most rows that a product works on together. There is room for a last band.

  Matrix() = default;
  Matrix(int rows, int columns) { resize(rows, columns); }

  /// Keeps its memory. Whoever fills it afterwards must write the padding too.
  void resize(int rows, int columns) {
    rows_ = rows;
    columns_ = columns;
    // With an odd number of lines from row to row, a column spreads over all the sets of the cache.
    stride_ = static_cast<std::ptrdiff_t>((width() / line) | 1) * line;
    lines_.resize(std::max<std::size_t>(lines_.size(), (rows + band) * stride_ / line));
  }
  void zeros(int rows, int columns) {
    resize(rows, columns);
    clear();
  }
  void clear() { std::fill_n(start(0), rows_ * stride_, 0.0F); }

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  int width() const { return (columns_ + line - 1) / line * line; }  ///< With the padding.
  std::ptrdiff_t stride() const { return stride_; }

  float* start(int row) { return reinterpret_cast<float*>(lines_.data()) + row * stride_; }
  const float* start(int row) const { return reinterpret_cast<const float*>(lines_.data()) + row * stride_; }
  std::span<float> operator[](int row) { return {start(row), static_cast<std::size_t>(columns_)}; }
  std::span<const float> operator[](int row) const { return {start(row), static_cast<std::size_t>(columns_)}; }

 private:
  struct alignas(line * sizeof(float)) Line : std::array<float, line> {};

  int rows_ = 0;
  int columns_ = 0;
  std::ptrdiff_t stride_ = 0;
  std::vector<Line> lines_;
};

/// Adds as much of `more` as fits.
inline void add(std::span<const float> more, std::span<float> sums) {
  const std::size_t fitting = std::min(sums.size(), more.size());
  for (std::size_t i = 0; i < fitting; ++i) sums[i] += more[i];
}

/// Copies a row, with its padding, between matrices of one width.
inline void copy_row(const Matrix& from, int row, Matrix& to, int its_row) {
  std::copy_n(from.start(row), from.width(), to.start(its_row));
}

/// Rows of floats in any array.
template <class Float>
struct Strided {
  Float* first;
  std::ptrdiff_t stride;

  Float* operator[](std::ptrdiff_t row) const { return first + row * stride; }
};

}  // namespace palestra::native
