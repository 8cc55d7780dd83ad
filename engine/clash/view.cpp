#include "engine/clash/view.hpp"

namespace palestra::clash {

std::optional<int> View::slot_of(int card) const {
  for (int slot = 0; slot < hand_size; ++slot) {
    if (hand[slot] == card) return slot;
  }
  return std::nullopt;
}

void View::mask_actions(std::span<std::uint8_t> mask) const {
  std::ranges::fill(mask, 0);
  mask[Move::wait_action] = 1;
  for (int slot = 0; slot < hand_size; ++slot) {
    if (!can_afford(slot)) continue;
    for (const int tile : zone(slot).listed) mask[Move::play(slot, Tile::of_index(tile)).action] = 1;
  }
}

}  // namespace palestra::clash
