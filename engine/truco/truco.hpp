// Argentine Truco for two; pairs/ has the game for four. docs/truco.md has the rules in full.
//
// Each hand deals three cards apiece from the Spanish deck of 40, and goes to whoever takes two of three tricks. It is
// worth a point, which truco, retruco and vale cuatro raise to 2, 3 and 4. During the first trick either player may
// also bet on envido, the best pair of one suit. Points count as they are won, and the first to the target wins.
//
//   target        15, or any from 5 to 40
//   flor          false, or true: three cards of one suit score, and replace the envido
//   falta         what an accepted falta pays: "leader", "malas_match", "malas_15" or "match"
//   fold_bonus    true: folding while envido is open costs an extra point
//   envido_first  who may answer truco with envido: "any" player, or only one whose cards are "unplayed"
//   vary          those of the above that are drawn afresh for each match
#pragma once

#include "engine/game.hpp"
#include "engine/truco/call_counts.hpp"
#include "engine/truco/guard.hpp"

namespace palestra::truco {

class Truco : public GameDefaults {
 public:
  using Rules = truco::Rules;
  using Move = truco::Move;
  using View = truco::View;

  static constexpr GameInfo info{.name = "truco"};
  static Rules read_rules(config::Reader& reader) { return Rules::read(reader); }

  /// Each deal follows from the seed and the hand's number alone, so two matches with one seed get the same cards.
  Truco(const Rules& rules, std::uint64_t seed);
  /// `start` may fix `scores`, `mano` and the first `hands`.
  Truco(const Rules& rules, std::uint64_t seed, const Json& start);

  SeatSet due() const { return winner_ == nobody ? SeatSet::only(hand_.due()) : SeatSet(); }
  std::optional<std::string> refusal(Seat seat, Move move) const;
  void play(Seat seat, Move move);
  std::optional<Team> winner() const { return winner_ == nobody ? std::nullopt : std::optional(winner_); }
  /// 1 for winning the match, and -1 for losing it.
  double earned(Seat seat) const { return (winner_ == seat ? 1 : 0) - (winner_ == other(seat) ? 1 : 0); }
  View view(Seat seat) const { return {rules_, seat, scores_, deal_[seat], hand_}; }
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
  static std::optional<Action> action_of(const View& view, Move move);
  static Move random_move(const View& view, Random& random) { return view.legal().draw(random); }

  // written.cpp
  static Move parse_move(std::string_view text) { return move_named(text); }
  static std::string spell(Seat /*seat*/, Move move) { return name_of(move); }
  static std::string spell_to(Seat /*viewer*/, Seat /*mover*/, Move move) { return name_of(move); }
  Json report() const;
  Json scene(Seat seat) const;  // scene.cpp
  static Json write_view(const View& view);
  /// Takes the view of a seat that is due to move, and refuses one that no deal could have led to.
  static View read_view(const Rules& given, const Json& json);

  static std::vector<std::string> stat_names(const Rules& /*rules*/) { return CallCounts::stat_names(); }
  void add_stats(Seat seat, std::span<double> totals) const { calls_made_[seat].add_stats(hands_dealt_, totals); }

 private:
  struct Start {
    Scores scores{};
    Seat mano;
    Deal deal;

    static Start from_seed(std::uint64_t seed);
    static Start read(const Rules& rules, std::uint64_t seed, const Json& json);
  };

  Truco(const Rules& rules, std::uint64_t seed, const Start& start);

  void score(Seat seat, int points);
  void score_side_bet();
  void deal_next_hand();

  const Rules* rules_;
  std::uint64_t seed_;
  Hand hand_;
  Scores scores_;
  Seat winner_ = nobody;
  int hands_dealt_ = 1;
  Deal deal_;
  std::array<CallCounts, 2> calls_made_;
  std::optional<Hand> last_hand_;  ///< The one before `hand_`, for a table to show how it ended.
  Deal last_deal_{};
};

static_assert(std::is_trivially_copyable_v<Truco>);

}  // namespace palestra::truco
