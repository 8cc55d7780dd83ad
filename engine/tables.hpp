#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine/decisions.hpp"
#include "engine/random.hpp"
#include "engine/record.hpp"
#include "engine/transcript.hpp"

namespace palestra {

/// Many matches of one game, stepped together. Each call covers a batch, so that code which names no game pays for
/// no virtual call on each move. An exception from a game comes out naming that game's seed.
class Tables {
 public:
  explicit Tables(int count) : tables_(count) {}
  virtual ~Tables() = default;

  /// Starts a match. `seed` decides the deals, and `players_seed` the players' own draws.
  void deal(int table, std::uint64_t seed, std::uint64_t players_seed);

  /// Plays the forced moves, then lists who must choose and which matches have ended. An ended match is listed once,
  /// and its table then stays idle until the next `deal`.
  virtual void advance(std::vector<Turn>& turns, std::vector<Ending>& endings) = 0;

  /// Adds each turn's observation and choice mask.
  virtual void observe(std::span<const Turn> turns, Decisions& decisions) const = 0;
  /// Adds each turn's target mask. `decisions` holds a row for each turn, with its choice made.
  virtual void mask_targets(std::span<const Turn> turns, Decisions& decisions) const = 0;
  virtual void play(std::span<const Turn> turns, std::span<const Action> actions) = 0;
  /// The move that an action names, as a record would have it.
  virtual std::string spell(const Turn& turn, Action action) const = 0;

  /// Adds a seat's share of the game's statistics to `totals`.
  virtual void add_stats(int table, Seat seat, std::span<double> totals) const = 0;

  /// The generator of whoever sits there. Having one each keeps a match independent of the others in its batch.
  Random& random(const Turn& turn) { return tables_[turn.table].randoms[turn.seat]; }
  const Random& random(const Turn& turn) const { return tables_[turn.table].randoms[turn.seat]; }

  /// Until it is called with null, adds every move that a player makes to the transcript.
  void transcribe_to(Transcript* transcript) { transcript_ = transcript; }

  /// From now on, writes down the moves of each match.
  void keep_moves() { keeping_moves_ = true; }
  const std::vector<RecordedMove>& moves(int table) const { return tables_[table].moves; }
  std::uint64_t seed(int table) const { return tables_[table].seed; }
  int size() const { return static_cast<int>(tables_.size()); }

 protected:
  virtual void start(int table, std::uint64_t seed) = 0;

  bool live(int table) const { return tables_[table].live; }
  void close(int table) { tables_[table].live = false; }
  bool keeping_moves() const { return keeping_moves_; }
  Transcript* transcript() const { return transcript_; }
  void write_down(int table, Seat seat, std::string move);

  template <class Work>
  void at_table(int table, Work work) const {
    try {
      work();
    } catch (const std::exception& error) {
      blame(table, error);
    }
  }

 private:
  struct Table {
    bool live = false;
    std::uint64_t seed = 0;
    std::array<Random, max_seats> randoms;
    std::vector<RecordedMove> moves;
  };

  [[noreturn]] void blame(int table, const std::exception& error) const;

  std::vector<Table> tables_;
  bool keeping_moves_ = false;
  Transcript* transcript_ = nullptr;
};

}  // namespace palestra
