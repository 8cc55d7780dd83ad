#include "learner/memory_check.hpp"

#include <cmath>

#include "core/error.hpp"

namespace palestra {
namespace {

void check_rows(const Graph& graph, int rows, std::string_view rows_option, Backend backend) {
  const auto [option, floats] = graph.activations();
  const double gigabytes = 1e-9 * sizeof(float) * static_cast<double>(floats) * rows;
  const double usable = megabytes_for(backend) / 1000;
  if (gigabytes <= usable) return;
  throw UsageError(concat("'network.", option, "' needs about ", std::lround(gigabytes), " GB for ", rows,
                          " rows at once, and the ", backend == Backend::cuda ? "GPU" : "machine", " has ",
                          std::lround(usable), ". Lower it, or '", rows_option, '\''));
}

}  // namespace

void check_memory(const TrainConfig& config, int ranks, bool has_workers) {
  const PpoOptions& ppo = config.ppo;
  const RolloutOptions& rollout = config.play.rollout;
  // The native backend takes a minibatch a few rows at a time, unless the variety term needs them all.
  if (ppo.backend != Backend::native || ppo.variety > 0)
    check_rows(config.play.graph, std::min(ppo.minibatch, ppo.update) / ranks, "ppo.minibatch", ppo.backend);
  if (has_workers) check_rows(config.play.graph, rollout.games, "rollout.games", rollout.backend);
}

}  // namespace palestra
