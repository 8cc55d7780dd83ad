// The interface that every game implements. Nothing here is virtual: `VectorEnvOf` and `RulesetOf` wrap a game for the
// layers that name none, a batch at a time. tests/engine/game_suite.hpp checks what the compiler cannot.
#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "config/reader.hpp"
#include "engine/encoding.hpp"
#include "engine/json.hpp"
#include "engine/meanings.hpp"
#include "engine/random.hpp"
#include "engine/seats.hpp"

namespace palestra {

struct GameInfo {
  std::string_view name;
  int seats = 2;
  int version = 1;  ///< Of the engine. Raise it when play changes, so that old workers are refused.
  /// Empty, unless some rules of the game need an engine of their own: then that engine's name.
  std::string_view variant;
};

/// A move that the rules forbid, or text that spells no move. The game is as it was.
class IllegalMove : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The parts of `Game` that most games do without. A game derives from this and hides what it does need.
struct GameDefaults {
  static void observe_sparse(const auto& /*view*/, std::vector<Feature>& /*features*/) {}
  static void mask_targets(const auto& /*view*/, int /*choice*/, std::span<std::uint8_t> /*mask*/) {}
  static std::nullopt_t forced_move(Seat /*seat*/) { return std::nullopt; }
  static std::int64_t clock() { return 0; }
  static std::int64_t frames() { return 0; }
  static std::vector<std::string> stat_names(const auto& /*rules*/) { return {}; }
  static void add_stats(Seat /*seat*/, std::span<double> /*totals*/) {}
  static std::optional<std::string> replay_page(const auto& /*rules*/, const auto& /*record*/) { return std::nullopt; }

  bool operator==(const GameDefaults&) const = default;
};

/// A match in progress: a small value that holds its own generator.
template <class G>
concept Playable = std::copyable<G> && requires(G game, const G seen, const G::Rules& rules, const G::Move& move,
                                                config::Reader& reader, std::uint64_t seed, Seat seat, Random& random) {
  { G::info } -> std::convertible_to<GameInfo>;
  { G::read_rules(reader) } -> std::same_as<typename G::Rules>;
  // The rules outlive the game and its views, which may point to them.
  G(rules, seed);
  // The seats that must move; none once the match is over. Seats that move at once are all due, and each leaves the
  // set as it plays, without the others' views changing.
  { seen.due() } -> std::same_as<SeatSet>;
  // Why the seat may not make the move now, or nothing if it may.
  { seen.refusal(seat, move) } -> std::same_as<std::optional<std::string>>;
  // Throws `IllegalMove` on a refused move, unless the rules give it a meaning.
  game.play(seat, move);
  // A due seat's only move, where it has just one. It is played without asking anybody.
  { seen.forced_move(seat) } -> std::convertible_to<std::optional<typename G::Move>>;
  // Nothing for a draw, or before the end.
  { seen.winner() } -> std::same_as<std::optional<Team>>;
  // The sum of the seat's rewards so far. A decision earns the change in it up to that seat's next decision.
  { seen.earned(seat) } -> std::convertible_to<double>;
  // Steps of game time, which discounting follows. At a constant 0 it follows the seat's own decisions.
  { seen.clock() } -> std::convertible_to<std::int64_t>;
  // Frames simulated, which a benchmark counts. At a constant 0 it counts moves.
  { seen.frames() } -> std::convertible_to<std::int64_t>;
  // All that the seat may know. Players get nothing else.
  { seen.view(seat) } -> std::same_as<typename G::View>;
  // Draws afresh what the seat cannot see, leaving its view as it was.
  game.resample_hidden(seat, random);
};

/// How a network sees and plays the game. Spans arrive zeroed, in the sizes of the `Encoding`.
template <class G>
concept Encodable =
    requires(const G seen, const G::Rules& rules, const G::View& view, const G::Move& move, Seat seat,
             std::span<std::uint8_t> bytes, std::vector<Feature>& features, Action action, Random& random) {
      { G::encoding(rules) } -> std::same_as<Encoding>;
      G::observe(view, bytes);
      G::observe_sparse(view, features);  // appends
      // What the seat cannot see, for a critic alone.
      seen.observe_hidden(seat, bytes);
      // 1 where legal. A legal choice that takes a target has at least one.
      G::mask_choices(view, bytes);
      G::mask_targets(view, int{action.choice}, bytes);
      // The move that an action names, if any, and back. A game may have moves that no action names.
      { G::move_of(view, action) } -> std::same_as<std::optional<typename G::Move>>;
      { G::action_of(view, move) } -> std::same_as<std::optional<Action>>;
      // Uniform over the unmasked actions.
      { G::random_move(view, random) } -> std::same_as<typename G::Move>;
    };

/// How the game is written down. Readers throw on anything malformed or impossible, naming the cause.
template <class G>
concept Writable = requires(const G seen, const G::Rules& rules, const G::View& view, const G::Move& move, Seat seat,
                            const Json& json, std::span<double> totals) {
  // As in a record, without the seat, and before the move is played. Records leave out a move spelt "".
  { seen.spell(seat, move) } -> std::same_as<std::string>;
  // What `replay` prints besides `over` and `winner`.
  { seen.report() } -> std::same_as<Json>;
  // Without the rules, which travel beside a view under the key "rules".
  { G::write_view(view) } -> std::same_as<Json>;
  { G::read_view(rules, json) } -> std::same_as<typename G::View>;
  // Counts for the metrics, such as plays of each card: their names, and a seat's share of a finished match.
  { G::stat_names(rules) } -> std::same_as<std::vector<std::string>>;
  seen.add_stats(seat, totals);
};

/// Optional, for a match of several deals. The action-value critic then keeps the luck of later deals out of its
/// targets.
template <class G>
concept PlayedInDeals = requires(const G seen, Seat seat, std::span<std::uint8_t> bytes) {
  // Changes with each deal.
  { seen.deal_number() } -> std::convertible_to<int>;
  // All that carries over from one deal to the next, such as the scores and who leads, and nothing of the cards.
  seen.observe_standing(seat, bytes);
};

/// Optional, for any seating but two teams that alternate. Teams are numbered from 0, with none left out.
template <class G>
concept NamesItsTeams = requires(Seat seat) {
  { G::team_of_seat(seat) } -> std::convertible_to<Team>;
};

/// Optional, for a game that a seat can leave before the end. Its episode ends there, with what it has earned.
template <class G>
concept LeftEarly = requires(const G seen, Seat seat) {
  { seen.has_left(seat) } -> std::same_as<bool>;
};

/// Optional, for a match that a limit can cut short. The learner then adds the value of each seat's last view.
template <class G>
concept Truncatable = requires(const G seen) {
  { seen.was_truncated() } -> std::same_as<bool>;
};

/// Some of its actions, such as a wait, name their move without a view, which is dear to make.
template <class G>
concept HasPlainMoves = requires(Action action) {
  { G::move_in_any_view(action) } -> std::same_as<std::optional<typename G::Move>>;
};

/// Optional, for a game whose inputs move when its encoding's vocabulary grows.
template <class G>
concept NamesItsInputs = requires(std::string_view vocabulary) {
  { G::meanings(vocabulary) } -> std::same_as<Meanings>;
};

template <class G>
Team team_in(Seat seat) {
  if constexpr (NamesItsTeams<G>) return G::team_of_seat(seat);
  return team_of(seat);
}

template <class G>
std::vector<Team> seat_teams_of() {
  std::vector<Team> seat_teams(std::max(0, G::info.seats));
  for (Seat seat = 0; Team& team : seat_teams) team = team_in<G>(seat++);
  return seat_teams;
}

template <class G>
concept Game = Playable<G> && Encodable<G> && Writable<G>;

}  // namespace palestra
