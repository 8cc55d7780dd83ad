#include "cli/cli.hpp"

#include <csignal>
#include <iostream>

#include <CLI/CLI.hpp>

#include "actors/transport/protocol.hpp"
#include "cli/commands.hpp"
#include "cli/completion/completion.hpp"
#include "core/error.hpp"
#include "core/machine.hpp"
#include "core/parse.hpp"
#include "policies/network/compute.hpp"

namespace palestra::cli {
namespace {

constexpr int failed = 1;
constexpr int wrong_usage = 2;
constexpr int most_workers = transport::max_workers_per_process;
constexpr int most_count = 1'000'000'000;

Grammar grammar_of(const CLI::App& app) {
  Grammar grammar;
  for (const CLI::App* command : app.get_subcommands({})) grammar.commands[command->get_name()] = grammar_of(*command);
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_positional()) {
      grammar.positionals.push_back(option->get_name());
      grammar.last_repeats = option->get_expected_max() > 1;
    } else {
      grammar.flags[option->get_name()] = option->get_items_expected_max() > 0 ? option->get_type_name() : "";
    }
  }
  return grammar;
}

/// Leaves plain decimal digits, which the parser cannot take for octal.
CLI::Validator count(std::int64_t least, std::int64_t most) {
  const auto read = [=](std::string& text) {
    const auto number = parse_count(text);
    if (!number) return concat("must be ", count_examples, ", not ", quote(text));
    if (*number < least || *number > most) return concat("must be from ", least, " to ", most, ", not ", quote(text));
    text = std::to_string(*number);
    return std::string();
  };
  return {read, ""};
}

/// For a benchmark: up to an hour, with or without a unit.
void add_seconds(CLI::App& app, double& seconds) {
  const auto read = [](std::string& text) {
    const auto time = parse_time(text) ? parse_time(text) : parse_time(text + 's');
    if (!time || time->count() < 0.001 || time->count() > 3600) return "must be from 0.001s to 1h, not " + quote(text);
    text = concat(time->count());
    return std::string();
  };
  app.add_option("--seconds", seconds, "CPU time to play for")
      ->transform(CLI::Validator(read, ""))
      ->capture_default_str();
}

/// In a file 0s means no limit, but a script that has worked out that no time is left means the opposite.
std::string above_zero(const std::string& text) {
  const auto time = parse_time(text);
  return time && time->count() > 0 ? "" : concat("must be ", time_examples, ", and above 0, not ", quote(text));
}

/// Checks every time, and gives every path its home folder, which a shell does not in --flag=~/x or in quotes.
void add_common_readers(CLI::App& app) {
  for (CLI::App* command : app.get_subcommands({})) add_common_readers(*command);
  for (CLI::Option* option : app.get_options()) {
    if (option->get_type_name() == "TIME") option->check(above_zero);
    if (!names_a_path(option->get_positional() ? option->get_name() : option->get_type_name())) continue;
    option->transform([](const std::string& text) { return parse_path(text).string(); });
  }
}

/// An empty argument is nearly always a variable that was not set. The parser would take it for one that was left out.
void refuse_empty_arguments(std::span<const char* const> arguments) {
  for (std::string_view before = "an argument"; const std::string_view argument : arguments) {
    const bool is_flag = argument.starts_with("--");
    const std::string_view flag = argument.substr(0, argument.find('='));
    if (trim(argument).empty()) throw UsageError(concat(before, " is empty"));
    if (is_flag && flag != argument && trim(argument.substr(flag.size() + 1)).empty())
      throw UsageError(concat(flag, " is empty"));
    before = is_flag && flag == argument ? argument : "an argument";
  }
}

void refuse_empty_variables(const CLI::App& command) {
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_envname().empty() || option->count() > 0) continue;
    const char* value =
        std::getenv(option->get_envname().c_str());  // NOLINT(concurrency-mt-unsafe): no thread runs yet
    if (value != nullptr) throw UsageError(option->get_envname() + " is empty");
  }
}

CLI::Option* add_value(CLI::App& app, const char* flag, const char* type, auto& value, const char* help) {
  return app.add_option(flag, value, help)->type_name(type);
}

CLI::Option* add_count(CLI::App& app, const char* flag, auto& value, std::int64_t least, std::int64_t most,
                       const char* help) {
  return app.add_option(flag, value, help)->transform(count(least, most));
}

class Parser {
 public:
  explicit Parser(Context context) : context_(std::move(context)) {
    app_.name(context_.program);
    app_.set_version_flag("--version", "palestra " PALESTRA_VERSION);
    app_.require_subcommand(1);
    app_.footer(concat("Games: ", join(context_.catalogue.names()),
                       "\nPresets: ", join(context_.configurations.preset_names()),
                       "\nEnvironments: gymnasium:ID, pettingzoo:ID, openspiel:NAME, python:MODULE:FACTORY"));
    declare_train();
    declare_config();
    declare_worker();
    declare_keygen();
    declare_serve();
    declare_play();
    declare_match();
    declare_tournament();
    declare_evaluate();
    declare_exploit();
    declare_export();
    declare_league();
    declare_report();
    declare_replay();
    declare_review();
    declare_profile();
    declare_bench();
    declare_completion();
    add_common_readers(app_);
  }

  int run(int argc, const char* const* argv) {
    if (argc > 1 && std::string_view(argv[1]) == "__complete") {
      print_completions(grammar_of(app_), std::vector<std::string>(argv + 2, argv + argc), context_);
      return 0;
    }
    refuse_empty_arguments(std::span(argv, argc).subspan(std::min(argc, 1)));
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (argc > 1) return app_.exit(error) == 0 ? 0 : wrong_usage;
      std::cerr << app_.help();
      return wrong_usage;
    }
    return status_;
  }

 private:
  template <class Arguments>
  std::pair<CLI::App&, Arguments&> add(CLI::App& parent, const std::string& name, const std::string& help,
                                       int (*command)(const Arguments&, const Context&)) {
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& app = *parent.add_subcommand(name, help);
    app.add_flag("--json", context_.json, "Print the result as JSON");
    app.callback([this, &app, arguments, command] {
      refuse_empty_variables(app);
      status_ = command(*arguments, context_);
    });
    return {app, *arguments};
  }

  static void declare_assignments(CLI::App& app, std::vector<std::string>& assignments, const std::string& help) {
    app.add_option("--set", assignments, help)->type_name("KEY=VALUE")->allow_extra_args(false);
  }

  void declare(CLI::App& app, ConfigArguments& config) const {
    config.configurations = &context_.configurations;
    app.add_option("CONFIG", config.name, "A TOML file, the name of a preset, or an environment")->required();
    add_value(app, "--decisions", "N", config.decisions, "The run's total length, such as 30M")
        ->transform(count(1, INT64_MAX));
    add_value(app, "--for", "TIME", config.time, "How long to train now, such as 90s, 10m or 2h");
    add_value(app, "--seed", "N", config.seed, "The seed of a new run");
    declare_assignments(app, config.assignments, "Override an option, such as rules.flor=true; may be repeated");
  }

  static void declare(CLI::App& app, GameArguments& game) {
    app.add_option("GAME", game.name, "The game, or an environment")->required();
    declare_assignments(app, game.assignments, "Change a rule; may be repeated");
  }

  static void declare_page(CLI::App& app, std::optional<std::string>& html, const std::string& help) {
    app.add_option_function<std::string>(
           "--html", [&html](const std::string& page) { html = page.empty() ? "-" : page; },
           help + ", to this file or to standard output")
        ->expected(0, 1)
        ->type_name("[PAGE]")
        ->excludes("--json");
  }

  void declare_train() {
    auto [app, arguments] =
        add(app_, "train", "Train by self-play, or carry on with the run in the folder", train_command);
    declare(app, arguments.config);
    add_value(app, "--out", "FOLDER", arguments.out, "The run's folder (default: runs/GAME)");
    auto* workers = add_count(app, "--workers", arguments.workers, 0, most_workers,
                              "Local workers (default: worker_share of the CPUs)");
    auto* listen =
        add_value(app, "--listen", "ENDPOINT", arguments.listen, "Let other processes join, at tcp://HOST:PORT");
    auto* keys =
        add_value(app, "--keys", "PATH", arguments.keys, "The learner's keys, from keygen: only those listed may join")
            ->needs(listen);
    app.add_flag("--fail-if-stopped", arguments.fail_if_stopped, "Exit 143 if any signal stops the run before its end");
    app.add_flag("--insecure", arguments.insecure,
                 "Allow --listen beyond this machine without keys, so anyone can join")
        ->excludes(keys);
    add_value(app, "--audit", "FILE", arguments.audit, "Append what becomes of each decision received");
    add_value(app, "--metrics", "HOST:PORT", arguments.metrics, "Serve /metrics for Prometheus");
    app.add_flag("--serial", arguments.serial, "Use one thread, and give the same bits for the same seed")
        ->excludes(workers, listen);
  }

  void declare_config() {
    auto [app, arguments] = add(app_, "config", "Check a configuration, and print all its options", config_command);
    declare(app, arguments);
  }

  void declare_worker() {
    auto [app, arguments] = add(app_, "worker", "Play games for a run in another process", worker_command);
    add_value(app, "--connect", "ENDPOINT", arguments.connect, "The learner's --listen")->required();
    add_count(app, "--workers", arguments.workers, 1, most_workers,
              "Workers in this process (default: one for each CPU)");
    add_value(app, "--keys", "PATH", arguments.keys, "A worker's keys, from keygen");
    add_value(app, "--metrics", "HOST:PORT", arguments.metrics, "Serve /metrics for Prometheus");
    add_value(app, "--wait", "TIME", arguments.wait, "Fail after this long without a learner (default: never)");
    add_value(app, "--allow", "ENV", arguments.allowed,
              "Run this environment or Python function if the learner names it; may be repeated")
        ->allow_extra_args(false);
  }

  void declare_keygen() {
    auto [app, arguments] = add(app_, "keygen", "Make the keys of a secured run", keygen_command);
    add_value(app, "--out", "FOLDER", arguments.out, "The keys' folder")->capture_default_str();
    add_value(app, "--worker", "NAME", arguments.workers, "Make and list a worker's key of this name; may be repeated");
  }

  void declare_serve() {
    auto [app, arguments] = add(app_, "serve", "Serve opponents, hosted tables and a web table", serve_command);
    app.add_option("PLAYERS", arguments.players, "More players; a run's folder is followed as it trains")
        ->type_name("NAME=PLAYER");
    add_value(app, "--listen", "HOST:PORT", arguments.listen, "For HTTP (default: 127.0.0.1:8080)");
    auto* zeromq = add_value(app, "--zeromq", "ENDPOINT", arguments.zeromq, "Take Protobuf calls here too");
    add_value(app, "--keys", "PATH", arguments.keys, "A learner's keys, from keygen, for --zeromq")->needs(zeromq);
    app.add_flag("--insecure", arguments.insecure, "Serve beyond this machine without a token or keys, to anyone");
    add_value(app, "--allow-host", "HOST", arguments.hosts,
              "Answer to this host name too, such as a proxy's; may be repeated")
        ->allow_extra_args(false);
    app.add_option("--token", arguments.token, "A bearer token that calls must carry")->envname("PALESTRA_TOKEN");
    add_value(app, "--cors", "ORIGIN", arguments.origins, "Let pages from this origin call; may be repeated")
        ->allow_extra_args(false);
    add_value(app, "--memory", "FOLDER", arguments.memory,
              "Keep open tables, and what bots learn of named people, here");
    app.add_flag("--dev", arguments.dev, "Keep the players' reasons, and show them at /api/dev/games/ID");
    const CLI::Validator positive = count(1, most_count);
    app.add_option("--rate", arguments.rate, "Calls a second from one address (default: 100000)")->transform(positive);
    app.add_option("--max-connections", arguments.max_connections, "HTTP connections (default: 4096)")
        ->transform(positive);
    app.add_option("--max-tables", arguments.max_tables, "Open tables (default: 20000)")->transform(positive);
    add_value(app, "--table-idle", "TIME", arguments.table_idle, "Close a table after this long unused (default: 30m)");
  }

  void declare_play() {
    auto [app, arguments] = add(app_, "play", "Play a card game in the terminal", play_command);
    declare(app, arguments.game);
    app.add_option("PLAYER", arguments.player, "Your opponent (default: champion)");
    add_value(app, "--partner", "PLAYER", arguments.partner, "Your partner, in a game that has one");
    add_count(app, "--seed", arguments.seed, 0, INT64_MAX, "Decides the deals");
    add_value(app, "--record", "FILE", arguments.record, "Write the match to this file, for replay");
    add_value(app, "--memory", "FILE", arguments.memory, "Keep what your opponent learns of you in this file");
  }

  void declare_match() {
    auto [app, arguments] =
        add(app_, "match", "Play two players against each other, each deal from both seats", match_command);
    declare(app, arguments.game);
    app.add_option("A", arguments.first,
                   "A bot, a TOML file that tunes one, champion, a policy file or a run's folder; X+Y for a mixed team")
        ->required();
    app.add_option("B", arguments.second, "Its opponent, likewise")->required();
    add_count(app, "--games", arguments.games, 1, most_count, "Games in all")->capture_default_str();
    add_count(app, "--seed", arguments.seed, 0, INT64_MAX, "Decides the deals and the players' draws")
        ->capture_default_str();
    add_value(app, "--record", "FILE", arguments.record, "Write the games to this file, for replay");
    add_value(app, "--memory", "FILE", arguments.memory, "Keep what a player learns of the others in this file");
  }

  void declare_tournament() {
    auto [app, arguments] = add(app_, "tournament", "Play all against all, and rate them", tournament_command);
    declare(app, arguments.game);
    app.add_option("PLAYER", arguments.players, "Bots, champion, policy files, runs' folders, or RUN@10M")->required();
    add_count(app, "--games", arguments.games, 2, most_count, "Games of each pair")->capture_default_str();
    add_count(app, "--seed", arguments.seed, 0, INT64_MAX, "Decides the deals and the players' draws")
        ->capture_default_str();
    add_value(app, "--html", "PAGE", arguments.html, "Write the results to this page too");
  }

  void declare_report() {
    auto [app, arguments] = add(app_, "report", "Compare runs, with their seeds grouped", report_command);
    app.add_option("RUN", arguments.runs, "Runs' folders, or a folder of them")->required();
    add_value(app, "--html", "PAGE", arguments.html, "Write a page with their curves");
    add_count(app, "--games", arguments.games, 2, most_count,
              "Games of each pair of final policies (default: a few seconds' worth in all)");
    add_value(app, "--allow", "ENV", arguments.allowed, "Run the runs' outside environment, for those games");
  }

  void declare_evaluate() {
    auto [app, arguments] = add(app_, "evaluate", "Measure a player's return, with it in every seat", evaluate_command);
    declare(app, arguments.game);
    app.add_option("PLAYER", arguments.player, "A bot, champion, a policy file or a run's folder")->required();
    add_count(app, "--games", arguments.games, 2, most_count, "Games in all")->capture_default_str();
    add_count(app, "--seed", arguments.seed, 0, INT64_MAX, "Decides the deals and the player's draws")
        ->capture_default_str();
  }

  void declare_export() {
    auto [app, arguments] =
        add(app_, "export", "Write a policy as a model that other programs can run", export_command);
    app.add_option("PLAYER", arguments.player, "A policy file, a run's folder, or champion with --game")->required();
    app.add_option("--onnx", arguments.onnx, "The model's file")->type_name("FILE")->required();
    app.add_option("--game", arguments.game, "Whose champion, such as truco, truco-pairs or clash-ladder")
        ->type_name("GAME");
    app.add_option("--agent", arguments.agent, "In an outside environment, the agent that the model plays")
        ->type_name("NAME");
  }

  void declare_exploit() {
    auto [app, arguments] =
        add(app_, "exploit", "Measure how much a player loses to one that has learnt its ways", exploit_command);
    declare(app, arguments.game);
    app.add_option("PLAYER", arguments.player, "A bot, champion, a policy file or a run's folder")->required();
    add_value(app, "--decisions", "N", arguments.decisions, "For each exploiter to train on (default: 30M)")
        ->transform(count(1, INT64_MAX));
    add_count(app, "--games", arguments.games, 2, most_count, "To measure with")->capture_default_str();
    add_value(app, "--seed", "N", arguments.seed, "Decides the training and the deals")->transform(count(0, INT64_MAX));
    add_value(app, "--config", "FILE", arguments.options, "Options for the exploiters, on top of the built-in ones");
    add_value(app, "--out", "FOLDER", arguments.out, "Keep the exploiters' runs here, and carry on with them");
    auto* workers = add_count(app, "--workers", arguments.workers, 1, most_workers, "Local workers");
    app.add_flag("--serial", arguments.serial, "Use one thread, and give the same result for the same seed")
        ->excludes(workers);
  }

  void declare_league() {
    auto [app, arguments] = add(app_, "league", "Show a run's ratings and head-to-head table", league_command);
    app.add_option("DIR", arguments.folder, "A run's folder")->required();
    declare_page(app, arguments.html, "Write a report on the run");
  }

  void declare_replay() {
    auto [app, arguments] = add(app_, "replay", "Play match records, and report where each ends", replay_command);
    app.add_option("FILE", arguments.file, "Match records, one JSON object a line")->required();
    add_count(app, "--line", arguments.line, 1, INT64_MAX, "Only the record on this line");
    declare_page(app, arguments.html, "Write a page that plays the first record back");
    auto* explain =
        add_value(app, "--explain", "PLAYER", arguments.explain, "Show what this player would do at each move, and why")
            ->excludes("--html");
    add_value(app, "--memory", "FILE", arguments.memory, "A memory for that player, which is only read")
        ->needs(explain);
  }

  void declare_review() {
    auto [app, arguments] = add(app_, "review", "Show what each move of a record cost", review_command);
    app.add_option("FILE", arguments.file, "Match records, one JSON object a line")->required();
    add_count(app, "--line", arguments.line, 1, INT64_MAX, "Only the record on this line");
    add_value(app, "--player", "PLAYER", arguments.player, "Who judges the moves (default: champion)");
  }

  void declare_profile() {
    auto [app, arguments] = add(app_, "profile", "Show what a bot has learnt of a player", profile_command);
    app.add_option("FILE", arguments.file, "A file that match --memory wrote")->required();
    app.add_option("NAME", arguments.name, "The player; without it, whom the bot has met and how well it judges");
  }

  void declare_bench() {
    CLI::App& bench = *app_.add_subcommand("bench", "Measure speed")->require_subcommand(1);
    auto [engine, of_engine] = add(bench, "engine", "Random legal play on one thread", bench_engine_command);
    declare(engine, of_engine.game);
    add_seconds(engine, of_engine.seconds);
    auto [player, of_player] = add(bench, "player", "A player against itself on one thread", bench_player_command);
    declare(player, of_player.game);
    player.add_option("PLAYER", of_player.player, "A bot or a policy")->required();
    add_seconds(player, of_player.seconds);
    auto [training, of_training] =
        add(bench, "train", "A whole run, in a folder that is then removed", bench_train_command);
    declare(training, of_training.config);
    add_count(training, "--workers", of_training.workers, 1, most_workers, "Local workers");
    auto [network, of_network] =
        add(bench, "network", "The native forward pass, beside LibTorch's", bench_network_command);
    declare(network, of_network.config);
    declare_replayed(bench, "intake", "Receiving, checking and batching replayed experience", bench_intake_command);
    declare_replayed(bench, "learner", "Training on replayed experience, as fast as it can", bench_learner_command);
  }

  void declare_replayed(CLI::App& bench, const std::string& name, const std::string& help,
                        int (*command)(const BenchLearnerArguments&, const Context&)) {
    auto [app, arguments] = add(bench, name, help, command);
    declare(app, arguments.config);
    add_count(app, "--connections", arguments.connections, 1, 1024, "Each stands for a worker process")
        ->capture_default_str();
  }

  void declare_completion() {
    auto [app, arguments] = add(app_, "completion", "Print a script that completes commands", completion_command);
    app.add_option("SHELL", arguments.shell, "Your shell")->required()->check(CLI::IsMember(shell_names()));
  }

  CLI::App app_{"Palestra turns a game's rules into a strong opponent by self-play."};
  Context context_;
  int status_ = 0;
};

}  // namespace

int run(int argc, const char* const* argv, const Catalogue& catalogue, const Presets& presets) {
  keep_freed_memory();
  allow_many_descriptors();
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file sizes then fails a write, as a full disk does, and does not kill
  try {
    const Configurations configurations(catalogue, presets);
    Catalogue own = catalogue;
    const int status = Parser({own, configurations, argc > 0 ? argv[0] : "palestra"}).run(argc, argv);
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const std::exception& error) {
    std::cerr << "palestra: " << error.what() << '\n';
    return dynamic_cast<const UsageError*>(&error) != nullptr ? wrong_usage : failed;
  }
}

}  // namespace palestra::cli
