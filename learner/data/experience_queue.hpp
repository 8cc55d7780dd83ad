#pragma once

#include <deque>

#include "learner/algorithms/collective.hpp"
#include "learner/data/audit.hpp"
#include "learner/options.hpp"

namespace palestra {

/// A decision to train on, left in the parcel that brought it.
struct Sample {
  const Parcel* parcel;
  std::uint32_t row;
  float advantage;
};

/// What has arrived since the process started, in decisions. Each one is batched, dropped or still queued.
struct QueueTotals {
  std::int64_t received = 0;
  std::int64_t dropped = 0;  ///< For lagging too far, or for coming after their teaching or turn has ended.
  std::int64_t queued = 0;
  Results results;
};

/// The decisions of one update.
struct TrainBatch {
  std::vector<std::shared_ptr<const Parcel>> parcels;  ///< Keeps the samples' rows alive.
  std::vector<Sample> samples;
  double lag = 0;  ///< Mean updates between the weights that played and those about to be trained.
  QueueTotals queue;
  Collective* ranks = &Collective::alone();
  std::int64_t elsewhere = 0;  ///< The other ranks' samples.
};

/// Queues parcels, and cuts them into batches of exactly `PpoOptions::update` decisions, oldest first.
class ExperienceQueue {
 public:
  explicit ExperienceQueue(PpoOptions options, Audit* audit = nullptr) : options_(std::move(options)), audit_(audit) {}

  /// The queue is bounded: past `max_lag` + 1 batches, the oldest decisions are dropped.
  void add(Parcel parcel);

  /// Drops what is too old to train the weights of `version`, is from before `since`, or is of the other kind, then
  /// gives a batch if enough is left.
  std::optional<TrainBatch> take(std::int64_t version, bool from_teacher = false, std::int64_t since = 0);
  /// The two halves of that, for ranks that make a batch between them: the decisions left, and then some of them.
  std::int64_t usable(std::int64_t version, bool from_teacher, std::int64_t since);
  TrainBatch cut(std::int64_t size, std::int64_t version);

  /// What is queued, for an empty `ExperienceQueue` to restore. That throws, changing nothing, if it does not fit the
  /// game.
  Json state(const Encoding& encoding) const;
  void restore(const Json& state, const PlayConfig& config);

  /// Drops whatever is still queued.
  void close();

  /// Decisions still wanted for the next batch.
  std::int64_t shortfall() const { return options_.update - totals_.queued; }
  const QueueTotals& totals() const { return totals_; }

 private:
  struct QueuedParcel : Parcel {
    std::vector<float> advantages;
    std::uint64_t mark;  ///< For the audit.
  };
  /// What is left of a segment.
  struct QueuedSegment {
    std::shared_ptr<const QueuedParcel> parcel;
    std::uint32_t begin;
    std::uint32_t end;
    std::int64_t version;
    bool from_teacher;
  };

  std::shared_ptr<const QueuedParcel> with_advantages(Parcel parcel) const;
  void enqueue(QueuedSegment queued);
  void drop(const QueuedSegment& queued);

  PpoOptions options_;
  Audit* audit_;
  std::deque<QueuedSegment> segments_;
  QueueTotals totals_;
};

}  // namespace palestra
