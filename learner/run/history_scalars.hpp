#pragma once

#include "learner/run/history_reader.hpp"
#include "learner/run/tensorboard/event_file.hpp"

namespace palestra {

/// A line of history as named figures at one step, which is how TensorBoard and the reports take it. docs/metrics.md
/// lists the names.
struct HistoryScalars {
  EventFile::Scalars values;
  std::int64_t step;

  static HistoryScalars of(const HistoryLine& line);
};

}  // namespace palestra
