#pragma once

#include <memory>

#include "engine/guard.hpp"
#include "engine/vector_env.hpp"

namespace palestra {

/// Adds a row's observation and choice mask.
template <Game G>
void add_observation(const typename G::View& view, Batch& batch) {
  G::observe(view, batch.dense.add_row());
  G::observe_sparse(view, batch.sparse.items);
  batch.sparse.end_row();
  G::mask_choices(view, batch.choice_masks.add_row());
}

/// Adds what the seat cannot see, if the rows are to carry that.
template <Game G>
void add_hidden(const G& game, Seat seat, const Encoding& encoding, Batch& batch) {
  if (batch.hidden.width == 0) return;
  const std::span<std::uint8_t> row = batch.hidden.add_row();
  game.observe_hidden(seat, row.first(encoding.hidden));
  if constexpr (PlayedInDeals<G>) {
    if (std::cmp_greater(row.size(), encoding.hidden)) game.observe_standing(seat, row.subspan(encoding.hidden));
  }
}

template <Game G>
Turn turn_of(const G& game, int env_id, Seat seat) {
  Turn turn{env_id, seat, game.clock(), game.earned(seat)};
  if constexpr (PlayedInDeals<G>) turn.deal = game.deal_number();
  return turn;
}

/// Adds a row's target mask, for the choice that the seat has made.
template <Game G>
void add_target_mask(const G& game, Seat seat, int choice, const Encoding& encoding, Batch& batch) {
  if (encoding.takes_target(choice)) {
    auto& masks = batch.target_masks.items;
    masks.resize(masks.size() + encoding.targets);
    G::mask_targets(game.view(seat), choice, std::span(masks).last(encoding.targets));
  }
  batch.target_masks.end_row();
}

/// Adds a move that is about to be played.
template <Game G>
void add_move(const G& game, const Turn& turn, const typename G::Move& move, const Encoding& encoding,
              Transcript& transcript) {
  const typename G::View view = game.view(turn.seat);
  const std::optional<Action> action = G::action_of(view, move);
  if (!action) return;
  transcript.add(turn, [&](Batch& row) {
    add_observation<G>(view, row);
    add_hidden(game, turn.seat, encoding, row);
    row.actions.push_back(*action);
    add_target_mask(game, turn.seat, action->choice, encoding, row);
  });
}

template <Game G>
Ending ending_of(const G& game, int env_id) {
  Ending ending{env_id, game.winner(), {}};
  bool is_a_team = !ending.winner;
  for (Seat seat = 0; seat < G::info.seats; ++seat) {
    ending.earned[seat] = game.earned(seat);
    is_a_team = is_a_team || ending.winner == team_in<G>(seat);
  }
  if (!is_a_team)
    throw std::logic_error("winner() must give a seat's team, and gave " + std::to_string(*ending.winner));
  return ending;
}

template <Game G>
class VectorEnvOf final : public VectorEnv {
 public:
  VectorEnvOf(std::shared_ptr<const typename G::Rules> rules, int count)
      : VectorEnv(std::make_shared<const EnvSpec>(spec_of<G>(*rules)), count),
        rules_(std::move(rules)),
        games_(count, G(*rules_, 0)) {}

  const G& game(int env_id) const { return games_[env_id]; }
  /// Replaces the position of a match that has been dealt.
  void set_game(int env_id, const G& game) { games_[env_id] = game; }

  /// Plays each turn with `choose(view, turn)`, which returns a move.
  template <class Choose>
  void play_each(std::span<const Turn> turns, Choose choose) {
    for (const Turn& turn : turns) {
      in_env(turn.env_id, [&] {
        const typename G::Move move = choose(games_[turn.env_id].view(turn.seat), turn);
        if (transcript() != nullptr) add_move(games_[turn.env_id], turn, move, spec().encoding, *transcript());
        apply(turn.env_id, turn.seat, move);
      });
    }
  }

  void advance(std::vector<Turn>& turns, std::vector<Ending>& endings) override {
    turns.clear();
    endings.clear();
    departed.clear();
    for (int env_id = 0; env_id < size(); ++env_id) {
      if (!live(env_id)) continue;
      in_env(env_id, [&] { play_forced_moves(env_id); });
      const G& game = games_[env_id];
      for (const Seat seat : game.due()) turns.push_back(turn_of(game, env_id, seat));
      if constexpr (LeftEarly<G> || Truncatable<G>) list_departures(env_id);
      if (!game.due().empty()) continue;
      endings.push_back(ending_of(game, env_id));
      close(env_id);
    }
  }

  void observe(std::span<const Turn> turns, Batch& batch) const override {
    for (const Turn& turn : turns) {
      in_env(turn.env_id, [&] {
        add_observation<G>(games_[turn.env_id].view(turn.seat), batch);
        add_hidden(games_[turn.env_id], turn.seat, spec().encoding, batch);
      });
    }
  }

  void mask_targets(std::span<const Turn> turns, Batch& batch) const override {
    for (std::size_t row = batch.actions.size() - turns.size(); const Turn& turn : turns) {
      const int choice = batch.actions[row++].choice;
      in_env(turn.env_id, [&] { add_target_mask(games_[turn.env_id], turn.seat, choice, spec().encoding, batch); });
    }
  }

  void guard_choices(std::span<const Turn> turns, Batch& batch) const override {
    if (!Guarded<G>) return;
    for (std::size_t row = batch.size() - turns.size(); const Turn& turn : turns) {
      const auto mask = batch.choice_masks.writable(row++);
      in_env(turn.env_id,
             [&] { palestra::guard_choices<G>(games_[turn.env_id].view(turn.seat), spec().encoding, mask); });
    }
  }

  void guard_targets(std::span<const Turn> turns, Batch& batch) const override {
    if (!Guarded<G>) return;
    for (std::size_t row = batch.actions.size() - turns.size(); const Turn& turn : turns) {
      const auto mask = batch.target_masks.writable(row);
      const std::uint16_t choice = batch.actions[row++].choice;
      if (mask.empty()) continue;
      in_env(turn.env_id, [&] { palestra::guard_targets<G>(games_[turn.env_id].view(turn.seat), choice, mask); });
    }
  }

  void play(std::span<const Turn> turns, std::span<const Action> actions) override {
    for (std::size_t i = 0; const Turn& turn : turns) {
      const Action action = actions[i++];
      if constexpr (HasPlainMoves<G>) {
        if (const auto move = G::move_in_any_view(action); move && transcript() == nullptr) {
          in_env(turn.env_id, [&] { apply(turn.env_id, turn.seat, *move); });
          continue;
        }
      }
      play_each({&turn, 1}, [&](const G::View& view, const Turn& /*turn*/) { return move_named_by(view, action); });
    }
  }

  std::string spell(const Turn& turn, Action action) const override {
    return games_[turn.env_id].spell(turn.seat, move_named_by(games_[turn.env_id].view(turn.seat), action));
  }

  void add_stats(int env_id, Seat seat, std::span<double> totals) const override {
    games_[env_id].add_stats(seat, totals);
  }

 protected:
  void start(int env_id, std::uint64_t seed) override { games_[env_id] = G(*rules_, seed); }

 private:
  static G::Move move_named_by(const G::View& view, Action action) {
    const auto move = G::move_of(view, action);
    if (!move) throw IllegalMove("the action names no move");
    return *move;
  }

  void apply(int env_id, Seat seat, const G::Move& move) {
    if (keeping_moves()) record_move(env_id, seat, games_[env_id].spell(seat, move));
    games_[env_id].play(seat, move);
  }

  void list_departures(int env_id) {
    const G& game = games_[env_id];
    for (Seat seat = 0; seat < G::info.seats; ++seat) {
      bool left = false;
      bool truncated = false;
      if constexpr (LeftEarly<G>) left = game.has_left(seat);
      if constexpr (Truncatable<G>) truncated = !left && game.due().empty() && game.was_truncated();
      if (left || truncated) departed.push_back({turn_of(game, env_id, seat), truncated});
    }
  }

  void play_forced_moves(int env_id) {
    for (SeatSet unchecked = games_[env_id].due(); !unchecked.empty();) {
      const Seat seat = unchecked.first();
      const std::optional<typename G::Move> move = games_[env_id].forced_move(seat);
      if (move) apply(env_id, seat, *move);
      unchecked = move ? games_[env_id].due() : unchecked.without(seat);
    }
  }

  std::shared_ptr<const typename G::Rules> rules_;
  std::vector<G> games_;
};

}  // namespace palestra
