#pragma once

#include "learner/data/experience_queue.hpp"

namespace palestra {

/// Calls `take` with each sample's index. The rows of a batch lie all over memory, so it asks for each some way ahead.
void for_each_prefetched(std::span<const Sample> samples, const auto& take) {
  constexpr std::size_t ahead = 8;
  const auto fetch = [](const auto items) {
    constexpr std::size_t cache_line = 64;
    const auto bytes = std::as_bytes(items);
    for (std::size_t i = 0; i < bytes.size(); i += cache_line) __builtin_prefetch(&bytes[i]);
    if (!bytes.empty()) __builtin_prefetch(&bytes.back());
  };
  const auto fetch_numbers = [](const Parcel& parcel, std::uint32_t row) {
    if (!parcel.places.empty()) __builtin_prefetch(&parcel.places[row]);
    __builtin_prefetch(&parcel.log_probabilities[row]);
    __builtin_prefetch(&parcel.values[row]);
  };
  const auto fetch_decision = [&](const BatchView& decisions, std::size_t place) {
    fetch(decisions.dense[place]);
    fetch(decisions.choice_masks[place]);
    fetch(decisions.hidden[place]);
    __builtin_prefetch(&decisions.actions[place]);
    if (!decisions.sparse.items.empty()) fetch(decisions.sparse[place]);
    if (!decisions.target_masks.items.empty()) fetch(decisions.target_masks[place]);
  };
  for (std::size_t i = 0; i < samples.size() + 2 * ahead; ++i) {
    if (i < samples.size()) fetch_numbers(*samples[i].parcel, samples[i].row);
    if (i >= ahead && i - ahead < samples.size()) {
      const Sample& sample = samples[i - ahead];
      fetch_decision(sample.parcel->decisions, sample.parcel->place(sample.row));
    }
    if (i >= 2 * ahead) take(i - 2 * ahead);
  }
}

}  // namespace palestra
