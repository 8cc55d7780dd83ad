#include "learner/data/experience_queue.hpp"

#include "learner/data/advantages.hpp"
#include "learner/data/sampler_state.hpp"

namespace palestra {

void ExperienceQueue::add(Parcel parcel) {
  // By its turn, whatever stood behind this many batches would be too old. So the oldest makes room.
  const std::int64_t room = std::int64_t{options_.update} * (options_.max_lag + 1);
  for (; totals_.queued > room; segments_.pop_front()) drop(segments_.front());

  const auto kept = with_advantages(std::move(parcel));
  for (std::uint32_t end = 0; const Segment& segment : kept->segments) {
    const std::uint32_t begin = std::exchange(end, end + segment.length);
    if (!segment.bootstrap) enqueue({kept, begin, end, segment.version, segment.from_teacher});
  }
  totals_.results += kept->results;
}

void ExperienceQueue::enqueue(QueuedSegment queued) {
  totals_.received += queued.end - queued.begin;
  totals_.queued += queued.end - queued.begin;
  if (audit_) audit_->note("received", queued.parcel->mark, queued.begin, queued.end);
  segments_.push_back(std::move(queued));
}

std::shared_ptr<const ExperienceQueue::QueuedParcel> ExperienceQueue::with_advantages(Parcel parcel) const {
  auto advantages = estimate_advantages(parcel, options_.gamma, options_.lambda);
  const std::uint64_t mark = audit_ ? Audit::mark_of(parcel) : 0;
  return std::make_shared<const QueuedParcel>(QueuedParcel{std::move(parcel), std::move(advantages), mark});
}

std::optional<TrainBatch> ExperienceQueue::take(std::int64_t version, bool from_teacher, std::int64_t since) {
  if (shortfall() > 0 || usable(version, from_teacher, since) < options_.update) return std::nullopt;
  return cut(options_.update, version);
}

std::int64_t ExperienceQueue::usable(std::int64_t version, bool from_teacher, std::int64_t since) {
  std::erase_if(segments_, [&](const QueuedSegment& queued) {
    if (queued.version >= std::max(since, version - options_.max_lag) && queued.from_teacher == from_teacher)
      return false;
    drop(queued);
    return true;
  });
  return totals_.queued;
}

TrainBatch ExperienceQueue::cut(std::int64_t size, std::int64_t version) {
  TrainBatch batch;
  batch.samples.reserve(size);
  std::int64_t total_lag = 0;
  while (std::ssize(batch.samples) < size) {
    QueuedSegment& queued = segments_.front();
    const QueuedParcel& parcel = *queued.parcel;
    if (batch.parcels.empty() || batch.parcels.back().get() != &parcel) batch.parcels.push_back(queued.parcel);
    const auto rows = std::min<std::uint32_t>(queued.end - queued.begin, size - batch.samples.size());
    if (audit_) audit_->note("trained", parcel.mark, queued.begin, queued.begin + rows);
    for (const std::uint32_t end = queued.begin + rows; queued.begin < end; ++queued.begin) {
      batch.samples.push_back({&parcel, queued.begin, parcel.advantages[queued.begin]});
    }
    total_lag += (version - queued.version) * rows;
    if (queued.begin == queued.end) segments_.pop_front();
  }
  totals_.queued -= size;
  batch.lag = static_cast<double>(total_lag) / static_cast<double>(std::max<std::int64_t>(1, size));
  batch.queue = totals_;
  if (audit_) audit_->flush();
  return batch;
}

Json ExperienceQueue::state(const Encoding& encoding) const {
  Json parcels = Json::array();
  for (const QueuedParcel* last = nullptr; const auto& [parcel, begin, end, version, from_teacher] : segments_) {
    if (std::exchange(last, parcel.get()) != parcel.get()) parcels.push_back(sampler_state::write(*parcel, encoding));
    parcels.back()["queued"].push_back({begin, end, version, from_teacher});
  }
  return parcels;
}

void ExperienceQueue::restore(const Json& state, const PlayConfig& config) {
  std::deque<QueuedSegment> queue;
  for (const Json& written : state) {
    Parcel saved = sampler_state::read(written, config.encoding);
    saved.results.stats.resize(config.ruleset->stat_names.size());
    saved.check(*config.ruleset, config.encoding);
    const auto parcel = with_advantages(std::move(saved));
    for (const Json& row : written.at("queued")) {
      queue.push_back({parcel, row.at(0), row.at(1), row.at(2), row.at(3)});
      expect(queue.back().begin < queue.back().end && queue.back().end <= parcel->size(), "a segment is invalid");
    }
  }
  for (QueuedSegment& queued : queue) enqueue(std::move(queued));
}

void ExperienceQueue::close() {
  for (; !segments_.empty(); segments_.pop_front()) drop(segments_.front());
  if (audit_) audit_->close();
}

void ExperienceQueue::drop(const QueuedSegment& queued) {
  totals_.dropped += queued.end - queued.begin;
  totals_.queued -= queued.end - queued.begin;
  if (audit_) audit_->note("dropped", queued.parcel->mark, queued.begin, queued.end);
}

}  // namespace palestra
