#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine/batch.hpp"
#include "engine/env_spec.hpp"
#include "engine/random.hpp"
#include "engine/record.hpp"
#include "engine/transcript.hpp"

namespace palestra {

/// Many matches of one game, stepped together. Each call covers a batch, so that code which names no game pays for
/// no virtual call on each move. An exception from a game comes out naming that game's seed.
class VectorEnv {
 public:
  VectorEnv(std::shared_ptr<const EnvSpec> spec, int count)
      : spec_(std::move(spec)),
        states_(count),
        randoms_(states_.size() * spec_->info.seats),
        recurrent_(randoms_.size()) {}
  virtual ~VectorEnv() = default;

  const EnvSpec& spec() const { return *spec_; }

  /// Starts a match. `seed` decides the deals, and `players_seed` the players' own draws.
  void reset(int env_id, std::uint64_t seed, std::uint64_t players_seed);

  /// Plays the forced moves, then lists who must choose and which matches have ended. An ended match is listed once,
  /// and its place then stays idle until the next `reset`.
  virtual void advance(std::vector<Turn>& turns, std::vector<Ending>& endings) = 0;
  /// Of the last `advance`: the seats that left before their match's end, or were truncated. It may list others whose
  /// episodes are over, and list one again.
  std::span<const Departure> departures() const { return departed; }
  /// The hosts that have been replaced since the last call.
  virtual int take_restarts() { return 0; }

  /// Adds each turn's observation and choice mask.
  virtual void observe(std::span<const Turn> turns, Batch& batch) const = 0;
  /// Adds each turn's target mask. `batch` ends with a row for each turn, with its choice made.
  virtual void mask_targets(std::span<const Turn> turns, Batch& batch) const = 0;
  /// Each takes the blunders of engine/guard.hpp out of the masks that the call above has just added.
  virtual void guard_choices(std::span<const Turn> turns, Batch& batch) const = 0;
  virtual void guard_targets(std::span<const Turn> turns, Batch& batch) const = 0;
  virtual void play(std::span<const Turn> turns, std::span<const Action> actions) = 0;
  /// Likewise, with a row for each turn. Only this takes actions that are vectors.
  virtual void play_rows(std::span<const Turn> turns, const BatchView& rows) { play(turns, rows.actions); }
  /// The move that an action names, as a record would have it.
  virtual std::string spell(const Turn& turn, Action action) const = 0;

  /// Adds a seat's share of the game's statistics to `totals`.
  virtual void add_stats(int env_id, Seat seat, std::span<double> totals) const = 0;

  /// The generator of whoever sits there. Having one each keeps a match independent of the others in its batch.
  Random& random(const Turn& turn) { return randoms_[turn.env_id * spec_->info.seats + turn.seat]; }
  const Random& random(const Turn& turn) const { return randoms_[turn.env_id * spec_->info.seats + turn.seat]; }

  /// Starts those generators again.
  void seed_players(int env_id, std::uint64_t players_seed);

  /// What recurrent networks carry from one of a seat's turns to the next. Each is empty when a match starts.
  struct RecurrentStates {
    std::vector<float> player;
    std::vector<float> pupil;  ///< Of a network that watches the player, to imitate it.
  };
  RecurrentStates& states(const Turn& turn) { return recurrent_[turn.env_id * spec_->info.seats + turn.seat]; }
  const RecurrentStates& states(const Turn& turn) const {
    return recurrent_[turn.env_id * spec_->info.seats + turn.seat];
  }

  /// Until it is called with null, adds every move that a player makes to the transcript.
  void transcribe_to(Transcript* transcript) { transcript_ = transcript; }

  /// From now on, writes down the moves of each match.
  void keep_moves() { keeping_moves_ = true; }
  const std::vector<RecordedMove>& moves(int env_id) const { return states_[env_id].moves; }
  std::uint64_t seed(int env_id) const { return states_[env_id].seed; }
  int size() const { return static_cast<int>(states_.size()); }

 protected:
  virtual void start(int env_id, std::uint64_t seed) = 0;

  bool live(int env_id) const { return states_[env_id].live; }
  void close(int env_id) { states_[env_id].live = false; }
  bool keeping_moves() const { return keeping_moves_; }
  Transcript* transcript() const { return transcript_; }
  void record_move(int env_id, Seat seat, std::string move);

  template <class Work>
  void in_env(int env_id, Work work) const {
    try {
      work();
    } catch (const std::exception& error) {
      rethrow_with_seed(env_id, error);
    }
  }

  std::vector<Departure> departed;  ///< For `advance` to fill.

 private:
  struct EnvState {
    bool live = false;
    std::uint64_t seed = 0;
    std::vector<RecordedMove> moves;
  };

  [[noreturn]] void rethrow_with_seed(int env_id, const std::exception& error) const;

  std::shared_ptr<const EnvSpec> spec_;
  std::vector<EnvState> states_;
  std::vector<Random> randoms_;             ///< By match and seat.
  std::vector<RecurrentStates> recurrent_;  ///< Likewise.
  bool keeping_moves_ = false;
  Transcript* transcript_ = nullptr;
};

}  // namespace palestra
