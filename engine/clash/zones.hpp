#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/clash/arena.hpp"

namespace palestra::clash {

/// A side's towers, named as their owner sees them.
enum Tower { left_princess, right_princess, king };
inline constexpr int towers_per_side = 3;

/// The tiles on which a card may be played, in the player's own view.
struct Zone {
  std::array<std::uint8_t, tiles> allows{};  ///< By tile index: 1 or 0.
  std::vector<std::uint16_t> listed;         ///< The indices of those allowed.
};

/// Every zone that a match can come to, worked out once.
class Zones {
 public:
  /// What decides a troop's zone.
  struct Situation {
    std::array<bool, towers_per_side> own_standing;
    bool left_pocket;  ///< The enemy princess on the player's left has fallen.
    bool right_pocket;
  };

  Zones() = default;
  Zones(const std::array<Vec, towers_per_side>& centres, const std::array<int, towers_per_side>& radii);

  const Zone& for_spell() const { return everywhere_; }
  const Zone& for_troop(const Situation& situation) const;

 private:
  Zone everywhere_;
  std::vector<Zone> by_situation_;
};

}  // namespace palestra::clash
