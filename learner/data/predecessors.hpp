#pragma once

#include "learner/data/parcel.hpp"

namespace palestra {

/// Which row of a minibatch a recurrent state flows from, into each row.
class Predecessors {
 public:
  void clear() {
    added_.clear();
    previous_.clear();
  }

  /// The minibatch's next row is this one of the parcel's.
  void add(const Parcel& parcel, std::uint32_t row) {
    if (parcel.links.empty()) return;
    const std::uint32_t link = parcel.links[row];
    const std::size_t last = added_.size() - link;
    const bool is_here = link > 0 && link <= added_.size() && added_[last] == std::pair(&parcel, row - link);
    if (is_here) added_[last] = {};  // it has one successor, whatever the parcel says
    previous_.push_back(is_here ? static_cast<int>(last) : -1);
    added_.emplace_back(&parcel, row);
  }

  /// -1 for a row that starts from its stored state. Empty if the rows have none.
  std::span<const int> rows() const { return previous_; }

 private:
  std::vector<std::pair<const Parcel*, std::uint32_t>> added_;
  std::vector<int> previous_;
};

}  // namespace palestra
