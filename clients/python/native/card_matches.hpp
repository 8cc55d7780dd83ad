#pragma once

#include "seeded_env.hpp"

namespace palestra::python {

/// Matches of a game of turns. Each runs until a seat that Python plays has a choice to make, or to its end.
class CardMatches {
 public:
  static constexpr int nobody = -1;

  struct Options {
    std::optional<Contestant> opponent;  ///< Of the agent. Without one, Python plays those seats too.
    std::optional<Contestant> partner;   ///< Likewise.
    std::optional<Seat> seat;            ///< The agent's. Without one, it is drawn for each match.
    bool replace_illegal = false;        ///< Plays a legal action at random in place of a masked one.
    bool keep_records = false;
  };

  /// Where each match has stopped, as the seat that is due sees it, or as the agent does once it is over.
  struct Rows {
    std::span<float> observations;  ///< [rows, inputs]
    std::span<std::int8_t> masks;   ///< [rows, actions]; all 1 once a match is over, so that any sampler still works.
    std::span<double> rewards;      ///< Since that seat's last row.
    std::span<std::int64_t> seats;  ///< The agent's.
    std::span<std::int64_t> due;    ///< `nobody` once a match is over.
    std::span<bool> valid;          ///< False where the action was replaced.
  };

  CardMatches(GameRules rules, int count, const Options& options);

  const GameRules& rules() const { return rules_; }
  Options options() const;
  std::size_t size() const { return matches_.size(); }
  const Encoding& encoding() const { return rules_.ruleset->encoding; }
  void seed(std::size_t index, std::uint64_t seed) { matches_.at(index).seeded.seed(seed); }

  // Each of these writes one row for each index.
  void deal(std::span<const std::int64_t> indices, const Rows& rows);
  /// A refusal changes no match.
  void step(std::span<const std::int64_t> indices, std::span<const std::int64_t> actions, const Renewed& renewed,
            const Rows& rows);

  SeededEnv::History history(std::size_t index) const { return matches_.at(index).seeded.history(); }
  void restore(std::size_t index, const SeededEnv::History& history);

  void observe(std::size_t index, Seat seat, std::span<float> observation);
  /// The legal actions, with the moves that they name.
  std::map<int, std::string> legal_moves(std::size_t index) const;
  /// By seat: the sum of its rewards up to its latest turn, or to the end.
  std::vector<double> earned(std::size_t index) const;
  Record record(std::size_t index) const { return rules_.ruleset->record(matches_.at(index).seeded.match(), 0); }

 private:
  struct Match {
    SeededEnv seeded;
    Seat agent = 0;
    std::optional<Turn> turn;
    std::vector<std::uint8_t> mask;  ///< Of the turn.
    decltype(Ending::earned) earned{};
  };

  void check(const Match& match, std::int64_t action, bool renew) const;
  void begin(Match& match) const;
  /// Returns whether the action was legal.
  static bool play(Match& match, std::int64_t action);
  /// Lets the native players move, and returns the reward of the seat at which the match stops.
  double run(Match& match);
  Player* player_at(const Match& match, Seat seat) const;
  void run_and_show(Match& match, bool valid, std::size_t row, const Rows& rows);
  /// Both fill `seen_`. The second looks from the seat that is due, or else from the agent's, and keeps the mask.
  void look(const Match& match, Seat seat);
  void look_at_turn(Match& match);

  GameRules rules_;
  SeatPlayer opponent_;
  SeatPlayer partner_;
  std::optional<Seat> seat_;
  bool replace_illegal_;
  bool keep_records_;
  std::vector<Match> matches_;

  // Memory to work in.
  Batch seen_;
  std::vector<Turn> turns_;
  std::vector<Ending> endings_;
};

/// As a network reads them: 255 is 1.
void write_inputs(std::span<const std::uint8_t> bytes, std::span<float> inputs);

}  // namespace palestra::python
