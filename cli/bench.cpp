#include <iostream>

#include <nlohmann/json.hpp>

#include "actors/training.hpp"
#include "cli/bench_samples.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/players.hpp"
#include "cli/stop_signals.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/machine.hpp"
#include "learner/evaluation/match.hpp"
#include "learner/run/run_request.hpp"
#include "policies/network/compute.hpp"
#include "policies/network/native/kernels.hpp"
#include "policies/network/native/peak_rates.hpp"

namespace palestra::cli {
namespace {

/// A forward pass to play, and a forward and a backward one to train: two operations a weight for each forward pass,
/// and four for the backward one.
constexpr double operations_per_weight = 8;

BenchSamples train_with_readings(const TrainConfig& config, const BenchTrainArguments& arguments,
                                 const Catalogue& catalogue) {
  const StopSignals signals;
  const ScratchFolder folder;
  Console console;
  BenchSamples readings;
  const auto take_reading = [&](const Status& status) {
    console.show(status);
    readings.take(status);
  };
  const Launch launch{
      .folder = folder / "run", .workers = arguments.workers, .on_status = take_reading, .stop = signals.token()};
  if (!train(config, catalogue, launch).finished) throw std::runtime_error("the benchmark was interrupted");
  return readings;
}

}  // namespace

int bench_engine_command(const BenchEngineArguments& arguments, const Context& context) {
  arguments.game.entry(context.catalogue);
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
  print_figures({{"steps_per_cpu_second", steps / spent}, {"matches_per_cpu_second", matches / spent}}, context.json);
  return 0;
}

int bench_player_command(const BenchPlayerArguments& arguments, const Context& context) {
  compute_with_threads(1);
  const GameEntry& game = arguments.game.entry(context.catalogue);
  const auto ruleset = arguments.game.ruleset(context.catalogue);
  if (ruleset->layout) throw UsageError(game.name + " runs in other processes. Use 'bench train'");
  Players players(game, *ruleset);
  Player& player = *players.find(arguments.player).player;
  std::cerr << on_snapshots(players.found());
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
  print_figures({{"decisions_per_cpu_second", decisions / spent}, {"matches_per_cpu_second", matches / spent}},
                context.json);
  return 0;
}

int bench_train_command(const BenchTrainArguments& arguments, const Context& context) {
  const TrainConfig config = arguments.config.request(context.catalogue).new_run(context.catalogue);
  const BenchSamples readings = train_with_readings(config, arguments, context.catalogue);
  Json figures = readings.figures();
  const auto peak_rates = native::peak_rates();
  for (const auto& [format, rate] : peak_rates) figures[concat("peak_", format, "_gflops")] = rate / 1e9;
  const Precision precision = config.ppo.backend == Backend::native ? config.play.precision : Precision::float32;
  const double peak_rate = peak_rates.at(native::simd_kernels(precision).products);
  const auto weights = static_cast<double>(config.play.graph.weight_count());
  const double per_cpu_second = figures["decisions_per_cpu_second"];
  figures.update(
      {{"matches_per_second", readings.change_in(&BenchSample::matches) / readings.change_in(&BenchSample::seconds)},
       {"weights", weights},
       {"matmul_gflops", peak_rate / 1e9},
       {"matmul_share", operations_per_weight * weights * per_cpu_second / peak_rate}});
  print_figures(figures, context.json);
  return 0;
}

}  // namespace palestra::cli
