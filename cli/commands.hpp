// Each subcommand: its arguments, and the function that runs it and returns the exit status. Only cli.cpp knows how
// they are spelt, because every file that includes the parser takes many seconds to compile.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/configurations.hpp"
#include "policies/catalogue.hpp"

namespace palestra {
struct RunRequest;
}

namespace palestra::cli {

struct Context {
  Catalogue& catalogue;  ///< A command adds the outside environments and players that its arguments name.
  const Configurations& configurations;
  std::string program;  ///< As it was typed, for a message that gives a command.
  bool json = false;
};

/// A configuration file or a preset, and the flags that override it.
struct ConfigArguments {
  const Configurations* configurations = nullptr;
  std::string name;
  std::vector<std::string> assignments;
  std::optional<std::string> decisions;
  std::optional<std::string> time;
  std::optional<std::string> seed;

  /// Allows what it names.
  RunRequest request(Catalogue& catalogue) const;
};
int config_command(const ConfigArguments& arguments, const Context& context);

/// A game, and changes to its rules.
struct GameArguments {
  std::string name;
  std::vector<std::string> assignments;

  /// Allows it, and those players.
  const GameEntry& entry(Catalogue& catalogue, const std::vector<std::string>& players = {}) const;
  config::Settings rules() const;
  std::shared_ptr<const Ruleset> ruleset(const Catalogue& catalogue) const;
};

struct TrainArguments {
  ConfigArguments config;
  std::optional<std::string> out;
  std::optional<int> workers;
  std::optional<std::string> listen;
  std::optional<std::string> keys;
  std::optional<std::string> metrics;
  std::optional<std::string> audit;
  bool insecure = false;
  bool fail_if_stopped = false;
  bool serial = false;
};
int train_command(const TrainArguments& arguments, const Context& context);

struct WorkerArguments {
  std::string connect;
  std::optional<std::string> keys;
  std::optional<std::string> metrics;
  std::optional<std::string> wait;
  std::optional<int> workers;
  std::vector<std::string> allowed;
};
int worker_command(const WorkerArguments& arguments, const Context& context);

struct KeygenArguments {
  std::string out = "keys";
  std::vector<std::string> workers;
};
int keygen_command(const KeygenArguments& arguments, const Context& context);

struct ServeArguments {
  std::vector<std::string> players;
  std::optional<std::string> listen;
  std::optional<std::string> zeromq;
  std::optional<std::string> keys;
  std::optional<std::string> token;
  std::vector<std::string> origins;
  std::vector<std::string> hosts;
  std::optional<std::string> memory;
  std::optional<int> rate;
  std::optional<int> max_connections;
  std::optional<int> max_tables;
  std::optional<std::string> table_idle;
  bool insecure = false;
  bool dev = false;
};
int serve_command(const ServeArguments& arguments, const Context& context);

struct PlayArguments {
  GameArguments game;
  std::string player;  ///< Empty for the champion if one ships, or else `random`.
  std::optional<std::string> partner;
  std::optional<std::int64_t> seed;
  std::optional<std::string> record;
  std::optional<std::string> memory;
};
int play_command(const PlayArguments& arguments, const Context& context);

struct MatchArguments {
  GameArguments game;
  std::string first;
  std::string second;
  std::int64_t games = 1000;
  std::int64_t seed = 1;
  std::optional<std::string> record;
  std::optional<std::string> memory;
};
int match_command(const MatchArguments& arguments, const Context& context);

struct TournamentArguments {
  GameArguments game;
  std::vector<std::string> players;
  std::int64_t games = 1000;
  std::int64_t seed = 1;
  std::optional<std::string> html;
};
int tournament_command(const TournamentArguments& arguments, const Context& context);

struct ReportArguments {
  std::vector<std::string> runs;
  std::optional<std::int64_t> games;
  std::optional<std::string> allowed;
  std::optional<std::string> html;
};
int report_command(const ReportArguments& arguments, const Context& context);

struct EvaluateArguments {
  GameArguments game;
  std::string player;
  std::int64_t games = 1000;
  std::int64_t seed = 1;
};
int evaluate_command(const EvaluateArguments& arguments, const Context& context);

struct ExportArguments {
  std::string player;
  std::string onnx;
  std::optional<std::string> game;
  std::optional<std::string> agent;
};
int export_command(const ExportArguments& arguments, const Context& context);

struct ExploitArguments {
  GameArguments game;
  std::string player;
  std::optional<std::string> decisions;
  std::optional<std::string> seed;
  std::optional<std::string> options;  ///< A file of them, for the exploiters' runs.
  std::optional<std::string> out;
  std::optional<int> workers;
  int games = 10'000;
  bool serial = false;
};
int exploit_command(const ExploitArguments& arguments, const Context& context);

struct LeagueArguments {
  std::string folder;
  std::optional<std::string> html;  ///< Where the page goes; "-" for standard output.
};
int league_command(const LeagueArguments& arguments, const Context& context);

struct ReplayArguments {
  std::string file;
  std::optional<std::int64_t> line;
  std::optional<std::string> html;  ///< Where the page goes; "-" for standard output.
  std::optional<std::string> explain;
  std::optional<std::string> memory;
};
int replay_command(const ReplayArguments& arguments, const Context& context);

struct ReviewArguments {
  std::string file;
  std::optional<std::int64_t> line;
  std::optional<std::string> player;
};
int review_command(const ReviewArguments& arguments, const Context& context);

struct ProfileArguments {
  std::string file;
  std::optional<std::string> name;
};
int profile_command(const ProfileArguments& arguments, const Context& context);

struct CompletionArguments {
  std::string shell;
};
int completion_command(const CompletionArguments& arguments, const Context& context);

struct BenchEngineArguments {
  GameArguments game;
  double seconds = 2;
};
int bench_engine_command(const BenchEngineArguments& arguments, const Context& context);

struct BenchPlayerArguments {
  GameArguments game;
  std::string player;
  double seconds = 2;
};
int bench_player_command(const BenchPlayerArguments& arguments, const Context& context);

struct BenchTrainArguments {
  ConfigArguments config;
  std::optional<int> workers;
};
int bench_train_command(const BenchTrainArguments& arguments, const Context& context);

struct BenchNetworkArguments {
  ConfigArguments config;
};
int bench_network_command(const BenchNetworkArguments& arguments, const Context& context);

struct BenchLearnerArguments {
  ConfigArguments config;
  int connections = 4;
};
int bench_intake_command(const BenchLearnerArguments& arguments, const Context& context);
int bench_learner_command(const BenchLearnerArguments& arguments, const Context& context);

}  // namespace palestra::cli
