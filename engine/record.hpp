#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "config/settings.hpp"
#include "engine/json.hpp"
#include "engine/seats.hpp"

namespace palestra {

struct RecordedMove {
  Seat seat = 0;
  std::string text;  ///< In lower case, as the game spells it.

  /// From and to "SEAT:MOVE".
  static RecordedMove parse(std::string_view written);
  std::string written() const;

  bool operator==(const RecordedMove&) const = default;
};

/// A match, saved as one line of JSON. docs/formats.md describes it.
struct Record {
  static constexpr std::size_t max_line_bytes = std::size_t{1} << 20;

  std::string game;
  config::Settings rules;             ///< Those that differ from the defaults.
  std::uint64_t seed = 0;             ///< Of all that `start` leaves open.
  std::shared_ptr<const Json> start;  ///< A position to start from, in the game's own terms; may be null.
  std::vector<RecordedMove> moves;
  std::optional<std::int64_t> until;  ///< Real-time games: the frame to stop at.
  std::vector<std::string> players;   ///< By seat; only for people to read.

  /// Throws, naming the key or move at fault.
  static Record parse(std::string_view line);
  std::string to_line() const;
};

}  // namespace palestra
