#pragma once

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "engine/game.hpp"

namespace palestra {

/// Most of `Game`, for a game whose moves are a fixed list and which is played to win. A move is its place in that
/// list, which is also a network's choice. `G` derives from `SimpleGame<G>`, and supplies:
///
///     static std::vector<std::string> move_names()
///     static std::string_view objection(const View&, Move)   why a seat that is due may not make it; empty if it may
///     void apply(Seat, Move)                                 plays a move that is legal
///
/// and from `Game`: `info`, a `View` with a `seat`, the constructor, `due`, `winner`, `view`, `encoding`, `observe`,
/// `write_view` and `read_view`. It hides any other member that does not suit it.
template <class G>
class SimpleGame : public GameDefaults {
 public:
  using Move = int;

  struct Rules {};
  static Rules read_rules(config::Reader& /*reader*/) { return {}; }

  // A game in which seats have secrets hides these two.
  static void resample_hidden(Seat /*seat*/, auto& /*random*/) {}
  static void observe_hidden(Seat /*seat*/, std::span<std::uint8_t> /*bytes*/) {}

  static int move_count() { return static_cast<int>(names().size()); }

  std::optional<std::string> refusal(Seat seat, Move move) const {
    if (game().due().empty()) return "the match is over";
    if (!game().due().contains(seat)) return concat("it is not seat ", seat, "'s turn");
    if (move < 0 || move >= move_count()) return concat("there is no move ", move);
    const std::string_view objection = G::objection(game().view(seat), move);
    return objection.empty() ? std::nullopt : std::optional(std::string(objection));
  }

  void play(Seat seat, Move move) {
    if (const auto reason = game().refusal(seat, move)) throw IllegalMove(*reason);
    static_cast<G&>(*this).apply(seat, move);
  }

  std::optional<Move> forced_move(Seat seat) const {
    const auto view = game().view(seat);
    const Move first = next_legal(view, 0);
    return first < move_count() && next_legal(view, first + 1) == move_count() ? std::optional(first) : std::nullopt;
  }

  /// 1 for a win, and -1 for a loss.
  double earned(Seat seat) const {
    const std::optional<Team> winner = game().winner();
    if (!winner) return 0;
    return *winner == team_in<G>(seat) ? 1 : -1;
  }

  static void mask_choices(const auto& view, std::span<std::uint8_t> mask) {
    if (std::cmp_not_equal(mask.size(), move_count())) throw std::logic_error("'choices' must be move_count()");
    for (Move move = 0; std::uint8_t& allowed : mask) allowed = G::objection(view, move++).empty() ? 1 : 0;
  }

  static std::optional<Move> move_of(const auto& /*view*/, Action action) {
    return action.choice < move_count() ? std::optional<Move>(action.choice) : std::nullopt;
  }

  static std::optional<Action> action_of(const auto& /*view*/, Move move) {
    return Action{static_cast<std::uint16_t>(move)};
  }

  static Move random_move(const auto& view, Random& random) {
    if (next_legal(view, 0) == move_count()) throw std::logic_error("a seat is due, and has no legal move");
    for (;;) {
      const Move move = random.below(move_count());
      if (G::objection(view, move).empty()) return move;
    }
  }

  static Move parse_move(std::string_view text) {
    const auto found = std::ranges::find(names(), text);
    if (found != names().end()) return static_cast<Move>(found - names().begin());
    throw IllegalMove(concat(quote(text), " is not a move; did you mean '", nearest(text, names()), "'?"));
  }

  static std::string spell(Seat /*seat*/, Move move) { return names().at(move); }

  /// Everybody sees a move, except those who must choose at the same time.
  std::optional<std::string> spell_to(Seat viewer, Seat mover, Move move) const {
    return viewer != mover && game().due().contains(viewer) ? std::nullopt : std::optional(spell(mover, move));
  }

  static Json report() { return Json::object(); }

 private:
  friend G;
  SimpleGame() = default;

  const G& game() const { return static_cast<const G&>(*this); }

  /// In lower case, as a move reaches `parse_move`.
  static const std::vector<std::string>& names() {
    static const std::vector<std::string> all = [] {
      std::vector<std::string> lowered = G::move_names();
      std::ranges::transform(lowered, lowered.begin(), lower_case);
      return lowered;
    }();
    return all;
  }

  /// `move_count()` if there is none from `move` on.
  static Move next_legal(const auto& view, Move move) {
    while (move < move_count() && !G::objection(view, move).empty()) ++move;
    return move;
  }
};

}  // namespace palestra
