#pragma once

#include "engine/encoding.hpp"
#include "engine/rows.hpp"

namespace palestra {

/// What seats saw, could do and did, one row a decision. The columns fill in the order that they stand here.
struct Decisions {
  Decisions() = default;
  explicit Decisions(const Encoding& encoding);

  Grid<std::uint8_t> dense;
  Ragged<Feature> sparse;
  Grid<std::uint8_t> choice_masks;  ///< 1 where legal.
  Grid<std::uint8_t> hidden;        ///< For a critic alone; of no width unless the encoding is revealed.
  std::vector<Action> actions;
  Ragged<std::uint8_t> target_masks;  ///< For the choice made; an empty row where it takes no target.

  std::size_t size() const { return sparse.ends.size(); }
  void add_row(const Decisions& from, std::size_t row);
  void clear();

  /// For rows from outside the process: throws unless every shape, index and mask fits, and every action is legal.
  void check(const Encoding& encoding) const;

  bool operator==(const Decisions&) const = default;
};

}  // namespace palestra
