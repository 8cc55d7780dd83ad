#pragma once

#include <map>
#include <string>

#include "actors/wire/protocol.hpp"

namespace palestra::wire {

/// Decides which worker processes may send a parcel. Credit goes out in turn, and only for what the next batch still
/// lacks, so neither the learner's queue nor the age of what is in it grows with the number of workers.
class CreditLedger {
 public:
  /// One parcel in the making and one more, so that a worker never waits for a round trip.
  static constexpr int credit_per_worker = 2;
  /// Credit unused for this long is no longer counted on, so a slow or frozen process holds nobody up.
  static constexpr std::chrono::milliseconds patience{1000};

  void open(const std::string& process, int workers) { accounts_[process] = {.limit = workers * credit_per_worker}; }
  void close(const std::string& process) { accounts_.erase(process); }

  /// Uses one credit up. False if the process has none.
  bool spend(const std::string& process, Clock::time_point now);

  /// New credit, by process, toward `parcels_wanted` more parcels.
  std::map<std::string, int> grant(std::int64_t parcels_wanted, Clock::time_point now);

 private:
  struct Account {
    int limit = 0;
    int held = 0;
    Clock::time_point due;  ///< When its next parcel is expected by.
  };

  std::map<std::string, Account> accounts_;
  std::string last_served_;
};

}  // namespace palestra::wire
