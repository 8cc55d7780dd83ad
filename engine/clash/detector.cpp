#include "engine/clash/detector.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace palestra::clash {

Json Detection::to_json() const { return {{"seed", seed}, {"timed", timed}}; }

Detection Detection::from_json(const Json& json) {
  check_keys(json, "detector", {"seed", "timed"});
  expect(member(json, "timed").is_boolean(), "'timed' must be true or false");
  return {static_cast<std::uint64_t>(as_integer(member(json, "seed"), "seed", 0, INT64_MAX)),
          json["timed"].get<bool>()};
}

Detector Detector::read(config::Reader reader) {
  Detector detector;
  reader.read("share", detector.share, {0, 1});
  reader.read("missed", detector.missed, {0, 1});
  reader.read("misplaced", detector.misplaced, {0, 1});
  reader.read("timed", detector.timed, {0, 1});
  return detector;
}

std::optional<Detection> Detector::draw(std::uint64_t match_seed, Seat seat) const {
  constexpr int first_stream = 16;
  if (share == 0) return std::nullopt;
  Random random(derive_seed(match_seed, first_stream + seat));
  if (!random.chance(share)) return std::nullopt;
  return Detection{derive_seed(random.next(), 0), random.chance(timed)};
}

std::optional<Tile> Detector::locate(Vec position, Random& random) const {
  if (random.chance(missed)) return std::nullopt;
  if (random.chance(misplaced)) {
    constexpr int neighbours = 8;
    const int drawn = random.below(neighbours);
    const int cell = drawn < neighbours / 2 ? drawn : drawn + 1;  // of 3 × 3, without the middle one
    position += Vec{cell % 3 - 1, cell / 3 - 1} * tile_size;
  }
  return Tile::at(position);
}

}  // namespace palestra::clash
