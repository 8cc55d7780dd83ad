// The options of a run. docs/configuration.md describes each.
#pragma once

#include "core/stopwatch.hpp"
#include "policies/network/backend.hpp"

namespace palestra {

/// A value that moves in a straight line as the run goes from 0 to 1.
struct Schedule {
  double first;
  double last;

  double at(double progress) const { return first + (last - first) * progress; }
};

/// What PPO's advantages come from: a value for each state, or one for each action.
enum class Critic : std::uint8_t { state, action };

/// Whether an option, by its full key, is for that critic alone.
bool is_only_for(Critic critic, std::string_view key);
/// `ppo.critic`, from the root section.
Critic read_critic(const config::Reader& reader);

/// For an option that goes only with some layer, the option that chooses that layer.
std::optional<std::string> chooser_of(std::string_view key);
/// The options that give a run this graph's encoders and core, where the user has chosen none.
config::Settings layers_of(const Graph& graph, const config::Settings& given);

struct RolloutOptions {
  int games = 512;
  int parcel = 8192;
  float explore = 0;
  bool guard = false;
  Backend backend = Backend::native;
  int cpus = 1;  ///< No option: a worker's share of its machine, for its hosts.
};

/// The optimiser's options while a run imitates.
struct CloningOptions {
  int epochs = 4;
  double learning_rate = 1e-3;
};

struct PpoOptions {
  Critic critic = Critic::state;
  int update = 32768;
  int minibatch = 2048;
  int epochs = 1;
  int sequence = 1;  ///< The decisions that a gradient flows back through, in a recurrent network.
  int max_lag = 8;
  int threads = 0;
  Backend backend = Backend::native;
  double gamma = 1;
  double lambda = 0.5;
  double clip = 0.2;
  double value_weight = 0.5;
  double max_gradient_norm = 0.5;
  bool normalize_advantages = true;
  Schedule learning_rate{1e-3, 5e-5};
  Schedule entropy{0.03, 0.01};
  Schedule target_entropy{0.01, 0.002};
  double variety = 0;
  double magnet = 0;
  double average_decay = 0.98;
  double momentum = 0.9;       ///< Adam's β₁, for the policy.
  double magnet_decay = 0.99;  ///< For each step. With the state-value critic, the magnet is the average.
  std::vector<float> bonus;    ///< [choices], or empty.
  CloningOptions imitation;

  static PpoOptions defaults_for(Critic critic);
};

struct PoolOptions {
  double share = 0.2;
  int every = 10;
  int capacity = 50;
  int resident = 3;
  double priority = 2;  ///< The exponent of prioritised fictitious self-play; 0 draws members evenly.
};

struct LeagueOptions {
  std::vector<Contestant> players;  ///< Rated beside the pool's members. The first is the anchor.
  int games = 200;                  ///< Of each pairing; 0 rates nobody.
  int rivals = 4;                   ///< Members that a new one plays.
  int playoff = 4000;               ///< Games against each finalist; 0 always keeps the latest weights.
};

/// Every so often the run's policy stands still, and a new exploiter takes a turn at training against it.
struct ExploiterOptions {
  int every = 0;  ///< Updates of the policy between turns; 0 for no exploiters.
  int updates = 20;
  bool from_scratch = false;  ///< Or else from the policy's own weights.
  double share = 0;           ///< Of the policy's matches, against the newest exploiter.
  PpoOptions ppo;             ///< Its schedules run over one turn.
};

/// Players outside the run, met in training.
struct OpponentOptions {
  std::vector<Contestant> players;
  double share = 0;
};

/// A warm start, from a teacher or from records.
struct ImitationOptions {
  std::optional<Contestant> teacher;
  std::filesystem::path records;
  std::string only;    ///< The player in the records whose moves count; empty for all.
  double until = 0.1;  ///< The progress at which PPO takes over.

  bool has_source() const { return teacher || !records.empty(); }
};

struct EvaluationOptions {
  std::vector<Contestant> players;
  int every = 50;
  int games = 1000;
};

struct CheckpointOptions {
  Seconds every{10};
  int keep = 3;
};

/// Where a run stops. Zero sets no limit.
struct Length {
  std::int64_t decisions = 0;  ///< Of the whole run.
  Seconds time{0};             ///< Of this invocation.
};

/// What a worker needs of the configuration.
struct PlayConfig {
  const GameEntry* game = nullptr;
  std::shared_ptr<const Ruleset> ruleset;
  Critic critic = Critic::state;
  Graph graph;
  Encoding encoding;  ///< The ruleset's, revealed or traced as the critic needs.
  RolloutOptions rollout;
  Precision precision = Precision::fastest;
  config::Settings settings;  ///< The above, as options to read again.

  static const GameEntry& read_game(config::Reader reader, const Catalogue& catalogue);
  static PlayConfig read(const config::Reader& reader, const Catalogue& catalogue);
};

/// Which of the files that the options name have to be there.
enum class Needs : std::uint8_t {
  all,        ///< A new run.
  no_start,   ///< A resumed run, which has its weights.
  opponents,  ///< One whose imitation is over, too.
  none,       ///< A rank other than 0, which loads no player.
};

struct TrainConfig {
  PlayConfig play;
  std::uint64_t seed = 1;
  std::shared_ptr<const Policy> start_from;  ///< Gives a new run its first weights; null for random ones.
  double worker_share = 0.25;                ///< Local workers for each CPU, unless the launch says how many.
  Length length;
  PpoOptions ppo;
  PoolOptions pool;
  LeagueOptions league;
  ExploiterOptions exploiters;
  OpponentOptions opponents;
  ImitationOptions imitation;
  EvaluationOptions evaluation;
  CheckpointOptions checkpoint;
  config::Settings settings;  ///< Every option, defaults included.
  bool resumed = false;       ///< They come from a run's folder.

  bool keeps_pool() const { return pool.share > 0 || exploiters.every > 0; }

  /// Checks everything and loads the players that it names. Throws `UsageError`, and writes nothing.
  static TrainConfig read(const config::Settings& given, const Catalogue& catalogue, Needs needs = Needs::all);
};

}  // namespace palestra
