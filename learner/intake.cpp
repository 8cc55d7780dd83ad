#include "learner/intake.hpp"

#include "learner/advantages.hpp"

namespace palestra {

void Intake::add(Experience parcel) {
  auto advantages = estimate_advantages(parcel, options_.gamma, options_.lambda);
  const auto kept = std::make_shared<const Parcel>(Parcel{std::move(parcel), std::move(advantages)});
  std::uint32_t row = 0;
  for (const Segment& segment : kept->segments) {
    queue_.push_back({kept, row, row + segment.length, segment.version, segment.taught});
    row += segment.length;
  }
  totals_.received += row;
  totals_.queued += row;
  totals_.results += kept->results;
}

std::optional<Batch> Intake::take(std::int64_t version, bool taught) {
  if (shortfall() > 0) return std::nullopt;
  std::erase_if(queue_, [&](const Stretch& stretch) {
    if (version - stretch.version <= options_.max_lag && stretch.taught == taught) return false;
    totals_.dropped += stretch.end - stretch.begin;
    totals_.queued -= stretch.end - stretch.begin;
    return true;
  });
  if (shortfall() > 0) return std::nullopt;

  Batch batch{.taught = taught};
  batch.samples.reserve(options_.update);
  std::int64_t total_lag = 0;
  while (std::ssize(batch.samples) < options_.update) {
    Stretch& stretch = queue_.front();
    if (batch.parcels.empty() || batch.parcels.back() != stretch.parcel) batch.parcels.push_back(stretch.parcel);
    batch.samples.push_back({stretch.parcel.get(), stretch.begin, stretch.parcel->advantages[stretch.begin]});
    total_lag += version - stretch.version;
    if (++stretch.begin == stretch.end) queue_.pop_front();
  }
  totals_.queued -= options_.update;
  batch.lag = static_cast<double>(total_lag) / options_.update;
  batch.intake = totals_;
  return batch;
}

}  // namespace palestra
