#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace palestra::truco {

inline constexpr int deck_size = 40;
inline constexpr int cards_each = 3;
inline constexpr int top_rank = 14;
inline constexpr int top_envido = 33;
inline constexpr int pair_bonus = 20;  ///< What sharing a suit adds to an envido or a flor.

/// A place in `deck`, so a stronger card is never the smaller number.
enum class Card : std::uint8_t {};

struct Face {
  std::uint8_t rank;  ///< In a trick, from 1 to `top_rank`.
  std::uint8_t number;
  char suit;  ///< Espada, basto, oro or copa.
};

// clang-format off
inline constexpr std::array<Face, deck_size> deck = {{
    {1, 4, 'e'}, {1, 4, 'b'}, {1, 4, 'o'}, {1, 4, 'c'},
    {2, 5, 'e'}, {2, 5, 'b'}, {2, 5, 'o'}, {2, 5, 'c'},
    {3, 6, 'e'}, {3, 6, 'b'}, {3, 6, 'o'}, {3, 6, 'c'},
    {4, 7, 'b'}, {4, 7, 'c'},
    {5, 10, 'e'}, {5, 10, 'b'}, {5, 10, 'o'}, {5, 10, 'c'},
    {6, 11, 'e'}, {6, 11, 'b'}, {6, 11, 'o'}, {6, 11, 'c'},
    {7, 12, 'e'}, {7, 12, 'b'}, {7, 12, 'o'}, {7, 12, 'c'},
    {8, 1, 'o'}, {8, 1, 'c'},
    {9, 2, 'e'}, {9, 2, 'b'}, {9, 2, 'o'}, {9, 2, 'c'},
    {10, 3, 'e'}, {10, 3, 'b'}, {10, 3, 'o'}, {10, 3, 'c'},
    {11, 7, 'o'}, {12, 7, 'e'}, {13, 1, 'b'}, {14, 1, 'e'},
}};
// clang-format on

constexpr const Face& face(Card card) { return deck[static_cast<int>(card)]; }
constexpr int rank(Card card) { return face(card).rank; }
constexpr int pips(Card card) { return face(card).number < 10 ? face(card).number : 0; }
constexpr bool same_suit(Card one, Card other) { return face(one).suit == face(other).suit; }

/// A seat's cards, in the order dealt.
using Cards = std::array<Card, cards_each>;

/// By seat.
using Deal = std::array<Cards, 2>;

/// The best pair of one suit, or else the highest single card.
int envido_value(std::span<const Card> cards);

constexpr bool is_flor(const Cards& cards) { return same_suit(cards[0], cards[1]) && same_suit(cards[0], cards[2]); }
constexpr int flor_value(const Cards& cards) { return pair_bonus + pips(cards[0]) + pips(cards[1]) + pips(cards[2]); }

}  // namespace palestra::truco
