// How `profesional`'s own forecasts have turned out.
#pragma once

#include "policies/bots/mus/deeds.hpp"

namespace palestra::mus {

struct SelfCritique {
  /// The forecasts in one tenth of the range from 0 to 1.
  struct Bucket {
    double trials = 0;
    double expected = 0;  ///< Their sum.
    double wins = 0;

    bool operator==(const Bucket&) const = default;
  };
  static constexpr int buckets_each = 10;

  ByLance<std::array<Bucket, buckets_each>> buckets{};
  // Wrong with hindsight. They are only reported.
  std::int64_t losing_bets = 0;
  std::int64_t losing_acceptances = 0;
  std::int64_t winning_refusals = 0;

  /// `forecast` is the uncorrected chance of winning that one of its own deeds rested on.
  void add(double forecast, const Deed& deed) {
    Bucket& bucket = buckets[deed.lance][bucket_of(forecast)];
    bucket = {bucket.trials + 1, bucket.expected + forecast, bucket.wins + (deed.best_cards ? 1 : 0)};
    if (is_bet(deed.act) && !deed.best_cards) ++losing_bets;
    if (deed.act == Act::quiero && !deed.best_cards) ++losing_acceptances;
    if (deed.act == Act::no_quiero && deed.best_cards) ++winning_refusals;
  }

  /// Adds the mean error of the forecasts like it. A few of those prove little, so the mean counts some with no error.
  double corrected(double forecast, Lance lance) const {
    constexpr double faultless_trials = 30;
    const Bucket& bucket = buckets[lance][bucket_of(forecast)];
    return std::clamp(forecast + (bucket.wins - bucket.expected) / (bucket.trials + faultless_trials), 0.0, 1.0);
  }

  bool operator==(const SelfCritique&) const = default;

 private:
  static int bucket_of(double forecast) {
    return std::min(buckets_each - 1, static_cast<int>(forecast * buckets_each));
  }
};

}  // namespace palestra::mus
