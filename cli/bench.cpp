#include <iostream>
#include <numeric>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "actors/machine.hpp"
#include "actors/training.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/players.hpp"
#include "cli/stop_signals.hpp"
#include "config/error.hpp"
#include "config/files.hpp"
#include "learner/match.hpp"
#include "policies/network/compute.hpp"

namespace palestra::cli {
namespace {

/// A forward pass to play, and a forward and a backward one to train: two operations a weight for each forward pass,
/// and four for the backward one.
constexpr double operations_per_weight = 8;

/// The process as an update ended.
struct Reading {
  double decisions;
  double matches;
  double seconds;
  double cpu_seconds;
  double megabytes;
};

std::vector<Reading> train_with_readings(const TrainConfig& config, const BenchTrainArguments& arguments,
                                         const Catalogue& catalogue) {
  const StopSignals signals;
  const ScratchFolder folder;
  Console console;
  std::vector<Reading> readings;
  const auto take_reading = [&](const Status& status) {
    console.show(status);
    const Report& report = status.report;
    const auto decisions = static_cast<double>(report.decisions);
    if (decisions == (readings.empty() ? 0 : readings.back().decisions)) return;
    const auto& matches = report.intake.results.matches;
    readings.push_back({decisions, std::reduce(matches.begin(), matches.end()), report.elapsed.count(), cpu_seconds(),
                        resident_megabytes()});
  };
  const Launch launch{.folder = folder / "run",
                      .workers = arguments.workers,
                      .log = console.log(),
                      .on_status = take_reading,
                      .stop = signals.token()};
  if (!train(config, catalogue, launch).finished) throw std::runtime_error("the benchmark was interrupted");
  return readings;
}

void print(const Json& figures, bool as_json) {
  if (as_json) {
    std::cout << to_line(figures) << '\n';
    return;
  }
  for (const auto& [name, figure] : figures.items()) {
    const double number = figure;
    std::cout << fmt::format("{:<28}{}\n", name, number >= 100 ? short_count(number) : fmt::format("{:.2f}", number));
  }
}

}  // namespace

int bench_engine_command(const BenchEngineArguments& arguments, const Context& context) {
  const auto ruleset = arguments.game.ruleset(context.catalogue);
  Random random(1);
  double steps = 0;
  double matches = 0;
  double spent = 0;
  // Rounds grow until reading the clock costs nothing beside them.
  const double start = cpu_seconds();
  for (int round = 1; spent < arguments.seconds;) {
    steps += static_cast<double>(ruleset->play_at_random(round, random));
    matches += round;
    spent = cpu_seconds() - start;
    if (spent < arguments.seconds / 50) round *= 2;
  }
  print({{"steps_per_cpu_second", steps / spent}, {"matches_per_cpu_second", matches / spent}}, context.json);
  return 0;
}

int bench_player_command(const BenchPlayerArguments& arguments, const Context& context) {
  compute_with_threads(1);
  const auto ruleset = arguments.game.ruleset(context.catalogue);
  Players players(context.catalogue.game(arguments.game.name), *ruleset);
  Player& player = *players.find(arguments.player).player;
  double decisions = 0;
  double matches = 0;
  double spent = 0;
  const double start = cpu_seconds();
  for (MatchOptions round{.games = 2}; spent < arguments.seconds; ++round.seed) {
    decisions += static_cast<double>(play_match(*ruleset, player, player, round)->decisions);
    matches += static_cast<double>(round.games);
    spent = cpu_seconds() - start;
    if (spent < arguments.seconds / 4) round.games *= 2;
  }
  print({{"decisions_per_cpu_second", decisions / spent}, {"matches_per_cpu_second", matches / spent}}, context.json);
  return 0;
}

int bench_train_command(const BenchTrainArguments& arguments, const Context& context) {
  const TrainConfig config = TrainConfig::read(arguments.config.settings(), context.catalogue);
  const std::vector<Reading> readings = train_with_readings(config, arguments, context.catalogue);
  if (readings.size() < 2) throw UsageError("the run is too short to measure: it needs two updates at least");
  const double peak_rate = matrix_product_rate();

  // From the end of the first update, which pays for starting up.
  const Reading& first = readings.front();
  const Reading& last = readings.back();
  const double seconds = last.seconds - first.seconds;
  const double cpu = last.cpu_seconds - first.cpu_seconds;
  const double decisions = last.decisions - first.decisions;
  const auto weights = static_cast<double>(config.play.architecture.weight_count());
  print({{"decisions_per_second", decisions / seconds},
         {"decisions_per_cpu_second", decisions / cpu},
         {"matches_per_second", (last.matches - first.matches) / seconds},
         {"cores_busy", cpu / seconds},
         {"weights", weights},
         {"matmul_gflops", peak_rate / 1e9},
         {"matmul_share", operations_per_weight * weights * decisions / cpu / peak_rate},
         {"resident_mb", std::ranges::max(readings, {}, &Reading::megabytes).megabytes},
         {"resident_growth_mb", last.megabytes - readings[readings.size() / 2].megabytes}},
        context.json);
  return 0;
}

}  // namespace palestra::cli
