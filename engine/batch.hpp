#pragma once

#include "engine/encoding.hpp"
#include "engine/rows.hpp"

namespace palestra {

/// A GRU's are from -1 to 1, but for rounding. False for NaN.
inline bool is_recurrent_value(float value) { return value >= -1.001F && value <= 1.001F; }

/// Some rows of a `Batch`, or of a parcel, read where they lie.
struct BatchView {
  GridView<std::uint8_t> dense;
  RaggedView<Feature> sparse;
  GridView<std::uint8_t> choice_masks;
  GridView<std::uint8_t> hidden;
  std::span<const Action> actions;
  RaggedView<std::uint8_t> target_masks;
  GridView<float> reals;
  GridView<std::uint8_t> component_masks;
  GridView<float> components;
  GridView<float> states;

  std::size_t size() const { return sparse.ends.size(); }

  /// For rows from outside the process: throws unless every shape, index and mask fits, and every action is legal.
  void check(const Encoding& encoding) const;
};

/// What seats saw, could do and did, as flat columns with a row for each decision. The environment writes it in place,
/// a column at a time in the order that they stand here, and an executor reads it in place.
struct Batch {
  Batch() = default;
  explicit Batch(const Encoding& encoding);

  Grid<std::uint8_t> dense;
  Ragged<Feature> sparse;
  Grid<std::uint8_t> choice_masks;  ///< 1 where legal.
  Grid<std::uint8_t> hidden;        ///< For a critic alone; see `Encoding::hidden_width`.
  std::vector<Action> actions;
  Ragged<std::uint8_t> target_masks;  ///< For the choice made; an empty row where it takes no target.
  // Of no width except in an outside environment. The first two come with the observation, and the last with the
  // action.
  Grid<float> reals;
  Grid<std::uint8_t> component_masks;
  Grid<float> components;
  Grid<float> states;  ///< A recurrent network's, before each decision. Its player writes these.

  std::size_t size() const { return sparse.ends.size(); }
  /// The rows from `first` on, until the batch next changes. Those before it must be whole.
  BatchView view(std::size_t first = 0) const;

  void add_row(const BatchView& from, std::size_t row);
  /// Makes room for a little more than the other holds.
  void reserve_like(const Batch& other);
  void truncate(std::size_t rows);
  void clear() { truncate(0); }

  bool operator==(const Batch&) const = default;
};

}  // namespace palestra
