#pragma once

#include "engine/mus/betting.hpp"
#include "engine/mus/holding.hpp"
#include "engine/mus/short_list.hpp"

namespace palestra::mus {

enum class Phase : std::uint8_t { mus, discard, senas, betting, over };

/// A move as everybody hears it.
struct Said {
  std::uint8_t seat;
  Act act;
  Lance lance;
  std::uint8_t amount;  ///< Tantos added, or cards thrown.
};

/// Who has pares and juego. A hand tells each only as its lance begins.
struct Holders {
  SeatSet pares;
  SeatSet juego;
};

/// All that is public of one hand, from the deal to the last lance.
class Hand {
 public:
  /// Rounds of mus and discards and a cut; then four lances of passes, and of least raises that one rival refuses.
  static constexpr int most_moves = most_discard_rounds * 2 * seats + 1 + 4 * (seats + 2 * (top_stake / least_bet + 1));

  Hand(Seat mano, bool corrido) : first_mano_(mano), mano_(mano), speaker_(mano), corrido_(corrido) {}

  Phase phase() const { return phase_; }
  Seat mano() const { return mano_; }
  /// The mano at the deal, which mus corrido may have moved on since.
  Seat first_mano() const { return first_mano_; }
  bool corrido() const { return corrido_; }
  /// `nobody` in a window of señas, and at the end.
  Seat speaker() const { return speaker_; }
  const ShortList<Said, most_moves>& moves() const { return moves_; }

  int discard_rounds() const { return discard_rounds_; }
  bool must_cut() const { return discard_rounds_ == most_discard_rounds; }
  Seat cutter() const { return cutter_; }
  int last_thrown(Seat seat) const { return last_thrown_[seat]; }
  int thrown(Seat seat) const { return thrown_[seat]; }
  /// Whether a discard of so many cards now would end the round and need more than the stock has.
  bool would_reshuffle(int cards) const { return spoken_ == seats - 1 && cards > stock_; }
  int reshuffles() const { return reshuffles_; }

  /// Grande until the cut.
  Lance lance() const { return lance_; }
  bool in_lances() const { return cutter_ != nobody; }
  const Betting& betting() const { return bettings_[lance_]; }
  const Betting& betting(Lance lance) const { return bettings_[lance]; }
  /// Whether the holders of pares, or of juego, have been named.
  bool announced(Lance lance) const { return lance_ >= lance; }
  Clues announcements(Seat seat) const;
  /// What refusals have paid each team so far.
  const Scores& paid() const { return paid_; }
  const Gazes& gazes(Lance lance) const { return gazes_[lance]; }

  /// Whether the speaker may say it. The amount of a discard is its number of cards.
  bool allows(Act act, int amount) const {
    if (phase_ == Phase::betting) return betting().allows(act, amount);
    if (phase_ == Phase::discard) return act == Act::descarte && amount >= 1 && amount <= cards_each;
    return phase_ == Phase::mus && (act == Act::corto || (act == Act::mus && !must_cut()));
  }
  /// Why the seat may not say it, or nothing if it may.
  std::optional<std::string> refusal(Seat seat, Act act, int amount) const;
  void play(Act act, int amount, const HouseRules& house, Holders holders);

  void look(Seat seat, Seat at) { gazes_[lance_][seat] = at; }
  void close_window() { start_betting(); }
  void stop();

 private:
  void ask_for_mus(const HouseRules& house);
  void discard(int cards, const HouseRules& house);
  void bet(Act act, int amount, const HouseRules& house, Holders holders);
  void begin_lance(Lance lance, const HouseRules& house, Holders holders);
  void end_lance(const HouseRules& house, Holders holders);
  void start_betting();

  Phase phase_ = Phase::mus;
  Lance lance_ = Lance::grande;
  std::uint8_t first_mano_;
  std::uint8_t mano_;
  std::uint8_t speaker_;
  bool corrido_;
  std::uint8_t spoken_ = 0;  ///< Seats that have asked for mus, or discarded, in this round.
  std::uint8_t cutter_ = nobody;
  std::uint8_t discard_rounds_ = 0;
  std::uint8_t reshuffles_ = 0;
  std::int16_t stock_ = deck_size - seats * cards_each;  ///< Less the cards owed for this round's discards.
  std::array<std::uint8_t, seats> last_thrown_{};
  std::array<std::uint8_t, seats> thrown_{};
  Scores paid_{};
  ByLance<Betting> bettings_{};
  ByLance<Gazes> gazes_{{no_gazes, no_gazes, no_gazes, no_gazes, no_gazes}};
  ShortList<Said, most_moves> moves_;
};

}  // namespace palestra::mus
