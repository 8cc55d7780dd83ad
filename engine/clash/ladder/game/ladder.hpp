// The rule set `ladder` as a game: the real Clash Royale, in steps. Both seats are due at each, and it runs when both
// have moved. docs/ladder.md has the rules and the options.
#pragma once

#include <functional>

#include "engine/clash/ladder/game/view.hpp"
#include "engine/game.hpp"
#include "engine/record.hpp"

namespace palestra::clash::ladder {

class Ladder : public GameDefaults {
 public:
  using Rules = GameRules;
  using Move = ladder::Move;
  using View = ladder::View;
  using Visitor = std::function<void(const Ladder&, Seat, const Move&)>;

  static constexpr GameInfo info{.name = "clash", .seats = 2, .version = 1, .variant = "ladder"};
  static Rules read_rules(config::Reader& reader) { return read_game_rules(reader); }

  /// The seed draws the decks and shuffles them; nothing in the battle is random.
  Ladder(const Rules& rules, std::uint64_t seed);

  SeatSet due() const { return due_; }
  /// A tile where the card does not fit is not refused: the play moves to the nearest where it does.
  std::optional<std::string> refusal(Seat seat, Move move) const;
  void play(Seat seat, Move move) { submit(seat, move, never); }
  std::optional<Move> forced_move(Seat seat) const;
  std::optional<Team> winner() const { return match_.battle().winner; }
  double earned(Seat seat) const;
  std::int64_t clock() const { return (match_.battle().tick + rules_->step - 1) / rules_->step; }
  std::int64_t frames() const { return match_.battle().tick; }
  View view(Seat seat) const;
  void resample_hidden(Seat seat, Random& random);

  const Match& match() const { return match_; }
  const Deck& deck(Seat seat) const { return sides_[seat].deck; }

  // encoder.cpp
  static Encoding encoding(const Rules& rules);
  static void observe(const View& view, std::span<std::uint8_t> bytes);
  static void observe_sparse(const View& view, std::vector<Feature>& features);
  void observe_hidden(Seat seat, std::span<std::uint8_t> bytes) const;

  // actions.cpp: a choice is a wait or a role, and a target is a tile or an aim
  static void describe_actions(Encoding& encoding);
  static void mask_choices(const View& view, std::span<std::uint8_t> mask);
  static void mask_targets(const View& view, int choice, std::span<std::uint8_t> mask);
  static std::optional<Move> move_of(const View& view, Action action);
  static std::optional<Move> move_in_any_view(Action action);
  static std::optional<Action> action_of(const View& view, Move move);
  static Move random_move(const View& view, Random& random);

  // replay.cpp
  std::string spell(Seat seat, Move move) const;
  Json report() const;
  /// `visit` sees both seats' moves at every step, waits included.
  static Ladder replay(const Rules& rules, const Record& record, const Visitor& visit = {});

  // written_moves.cpp: "wait", or "CARD COLUMN ROW" in the seat's own view
  static std::string write_move(const View& view, Move move);
  static Move read_move(const View& view, std::string_view text);
  static void add_to_answer(const View& view, Move move, Json& answer);

  Json scene(Seat seat) const;                                                              // scene.cpp
  static std::optional<std::string> replay_page(const Rules& rules, const Record& record);  // replay_page.cpp

  static Json write_view(const View& view);
  /// Takes a view as `write_view` gives it, or a BuildABot state.
  static View read_view(const Rules& rules, const Json& json);
  static std::vector<std::string> stat_names(const Rules& rules);
  void add_stats(Seat seat, std::span<double> totals) const;

 private:
  struct Side {
    Deck deck{};
    std::array<int, deck_size> plays{};  ///< Of each card of the deck.
    std::array<bool, hand_size> ready{};
    std::optional<Detection> detection;
    int full_steps = 0;  ///< Those that ended with its elixir at the most.
  };

  Ladder(const Rules& rules, std::uint64_t seed, const std::array<Deck, 2>& decks);
  /// As `play`, but a step that this move completes stops at tick `until`.
  void submit(Seat seat, Move move, int until);
  void note_ready_slots(Seat seat);

  const Rules* rules_;
  SeatSet due_ = SeatSet::all(2);
  std::array<Side, 2> sides_;
  float material_lead_ = 0;  ///< Of seat 0, if the rules reward it.
  Match match_;
};

}  // namespace palestra::clash::ladder

namespace palestra {
using clash::ladder::Ladder;
}
