// Argentine Truco in pairs: `truco` with `players = 4`. docs/truco-pairs.md has the rules in full.
//
// Seats 0 and 2 play against 1 and 3. A trick goes to the team with its best card, a call is answered by the next
// rival, and a seat that folds leaves the hand to its partner. It has the options of engine/truco/truco.hpp, and:
//
//   envido_by  who may open envido on their turn: the "pies", who are the last two to play in the first trick, or "any"
//   senas      after the deal, a seat may make true signs to whoever is looking at it
#pragma once

#include "engine/game.hpp"
#include "engine/truco/call_counts.hpp"
#include "engine/truco/pairs/guard.hpp"

namespace palestra::truco::pairs {

class Pairs : public GameDefaults {
 public:
  using Rules = pairs::Rules;
  using Move = AnyMove;
  using View = pairs::View;

  static constexpr GameInfo info{.name = "truco", .seats = seats, .variant = "pairs"};
  static Rules read_rules(config::Reader& reader) { return Rules::read(reader); }

  /// Each deal follows from the seed and the hand's number alone, so two matches with one seed get the same cards.
  Pairs(const Rules& rules, std::uint64_t seed);
  /// `start` may fix `scores`, `mano` and the first `hands`.
  Pairs(const Rules& rules, std::uint64_t seed, const Json& start);

  SeatSet due() const {
    if (winner_ != nobody) return {};
    return to_sign_.empty() ? SeatSet::only(hand_.due()) : to_sign_;
  }
  std::optional<std::string> refusal(Seat seat, const Move& move) const;
  void play(Seat seat, const Move& move);
  std::optional<Team> winner() const { return winner_ == nobody ? std::nullopt : std::optional(winner_); }
  /// 1 if the seat's team has won the match, and -1 if it has lost.
  double earned(Seat seat) const {
    return (winner_ == team_of(seat) ? 1 : 0) - (winner_ == other(team_of(seat)) ? 1 : 0);
  }
  View view(Seat seat) const { return {rules_, seat, scores_, deal_[seat], senas_known_to(seat), hand_}; }
  /// Signs that the seat missed are unmade.
  void resample_hidden(Seat seat, Random& random);
  int deal_number() const { return hands_dealt_; }
  static Guard guard(const View& view) { return Guard(view); }

  // encoder.cpp
  static Encoding encoding(const Rules& rules);
  static void observe(const View& view, std::span<std::uint8_t> bytes);
  void observe_hidden(Seat seat, std::span<std::uint8_t> bytes) const;
  void observe_standing(Seat seat, std::span<std::uint8_t> bytes) const;
  static void mask_choices(const View& view, std::span<std::uint8_t> mask);
  static std::optional<Move> move_of(const View& view, Action action);
  /// Nothing for a gaze, which only people choose.
  static std::optional<Action> action_of(const View& view, const Move& move);
  static Move random_move(const View& view, Random& random);

  // written.cpp
  static Move parse_move(std::string_view text) { return any_move_named(text); }
  static std::string spell(Seat /*seat*/, const Move& move) { return spelling_of(move); }
  std::optional<std::string> spell_to(Seat viewer, Seat mover, const Move& move) const;
  std::vector<std::string> legal_moves(Seat seat) const;
  Json report() const;
  Json scene(Seat seat) const;  // scene.cpp
  static Json write_view(const View& view);
  /// Takes the view of a seat that is due to move, and refuses one that no deal could have led to.
  static View read_view(const Rules& given, const Json& json);

  static std::vector<std::string> stat_names(const Rules& rules);
  void add_stats(Seat seat, std::span<double> totals) const;

 private:
  struct Start {
    Scores scores{};
    Seat mano;
    Deal deal;

    static Start from_seed(std::uint64_t seed);
    static Start read(const Rules& rules, std::uint64_t seed, const Json& json);
  };

  Pairs(const Rules& rules, std::uint64_t seed, const Start& start);

  Senas senas_known_to(Seat seat) const;
  Signs signs_left(Seat seat) const { return Signs::of(deal_[seat]).without(signs_[seat]); }
  std::optional<std::string> refusal_in_window(Seat seat, const Move& move) const;
  void play_in_window(Seat seat, const Move& move);
  void score(Team team, int points);
  void score_side_bet();
  void open_hand();
  void deal_next_hand();

  Rules rules_;
  std::uint64_t seed_;
  Deal deal_;
  Values values_;
  Hand hand_;
  Scores scores_;
  Team winner_ = nobody;
  int hands_dealt_ = 1;
  SeatSet to_sign_;  ///< Those yet to finish in the open window.
  SeatSet to_look_;  ///< Those who may still choose their gaze in it.
  Gazes gazes_ = partners::no_gazes;
  std::array<Signs, seats> signs_{};
  std::array<CallCounts, seats> calls_made_;
  std::array<std::uint16_t, seats> signs_made_{};  ///< Over the match.
  std::optional<Hand> last_hand_;                  ///< The one before `hand_`, for a table to show how it ended.
  Deal last_deal_{};
};

static_assert(std::is_trivially_copyable_v<Pairs>);

}  // namespace palestra::truco::pairs
