#pragma once

#include "config/reader.hpp"
#include "core/error.hpp"
#include "engine/clash/ladder/cards.hpp"

namespace palestra::clash::ladder {

/// A unit of measure in the files, with the bounds that keep the battle's arithmetic within its integers.
struct Measure {
  config::Range range;
  double scale;  ///< From the file's unit to the battle's.
};

namespace measure {
inline constexpr Measure seconds{{0, 3600}, ticks_per_second};
inline constexpr Measure interval{{0.05, 3600}, ticks_per_second};
inline constexpr Measure length{{0, 32}, tile_size};
inline constexpr Measure offset{{-32, 32}, tile_size};
inline constexpr Measure radius{{0.05, 3}, tile_size};
inline constexpr Measure speed{{0.1, 100}, double{tile_size} / ticks_per_second};
inline constexpr Measure slowing{{0, 1}, full_rate};
inline constexpr Measure multiple{{1, 10}, full_rate};
inline constexpr Measure points{{0, 1'000'000}, 1};
inline constexpr Measure hit_points{{1, 1'000'000}, 1};
inline constexpr Measure count{{1, 100}, 1};
inline constexpr Measure amount{{0, 100}, 1};
}  // namespace measure

/// Reads a section of a rule set into the battle's whole numbers.
class Section {
 public:
  explicit Section(config::Reader inner) : reader(std::move(inner)) {}

  Section section(std::string_view name) const { return Section(reader.section(name)); }
  /// Nothing if the section holds no key.
  std::optional<Section> find(std::string_view name) const;

  int get(std::string_view key, Measure unit);
  int get(std::string_view key, Measure unit, int otherwise);
  std::vector<int> list(std::string_view key, Measure unit);
  /// One value for each of `count` things.
  std::vector<int> list(std::string_view key, Measure unit, std::size_t count);
  std::vector<int> rising_times(std::string_view key);
  bool flag(std::string_view key, bool otherwise = false);
  std::string text(std::string_view key);
  std::vector<std::string> names(std::string_view key);

  /// Runs a look-up, and blames the key for its error.
  decltype(auto) blame(std::string_view key, const auto& look_up) const {
    try {
      return look_up();
    } catch (const UsageError& error) {
      reader.fail(key, concat("is refused: ", error.what()));
    }
  }

  config::Reader reader;
};

}  // namespace palestra::clash::ladder
