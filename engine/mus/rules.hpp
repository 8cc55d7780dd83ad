#pragma once

#include <cstdint>

#include "config/reader.hpp"

namespace palestra::mus {

inline constexpr int least_bet = 2;
inline constexpr int top_stake = 99;
inline constexpr int most_discard_rounds = 10;  ///< In one hand. It only guards against endless play.
inline constexpr int least_target = 20;
inline constexpr int most_target = 60;

enum class AnswerOrder : std::uint8_t { after_bettor, from_mano };
enum class DiscardOrder : std::uint8_t { from_mano, from_postre };

/// The rules in force at one table. engine/mus/mus.hpp says what each means.
struct HouseRules {
  int kings = 8;
  int target = 40;
  int games_to_win = 1;
  bool mus_corrido = false;
  bool real31 = false;
  bool real31_any_figure = false;
  bool deje = false;
  AnswerOrder answer_order = AnswerOrder::after_bettor;
  DiscardOrder discard_order = DiscardOrder::from_mano;
  bool senas = false;

  /// Changes those that the reader has a value for.
  void read(config::Reader& reader);
  config::Settings settings() const;

  bool operator==(const HouseRules&) const = default;
};

struct Rules {
  HouseRules house;
  unsigned varied = 0;  ///< A bit for each house rule that is drawn afresh for every match.

  static Rules read(config::Reader& reader);

  HouseRules in_force(std::uint64_t seed) const;
  bool varies(std::string_view name) const;
};

}  // namespace palestra::mus
