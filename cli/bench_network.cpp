#include <nlohmann/json.hpp>

#include "cli/bench_samples.hpp"
#include "cli/commands.hpp"
#include "core/text.hpp"
#include "learner/rollout/rollout_worker.hpp"
#include "learner/run/run_request.hpp"
#include "policies/network/compute.hpp"

namespace palestra::cli {
namespace {

constexpr int batch_count = 16;
constexpr int turns = 5;
constexpr double seconds_a_turn = 0.1;

/// From all over the parcel.
std::vector<Batch> batches_of(const Parcel& parcel, const Encoding& encoding, std::size_t rows) {
  std::vector<Batch> batches(batch_count, Batch(encoding));
  for (std::size_t i = 0; i < batch_count * rows; ++i)
    batches[i % batch_count].add_row(parcel.decisions, parcel.place(i * parcel.size() / (batch_count * rows)));
  return batches;
}

double nanoseconds_a_row(Executor& network, std::span<const Batch> batches) {
  std::vector<float> values;
  double rows = 0;
  const double began = thread_cpu_seconds();
  while (thread_cpu_seconds() - began < seconds_a_turn) {
    for (const Batch& batch : batches) network.forward(batch.view(), values);
    rows += static_cast<double>(batches.size() * values.size());
  }
  return (thread_cpu_seconds() - began) * 1e9 / rows;
}

std::vector<float> outputs_of(Executor& network, const Batch& batch) {
  std::vector<float> all;
  const Logits logits = network.forward(batch.view(), all);
  for (std::size_t row = 0; row < batch.size(); ++row) std::ranges::copy(logits[row], std::back_inserter(all));
  return all;
}

}  // namespace

int bench_network_command(const BenchNetworkArguments& arguments, const Context& context) {
  compute_with_threads(1);
  const TrainConfig config = arguments.config.request(context.catalogue).new_run(context.catalogue);
  const PlayConfig& play = config.play;
  Policy policy = Policy::untrained(*play.ruleset, play.graph, config.seed);
  if (config.start_from) policy.take_weights_from(*config.start_from);
  RolloutWorker worker(play, config.seed);
  const RolloutSetup setup{std::make_shared<const Weights>(Weights{0, policy.weights}),
                           std::make_shared<const OpponentMix>()};
  worker.collect(setup);  // which has mostly openings
  const Parcel parcel = worker.collect(setup);
  const auto native = make_executor(Backend::native, play.graph, play.encoding, policy.weights);
  const auto reference = make_executor(Backend::libtorch, play.graph, play.encoding, policy.weights);

  Json figures = {{"weights", policy.weights.size()}};
  double difference = 0;
  for (const std::size_t rows : {1, 256}) {
    const std::vector<Batch> batches = batches_of(parcel, play.encoding, rows);
    std::array<double, 2> best = {INFINITY, INFINITY};
    for (int turn = 0; turn < 2 * turns; ++turn)
      best[turn % 2] = std::min(best[turn % 2], nanoseconds_a_row(turn % 2 == 0 ? *native : *reference, batches));
    figures.update({{concat("native_ns_batch_", rows), best[0]},
                    {concat("libtorch_ns_batch_", rows), best[1]},
                    {concat("speedup_batch_", rows), best[1] / best[0]}});
    const std::vector<float> expected = outputs_of(*reference, batches.front());
    for (auto next = expected.begin(); const float output : outputs_of(*native, batches.front()))
      difference = std::max(difference, std::abs(double{output} - *next++));
  }
  figures["largest_difference_millionths"] = difference * 1e6;
  print_figures(figures, context.json);
  return 0;
}

}  // namespace palestra::cli
