#pragma once

#include "engine/partners.hpp"
#include "engine/truco/cards.hpp"
#include "engine/truco/rules.hpp"

namespace palestra::truco::pairs {

using partners::after, partners::partner_of, partners::rivals_of, partners::position_of;
using partners::seats, partners::no_seat, partners::everybody, partners::first_from;

/// By seat.
using Deal = std::array<Cards, seats>;

enum class EnvidoBy : std::uint8_t { pies, any };

/// engine/truco/pairs/pairs.hpp says what each option means.
struct Rules : truco::Rules {
  EnvidoBy envido_by = EnvidoBy::pies;
  bool senas = false;

  static Rules read(config::Reader& reader);
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): those for two players would drop the options above
  /// All but `players` and `vary`.
  void read_options(config::Reader& reader);

  /// The rules of the match with this seed.
  Rules in_force(std::uint64_t seed) const;
  /// Likewise, from what `options` gave for a match's rules. Throws if these could not have drawn them.
  Rules in_force(const config::Settings& drawn) const;
  config::Settings options() const;
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

  bool operator==(const Rules&) const = default;
};

}  // namespace palestra::truco::pairs
