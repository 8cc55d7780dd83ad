#pragma once

#include <vector>

#include "config/reader.hpp"
#include "engine/clash/geometry.hpp"

namespace palestra::clash {

/// Reads the figures of one section of a rule set in the user's units, and returns them in the engine's, rounded to
/// nearest. A figure must be there unless it has a fallback, and a positive one may not round to nothing.
class Figures {
 public:
  Figures(config::Reader section, int frame_rate, double pixels_per_tile)
      : reader(std::move(section)), frame_rate_(frame_rate), pixels_per_tile_(pixels_per_tile) {}

  Figures section(std::string_view name) const { return {reader.section(name), frame_rate_, pixels_per_tile_}; }

  int whole(std::string_view key, config::Range range);
  /// From seconds.
  int frames(std::string_view key, config::Range range, std::optional<double> fallback = {});
  /// From tiles.
  int distance(std::string_view key, config::Range range, std::optional<double> fallback = {});
  /// From pixels a second to units a frame.
  int step(std::string_view key, int longest);
  /// From a flat list of x and y in tiles.
  std::vector<Vec> points(std::string_view key, config::Range range, int most, std::vector<double> fallback = {});

  config::Reader reader;

 private:
  double number(std::string_view key, config::Range range, std::optional<double> fallback = {});

  int frame_rate_;
  double pixels_per_tile_;
};

}  // namespace palestra::clash
