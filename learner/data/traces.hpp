#pragma once

#include "learner/data/experience_queue.hpp"
#include "learner/data/predecessors.hpp"

namespace palestra {

/// Samples in the order of play, gathered for an action-value critic. Refilling it allocates nothing.
///
/// Each run of consecutive samples is followed by the row that its trace ends on, unless its match has ended. Such a
/// row is not trained on.
struct Traces {
  /// Runs are also cut after each so many samples, so that these can go forward and back by themselves.
  static constexpr std::size_t tile = 128;

  explicit Traces(const Encoding& encoding);

  void gather(std::span<const Sample> samples, double gamma, double lambda);
  int size() const { return static_cast<int>(decisions.size()); }

  Batch decisions;
  /// The critic's inputs: a row for each decision, and then one for each deal that opens, with only the standing.
  Batch states;
  Predecessors predecessors;
  // For each decision:
  std::vector<float> log_probabilities;
  std::vector<float> trained;      ///< 1, or 0 for a row that only ends a trace.
  std::vector<float> importances;  ///< 0 for such a row.
  std::vector<float> rewards;
  std::vector<float> discounts;  ///< Of the next row's value. Negative if the other team's, and 0 if there is none.
  std::vector<float> lambdas;    ///< 1 if the next row's move was made at the same time, and so before any result.
  std::vector<std::int64_t> deal_rows;  ///< The row of `states` for the deal that it opens, or else 0.

 private:
  void add(const Parcel& parcel, std::uint32_t row, bool is_trained);

  std::size_t standing_;
};

}  // namespace palestra
