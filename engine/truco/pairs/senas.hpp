#pragma once

#include <string_view>

#include "engine/truco/pairs/rules.hpp"

namespace palestra::truco::pairs {

using partners::Gazes, partners::mesa;

/// Those of cards come first, from the strongest down.
enum class Sign : std::uint8_t {
  as_de_espadas,
  as_de_bastos,
  siete_de_espadas,
  siete_de_oros,
  tres,
  dos,
  ancho_falso,
  ciego,
  envido
};

inline constexpr std::array<std::string_view, 9> sign_names = {"1e",  "1b",          "7e",    "7o",    "tres",
                                                               "dos", "ancho_falso", "ciego", "envido"};
inline constexpr int sign_count = sign_names.size();
inline constexpr int least_signed_rank = 8;
inline constexpr int least_signed_envido = 27;

constexpr std::string_view name_of(Sign sign) { return sign_names[static_cast<int>(sign)]; }
constexpr bool tells_a_card(Sign sign) { return sign < Sign::ciego; }
/// Of a sign that tells a card.
constexpr int rank_told(Sign sign) { return top_rank - static_cast<int>(sign); }

/// A set of signs. A range-for visits them in order.
class Signs {
 public:
  /// Those that are true of a hand. There is always one.
  static Signs of(const Cards& cards) {
    const Signs signs = telling(cards).empty() ? Signs().with(Sign::ciego) : telling(cards);
    return envido_value(cards) >= least_signed_envido ? signs.with(Sign::envido) : signs;
  }

  /// Those that tell one of these cards.
  static constexpr Signs telling(std::span<const Card> cards) {
    Signs signs;
    for (const Card card : cards) {
      if (rank(card) >= least_signed_rank) signs = signs.with(static_cast<Sign>(top_rank - rank(card)));
    }
    return signs;
  }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr bool contains(Sign sign) const { return (bits_ >> static_cast<int>(sign) & 1U) != 0; }
  constexpr Signs with(Sign sign) const { return from_bits(bits_ | 1U << static_cast<int>(sign)); }
  constexpr Signs without(Signs others) const { return from_bits(bits_ & ~others.bits_); }
  bool operator==(const Signs&) const = default;

  constexpr Signs begin() const { return *this; }
  static constexpr Signs end() { return {}; }
  constexpr Sign operator*() const { return static_cast<Sign>(std::countr_zero(bits_)); }
  constexpr void operator++() { bits_ &= bits_ - 1; }

 private:
  static constexpr Signs from_bits(unsigned bits) {
    Signs signs;
    signs.bits_ = static_cast<std::uint16_t>(bits);
    return signs;
  }

  std::uint16_t bits_ = 0;
};

/// A hand's one window, as a seat knows it.
struct Senas {
  Gazes gazes = partners::no_gazes;
  std::array<Signs, seats> signs{};  ///< Its own, and once the window has closed, those of the seat that it looks at.
  bool open = false;
  bool signing = false;  ///< The seat may still sign.
};

}  // namespace palestra::truco::pairs
