#pragma once

#include <stop_token>

#include "learner/options.hpp"
#include "learner/rollout/rollout_setup.hpp"
#include "learner/rollout/trajectory_builder.hpp"
#include "policies/policy_player.hpp"

namespace palestra {

/// A worker's games: steps them all together, with one batch for each player, and gathers the learning seats'
/// experience.
class RolloutWorker {
 public:
  /// One that is `resumable` logs its networks' actions, and so has a `state`. It also steps its matches together.
  RolloutWorker(PlayConfig config, std::uint64_t seed, bool resumable = false);

  /// Plays on until a parcel is full, or a stop is requested.
  Parcel collect(const RolloutSetup& setup, const std::stop_token& stop = {});
  /// Where the last `collect` spent its time.
  const PhaseTimes& times() const { return times_; }

  /// Between parcels: all that a new `RolloutWorker` needs to carry on exactly as this one would.
  Json state() const;
  /// Throws, and is then of no use, if the state does not fit the game or the options.
  void restore(const Json& state);

 private:
  struct LoadedOpponent {
    Opponent opponent;
    std::unique_ptr<Agent> agent;
    std::vector<Turn> turns;

    bool teaches() const { return opponent.kind == OpponentKind::teacher; }
    const PolicyPlayer* policy() const { return dynamic_cast<const PolicyPlayer*>(agent.get()); }
  };
  /// An opponent stays for the whole match, even if it leaves the mix.
  struct Seating {
    std::shared_ptr<LoadedOpponent> loaded;  ///< Null in self-play.
    Team learners = 0;
    std::int64_t dealt_in = 0;  ///< The value of `rounds_`.

    bool network_plays(Team team) const { return !loaded || (!loaded->teaches() && team == learners); }
    bool learns(Team team) const { return network_plays(team) || loaded->teaches(); }
  };

  std::unique_ptr<VectorEnv> make_env() const;
  void follow(const RolloutSetup& setup);
  /// A network never takes over another's match.
  void abandon_matches();
  void load_opponent(const Opponent& opponent);
  void play_round(Stopwatch& stopwatch);
  void replay_round(std::vector<std::size_t>& replayed);
  void share_out_turns();
  void log_actions(std::span<const Turn> turns, const BatchView& rows);
  void transcribe(LoadedOpponent& teacher);
  void end_departed();
  void finish(const Ending& ending);
  void deal(int env_id);
  void start_match(int env_id, std::uint64_t seed);

  PlayConfig config_;
  Random random_;
  RolloutSetup rollout_setup_;
  std::int64_t since_ = 0;  ///< `Weights::since` of the matches in progress.
  std::int64_t rounds_ = 0;
  /// By match, of its match so far: the bits of each action, and then of its components. Empty unless it is resumable.
  std::vector<std::vector<std::uint32_t>> actions_;
  std::unique_ptr<VectorEnv> env_;
  std::vector<Seating> seatings_;  ///< Of the matches opened so far.
  std::vector<std::shared_ptr<LoadedOpponent>>
      opponents_;  ///< The mix, and, with no share, those still finishing a match.
  PolicyPlayer learner_;
  TrajectoryBuilder trajectories_;
  Results results_;  ///< Since the last parcel.
  PhaseTimes times_;
  std::vector<Turn> turns_;
  std::vector<Turn> learner_turns_;
  std::vector<Ending> endings_;
};

}  // namespace palestra
