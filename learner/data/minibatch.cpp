#include "learner/data/minibatch.hpp"

namespace palestra {
namespace {

void prefetch(const Sample& sample) {
  constexpr std::size_t cache_line = 64;
  const Parcel& parcel = *sample.parcel;
  const auto dense = parcel.decisions.dense[sample.row];
  for (std::size_t i = 0; i < dense.size() + cache_line; i += cache_line)
    __builtin_prefetch(dense.data() + std::min(i, dense.size()));
  __builtin_prefetch(parcel.decisions.choice_masks[sample.row].data());
  __builtin_prefetch(&parcel.decisions.actions[sample.row]);
  __builtin_prefetch(&parcel.decisions.sparse.ends[sample.row]);
  __builtin_prefetch(&parcel.decisions.target_masks.ends[sample.row]);
  __builtin_prefetch(&parcel.log_probabilities[sample.row]);
  __builtin_prefetch(&parcel.values[sample.row]);
}

}  // namespace

void Minibatch::gather(std::span<const Sample> samples) {
  // The samples are shuffled, so each would otherwise wait for memory.
  constexpr std::size_t ahead = 4;
  decisions.clear();
  log_probabilities.clear();
  advantages.clear();
  returns.clear();
  predecessors.clear();
  for (std::size_t next = ahead; const auto& [parcel, row, advantage] : samples) {
    if (next < samples.size()) prefetch(samples[next++]);
    decisions.add_row(parcel->decisions, row);
    log_probabilities.push_back(parcel->log_probabilities[row]);
    predecessors.add(*parcel, row);
    advantages.push_back(advantage);
    returns.push_back(parcel->values[row] + advantage);
  }
}

}  // namespace palestra
