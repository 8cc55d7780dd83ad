#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace palestra::mus {

inline constexpr int suits = 4;
inline constexpr int faces = 10;
inline constexpr int deck_size = faces * suits;
inline constexpr int cards_each = 4;

inline constexpr int ace = 1;
inline constexpr int sota = 10;
inline constexpr int caballo = 11;
inline constexpr int king = 12;

/// face × 4 + suit, where the faces run from the ace, 0, to the king, 9.
enum class Card : std::uint8_t {};
using Cards = std::array<Card, cards_each>;

constexpr int face_of(Card card) { return static_cast<int>(card) / suits; }

inline constexpr std::array<std::uint8_t, faces> printed_numbers = {1, 2, 3, 4, 5, 6, 7, 10, 11, 12};
inline constexpr std::array<std::uint8_t, faces> ranks_with_eight_kings = {1, 1, 12, 4, 5, 6, 7, 10, 11, 12};

constexpr int rank_of(Card card, int kings) {
  return (kings == 8 ? ranks_with_eight_kings : printed_numbers)[face_of(card)];
}

/// Highest rank first. Cards of one rank keep a fixed order.
Cards sorted(Cards cards, int kings);

/// A set of cards. A range-for visits them in order.
class CardSet {
 public:
  constexpr CardSet() = default;
  static constexpr CardSet whole_deck() { return CardSet((std::uint64_t{1} << deck_size) - 1); }
  static constexpr CardSet of(const auto& cards) {
    CardSet set;
    for (const Card card : cards) set = set.with(card);
    return set;
  }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr bool contains(Card card) const { return (bits_ >> static_cast<int>(card) & 1) != 0; }
  constexpr CardSet with(Card card) const { return CardSet(bits_ | std::uint64_t{1} << static_cast<int>(card)); }
  constexpr CardSet without(CardSet others) const { return CardSet(bits_ & ~others.bits_); }
  constexpr CardSet operator|(CardSet others) const { return CardSet(bits_ | others.bits_); }
  bool operator==(const CardSet&) const = default;

  constexpr CardSet begin() const { return *this; }
  static constexpr CardSet end() { return {}; }
  constexpr Card operator*() const { return static_cast<Card>(std::countr_zero(bits_)); }
  constexpr void operator++() { bits_ &= bits_ - 1; }

 private:
  explicit constexpr CardSet(std::uint64_t bits) : bits_(bits) {}

  std::uint64_t bits_ = 0;
};

/// The cards whose places in `cards` are the bits set in `places`.
constexpr CardSet cards_at(const Cards& cards, unsigned places) {
  CardSet set;
  for (int place = 0; place < cards_each; ++place) {
    if ((places >> place & 1U) != 0) set = set.with(cards[place]);
  }
  return set;
}

/// Such as "12o".
std::string name_of(Card card);
/// In any letter case. Throws `IllegalMove` if there is no such card.
Card card_named(std::string_view name);

}  // namespace palestra::mus
