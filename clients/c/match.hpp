#pragma once

#include <memory>

#include "engine/ruleset.hpp"

namespace palestra::c {

/// A match that the caller deals and the engine referees. It is for one thread at a time. Bad input throws `Refusal`,
/// and changes nothing.
class Match {
 public:
  /// `rules` is an object of options, or null for the defaults.
  Match(std::string_view game, const Json& rules, std::uint64_t seed);

  Json status() const;
  /// What the seat may know, as a hosted table shows it.
  Json show(Seat seat) const;
  void play(Seat seat, std::string_view move);
  Record record() const { return match_->record(); }

 private:
  void expect_seat(Seat seat) const;

  std::shared_ptr<const Ruleset> ruleset_;
  std::unique_ptr<HostedMatch> match_;  ///< Points into `ruleset_`.
};

}  // namespace palestra::c
