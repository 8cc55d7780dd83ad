// Clash Royale's first arena. Two seats each defend a king and two princess towers, and spend elixir on cards from a
// deck of eight: troops, which then fight by themselves, and spells. Felling the king wins; so does having felled more
// towers when time is up. Cards, towers and timings come from a rule set. docs/clash.md has the rules and the options.
//
// Time passes in steps of `frames_per_step` frames. Both seats are due at each, and it runs when both have moved.
#pragma once

#include <functional>

#include "engine/clash/guard.hpp"
#include "engine/game.hpp"
#include "engine/record.hpp"

namespace palestra::clash {

/// What a seat holds, and the counts that its rewards and statistics need.
struct Side {
  Deck cards{};  ///< The hand by slot, and then the queue from its front.
  int drops = 0;
  Move pending;  ///< For the coming step, once the seat has moved.
  bool last_play_invalid = false;
  int plays = 0;
  int invalid_plays = 0;
  int wasted_drops = 0;
  std::optional<Detection> detection;
};

class Clash : public GameDefaults {
 public:
  using Rules = clash::Rules;
  using Move = clash::Move;
  using View = clash::View;
  using Visitor = std::function<void(const Clash&, Seat, const Move&)>;

  static constexpr GameInfo info{.name = "clash", .seats = 2, .version = 1};
  static Rules read_rules(config::Reader& reader) { return clash::read_rules(reader); }

  /// The seed shuffles the decks, and draws what the rules leave open. Nothing in the battle is random.
  Clash(const Rules& rules, std::uint64_t seed);
  /// From a position. Each seat's cards are its hand and then its queue.
  Clash(Battle battle, const std::array<Deck, 2>& cards);

  SeatSet due() const { return due_; }
  std::optional<std::string> refusal(Seat seat, Move move) const;
  /// An illegal play counts as a wait, and is reported. Only a seat that is not due, or an action out of range, throws.
  void play(Seat seat, Move move);
  std::optional<Move> forced_move(Seat seat) const;
  std::optional<Team> winner() const { return battle_.winner; }
  double earned(Seat seat) const;
  std::int64_t clock() const { return steps_; }
  std::int64_t frames() const { return battle_.frame; }
  View view(Seat seat) const;
  void resample_hidden(Seat seat, Random& random);
  static Guard guard(const View& view) { return Guard(view); }

  const Battle& battle() const { return battle_; }
  const Side& side(Seat seat) const { return sides_[seat]; }
  const Plays& plays() const { return plays_; }

  // encoder.cpp
  static Encoding encoding(const Rules& rules);
  static Meanings meanings(std::string_view vocabulary);
  static void observe(const View& view, std::span<std::uint8_t> bytes);
  static void observe_sparse(const View& view, std::vector<Feature>& features);
  void observe_hidden(Seat seat, std::span<std::uint8_t> bytes) const;
  static void mask_choices(const View& view, std::span<std::uint8_t> mask);
  static void mask_targets(const View& view, int choice, std::span<std::uint8_t> mask);
  static std::optional<Move> move_of(const View& view, Action action);
  static std::optional<Action> action_of(const View& view, Move move);
  static Move random_move(const View& view, Random& random);

  // replay.cpp
  std::string spell(Seat seat, Move move) const;
  Json report() const;
  /// `visit` sees both seats' moves at every step, waits included. It sees an illegal play as the wait that it is.
  static Clash replay(const Rules& rules, const Record& record, const Visitor& visit = {});

  // written_moves.cpp: "wait", or "CARD COLUMN ROW" in the seat's own view
  static std::string write_move(const View& view, Move move);
  static Move read_move(const View& view, std::string_view text);
  static void add_to_answer(const View& view, Move move, Json& answer);

  Json scene(Seat seat) const;  // scene.cpp

  /// One HTML page that plays the record back, and fetches nothing.
  static std::optional<std::string> replay_page(const Rules& rules, const Record& record);

  static Json write_view(const View& view);
  /// Takes a view as `write_view` gives it, or a BuildABot state.
  static View read_view(const Rules& rules, const Json& json);
  static std::vector<std::string> stat_names(const Rules& rules);
  void add_stats(Seat seat, std::span<double> totals) const;

 private:
  const Rules& rules() const { return *battle_.rules; }
  bool is_legal(Seat seat, Move move) const;
  /// As `play`, but a step that this move completes stops at frame `until`.
  void submit(Seat seat, Move move, int until);
  void pay_for_pending(Seat seat);
  void run_step(int until);

  SeatSet due_ = SeatSet::all(2);
  int steps_ = 0;
  std::array<Side, 2> sides_;
  Battle battle_;
  Plays plays_;
};

}  // namespace palestra::clash

namespace palestra {
using clash::Clash;
}
