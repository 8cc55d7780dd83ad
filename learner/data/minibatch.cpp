#include "learner/data/minibatch.hpp"

#include "learner/data/prefetch.hpp"

namespace palestra {

void Minibatch::gather(std::span<const Sample> samples) {
  decisions.clear();
  log_probabilities.clear();
  advantages.clear();
  returns.clear();
  predecessors.clear();
  for_each_prefetched(samples, [&](std::size_t index) {
    const auto& [parcel, row, advantage] = samples[index];
    decisions.add_row(parcel->decisions, parcel->place(row));
    log_probabilities.push_back(parcel->log_probabilities[row]);
    predecessors.add(*parcel, row);
    advantages.push_back(advantage);
    returns.push_back(parcel->values[row] + advantage);
  });
}

}  // namespace palestra
