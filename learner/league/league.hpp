#pragma once

#include <optional>

#include "engine/json.hpp"
#include "engine/random.hpp"
#include "learner/league/ratings.hpp"

namespace palestra {

/// A policy in the pool: a snapshot of the run's averaged weights, or an exploiter of one.
struct Member {
  std::int64_t version = 0;    ///< When it joined. No two members share one.
  std::int64_t decisions = 0;  ///< That the run's policy had been trained on by then.
  bool exploiter = false;
  bool rated = false;  ///< It has played its rating matches.

  std::string name() const;
  /// Whether a member could be called this.
  static bool could_be_named(std::string_view name);

  bool operator==(const Member&) const = default;
};

/// All that a checkpoint keeps of a run's league.
struct League {
  std::vector<Member> members;          ///< Oldest first.
  std::vector<std::int64_t> residents;  ///< The members that workers hold, once for each share of the matches.
  std::vector<std::string> outsiders;   ///< Players from outside the run: those now listed, and then earlier ones.
  Payoffs payoffs;
  std::optional<std::int64_t> chosen;  ///< A snapshot that has replaced the latest weights as the run's policy.
  bool concluded = false;              ///< League play has judged the latest weights.
  Random random;

  /// The first outsider that has played, if any has.
  std::string anchor() const;
  Ratings ratings() const { return {payoffs, anchor()}; }
  /// Each gives null if there is none.
  const Member* find(std::int64_t version) const;
  const Member* newest(bool exploiter) const;
  /// The rated snapshots, the strongest first.
  std::vector<Member> ranking(const Ratings& ratings) const;
  /// The first of those, or null.
  const Member* strongest(const Ratings& ratings) const;

  /// Takes the member out, with its results.
  void expel(std::int64_t version);

  Json to_json() const;
  static League from_json(const Json& json);

  bool operator==(const League&) const = default;
};

}  // namespace palestra
