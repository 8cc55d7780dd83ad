#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "actors/training.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/outputs.hpp"
#include "cli/shell.hpp"
#include "cli/stop_signals.hpp"
#include "config/toml.hpp"
#include "core/error.hpp"
#include "learner/outside_defaults.hpp"
#include "learner/run/comparison.hpp"
#include "learner/run/run_request.hpp"
#include "net/resolver.hpp"

namespace palestra::cli {
namespace {

/// An outside environment's name, less its kind, as one plain word.
std::string default_folder(const GameEntry& game) {
  const auto outside = OutsideName::parse(game.name);
  std::string name = outside ? outside->target : game.full_name();
  const auto is_odd = [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_' && letter < 128; };
  if (outside) std::ranges::replace_if(name, is_odd, '-');
  return "runs/" + name;
}

void log_defaults(const TrainConfig& config) {
  config::Settings chosen = config.settings;
  std::erase_if(chosen, [](const auto& option) { return option.second.origin != outside_defaults_origin; });
  log_info(config.play.game->name, ": ", kind_in_words(*config.play.ruleset), "; ",
           in_words(under(config.settings, "rules.palestra"), "rules.palestra."));
  if (!chosen.empty()) log_info("chosen for this kind of game: ", in_words(chosen));
}

Launch launch_of(const TrainArguments& arguments, const GameEntry& game) {
  Launch launch{
      .folder = arguments.out.value_or(default_folder(game)), .workers = arguments.workers, .serial = arguments.serial};
  if (arguments.listen) launch.listen = net::Endpoint::parse(*arguments.listen);
  if (arguments.keys) launch.keys = net::LearnerKeys::load(*arguments.keys);
  if (arguments.audit) launch.audit = *arguments.audit;
  if (arguments.metrics) launch.metrics = net::Address::parse(*arguments.metrics);
  if (launch.audit && RunFiles(launch.folder).holds(*launch.audit))
    throw UsageError("--audit names one of the run's own files");
  if (launch.audit) check_output(*launch.audit, OutputKind::audit);
  if (launch.workers == 0 && !launch.listen) throw UsageError("with --workers 0 nobody would play: add --listen");
  if (launch.listen && !launch.listen->local && !launch.keys && !arguments.insecure) {
    throw UsageError(
        fmt::format("anyone who can reach {} could read the weights and feed the learner. "
                    "Add --keys, from palestra keygen; or, on a network that you trust, --insecure",
                    launch.listen->text));
  }
  launch.place = ranks::RankInfo::from_environment();
  if (!launch.place) return launch;
  if (launch.audit && launch.place->rank > 0) {
    launch.audit->concat(fmt::format(".{}", launch.place->rank));
    check_output(*launch.audit, OutputKind::audit);
  }
  if (launch.serial) throw UsageError("--serial is for one learner, and WORLD_SIZE asks for several");
  for (const std::string& address : {launch.place->master, launch.place->own_address}) {
    if (arguments.insecure || !is_public(address)) continue;
    throw UsageError(
        fmt::format("the ranks would meet at {}, a public address, and their link has no authentication. "
                    "Give MASTER_ADDR a private one; or, behind a firewall that you trust, add --insecure",
                    address));
  }
  return launch;
}

std::string advice(const TrainSummary& summary, const TrainConfig& config, const std::string& program) {
  const auto& players = config.evaluation.players;
  const Ruleset& ruleset = *config.play.ruleset;
  std::string game = config.play.game->name;
  if (const config::Setting& given = config.settings.at("game"); ruleset.layout) {
    OutsideName name = OutsideName::parse(std::get<std::string>(given.value)).value();
    if (!given.folder.empty()) name = name.from(given.folder);
    game = name.kind + ':' + name.target;
  }
  const bool alone = ruleset.is_judged_by_returns();
  std::string command = fmt::format("{} {} {} {}", shell_word(program), alone ? "evaluate" : "match", shell_word(game),
                                    shell_word(summary.policy));
  if (!alone) command += ' ' + shell_word(players.empty() ? "random" : players.front().name);
  for (const auto& [key, setting] : ruleset.changed_rules) {
    if (!ruleset.layout && is_rule_for_training(key)) continue;
    command += " --set " + shell_word(written_key(key, setting) + '=' + to_toml(setting.value));
  }
  return fmt::format("The policy is {}\nTry it with: {}\n", summary.policy.string(), command);
}

/// SIGINT and SIGTERM ask for a stop, and a stop that is asked for and saved is a success. Any other signal is reported
/// as a shell would report it.
int status_of_stop(int signal, bool always_fail) {
  constexpr int killed_by = 128;
  if (always_fail) return killed_by + SIGTERM;
  return signal == 0 || signal == SIGINT || signal == SIGTERM ? 0 : killed_by + signal;
}

void print_text(const TrainSummary& summary, Seconds took, const PlayConfig& play) {
  const std::string decisions = short_count(static_cast<double>(summary.decisions));
  if (!summary.finished) {
    std::cout << fmt::format("Stopped and saved at {} decisions. The same command carries on.\n", decisions);
  } else if (!summary.trained) {
    std::cout << fmt::format("The run stays at {} decisions. Lengthen it with --decisions or --for.\n", decisions);
  } else {
    std::cout << fmt::format("Trained to {} decisions in {:.0f} s.\n", decisions, took.count());
  }
  for (const auto& [opponent, result] : summary.evaluation.results) {
    std::cout << fmt::format(
        "  wins {} against {}{}\n", with_interval(result), opponent,
        is_for_stakes(result, *play.game, *play.ruleset)
            ? fmt::format(", and {} of the stakes: {:+.3f} a game", percent(result.stakes.rate()), result.mean_return)
            : "");
  }
  if (summary.returns) std::cout << "  has " << in_words(*summary.returns) << '\n';
}

void print_json(const TrainSummary& summary, Seconds took) {
  Json json = {{"decisions", summary.decisions}, {"resumed_from", summary.resumed_from},
               {"seconds", took.count()},        {"policy", summary.policy.string()},
               {"finished", summary.finished},   {"win_rates", Json::object()}};
  for (const auto& [opponent, result] : summary.evaluation.results) json["win_rates"][opponent] = result.win_rate;
  if (summary.returns) json["mean_return"] = summary.returns->means[0];
  std::cout << to_line(json) << '\n';
}

}  // namespace

int train_command(const TrainArguments& arguments, const Context& context) {
  const StopSignals signals;
  const RunRequest request = arguments.config.request(context.catalogue);
  Launch launch = launch_of(arguments, request.game(context.catalogue));
  launch.stop = signals.token();
  const bool follower = launch.place && launch.place->rank > 0;
  const TrainConfig config = request.resume_or_start(RunFiles(launch.folder), context.catalogue, follower);
  if (config.play.ruleset->layout && !config.resumed && !follower) log_defaults(config);

  const auto start = std::chrono::steady_clock::now();
  const TrainSummary summary = train_on_console(config, context.catalogue, launch);
  const int status = summary.finished ? 0 : status_of_stop(signals.received(), arguments.fail_if_stopped);
  if (follower) return status;
  const Seconds took = std::chrono::steady_clock::now() - start;
  context.json ? print_json(summary, took) : print_text(summary, took, config.play);
  (context.json ? std::cerr : std::cout) << advice(summary, config, context.program);
  return status;
}

}  // namespace palestra::cli
