#pragma once

#include <bit>
#include <initializer_list>
#include <string>
#include <string_view>

#include "engine/random.hpp"
#include "engine/truco/cards.hpp"

namespace palestra::truco {

/// The values below `deck_size` play that card. The others are the calls.
enum class Move : std::uint8_t {
  weakest_card = 0,
  envido = deck_size,
  real_envido,
  falta_envido,
  truco,
  retruco,
  vale_cuatro,
  contraflor,
  contraflor_al_resto,
  quiero,
  no_quiero,
  mazo,
};

inline constexpr int move_count = static_cast<int>(Move::mazo) + 1;
inline constexpr int call_count = move_count - deck_size;

constexpr bool is_card(Move move) { return move < Move::envido; }
constexpr Card card_of(Move move) { return static_cast<Card>(move); }
constexpr Move playing(Card card) { return static_cast<Move>(card); }
constexpr int call_index(Move call) { return static_cast<int>(call) - deck_size; }
constexpr Move call_at(int index) { return static_cast<Move>(deck_size + index); }

std::string name_of(Move move);
inline std::string name_of(Card card) { return name_of(playing(card)); }

/// Both throw `IllegalMove` on text that names none.
Move move_named(std::string_view name);
Card card_named(std::string_view name);

/// A set of moves, or of cards. A range-for visits the cards from the weakest up, and then the calls.
class MoveSet {
 public:
  constexpr MoveSet() = default;
  constexpr MoveSet(std::initializer_list<Move> moves) {
    for (const Move move : moves) bits_ |= std::uint64_t{1} << static_cast<int>(move);
  }
  static constexpr MoveSet of(const Cards& cards) { return {playing(cards[0]), playing(cards[1]), playing(cards[2])}; }
  static constexpr MoveSet every_card() { return from_bits((std::uint64_t{1} << deck_size) - 1); }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr bool contains(Move move) const { return (bits_ >> static_cast<int>(move) & 1U) != 0; }
  constexpr Move lowest() const { return static_cast<Move>(std::countr_zero(bits_)); }
  constexpr Move highest() const { return static_cast<Move>(std::bit_width(bits_) - 1); }

  constexpr MoveSet operator|(MoveSet other) const { return from_bits(bits_ | other.bits_); }
  constexpr MoveSet operator&(MoveSet other) const { return from_bits(bits_ & other.bits_); }
  constexpr MoveSet with(Move move) const { return *this | MoveSet{move}; }
  constexpr MoveSet without(MoveSet other) const { return from_bits(bits_ & ~other.bits_); }
  bool operator==(const MoveSet&) const = default;

  /// Uniform over a set that is not empty.
  constexpr Move draw(Random& random) const {
    std::uint64_t left = bits_;
    for (int skip = random.below(std::popcount(bits_)); skip > 0; --skip) left &= left - 1;
    return from_bits(left).lowest();
  }

  constexpr MoveSet begin() const { return *this; }
  static constexpr MoveSet end() { return {}; }
  constexpr Move operator*() const { return lowest(); }
  constexpr void operator++() { bits_ &= bits_ - 1; }

 private:
  static constexpr MoveSet from_bits(std::uint64_t bits) {
    MoveSet set;
    set.bits_ = bits;
    return set;
  }

  std::uint64_t bits_ = 0;
};

inline constexpr MoveSet envido_calls = {Move::envido, Move::real_envido, Move::falta_envido};
inline constexpr MoveSet truco_calls = {Move::truco, Move::retruco, Move::vale_cuatro};
inline constexpr MoveSet answers = {Move::quiero, Move::no_quiero};
inline constexpr MoveSet every_call =
    envido_calls | truco_calls | answers | MoveSet{Move::contraflor, Move::contraflor_al_resto, Move::mazo};

}  // namespace palestra::truco
