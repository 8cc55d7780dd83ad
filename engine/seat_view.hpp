#pragma once

#include <string>

#include "engine/batch.hpp"
#include "engine/json.hpp"

namespace palestra {

/// The view of a seat that is due to move, with no match behind it, for code that names no game. It must not outlive
/// its `Ruleset`.
class SeatView {
 public:
  virtual ~SeatView() = default;

  /// Adds a row's observation and choice mask.
  virtual void observe(Batch& batch) const = 0;
  /// `mask` arrives zeroed.
  virtual void mask_targets(int choice, std::span<std::uint8_t> mask) const = 0;
  /// Each takes the blunders of engine/guard.hpp out of a mask.
  virtual void guard_choices(const Encoding& encoding, std::span<std::uint8_t> mask) const = 0;
  virtual void guard_targets(std::uint16_t choice, std::span<std::uint8_t> mask) const = 0;
  /// The move that an unmasked action names, as views spell it.
  virtual std::string spell(Action action) const = 0;
  /// Adds to an answer whatever else its caller needs to make the move, such as where to tap.
  virtual void add_to_answer(std::string_view /*move*/, Json& /*answer*/) const {}
  /// Whether matches play a seat's only move without asking its player.
  virtual bool forces_only_moves() const { return false; }
  /// Like `spell`, for a row's action, which may be a vector.
  virtual std::string spell_row(const BatchView& rows, std::size_t row) const { return spell(rows.actions[row]); }
};

}  // namespace palestra
