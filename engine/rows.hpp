#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace palestra {

/// Rows of one width, end to end. `clear` keeps the memory, so refilling allocates nothing.
template <class T>
struct Grid {
  std::size_t width = 0;
  std::vector<T> items;

  std::span<const T> operator[](std::size_t row) const { return {items.data() + row * width, width}; }

  /// A new row of zeros.
  std::span<T> add_row() {
    items.resize(items.size() + width);
    return std::span(items).last(width);
  }
  void add_row(std::span<const T> row) { items.insert(items.end(), row.begin(), row.end()); }
  void clear() { items.clear(); }
  bool operator==(const Grid&) const = default;
};

/// Rows of any length, end to end.
template <class T>
struct Ragged {
  std::vector<T> items;
  std::vector<std::uint32_t> ends;  ///< [rows]: where each row stops in `items`.

  std::size_t start(std::size_t row) const { return row == 0 ? 0 : ends[row - 1]; }
  std::span<const T> operator[](std::size_t row) const { return {items.data() + start(row), ends[row] - start(row)}; }

  /// Makes a row of the items added since the last one.
  void end_row() { ends.push_back(static_cast<std::uint32_t>(items.size())); }
  void add_row(std::span<const T> row) {
    items.insert(items.end(), row.begin(), row.end());
    end_row();
  }
  void clear() {
    items.clear();
    ends.clear();
  }
  bool operator==(const Ragged&) const = default;
};

}  // namespace palestra
