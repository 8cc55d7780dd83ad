#pragma once

#include <cmath>

#include "learner/algorithms/ppo.hpp"
#include "policies/network/compute.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {

struct Case {
  std::string name;
  std::string game;
  std::string toml;
  bool from_teacher = false;

  friend std::ostream& operator<<(std::ostream& out, const Case& one) { return out << one.name; }
};

inline auto every_case() {
  return ::testing::Values(
      Case{"Truco", "truco", "network.hidden = [128, 128]"},
      Case{"OddWidths", "truco", "network = {hidden = [131, 7, 70], layer_norm = true}\nppo.magnet = 0.5"},
      Case{"Critic", "mus", "network = {hidden = [128], critic = 19}\nppo.normalize_advantages = false"},
      Case{"Targets", "darts", "ppo = {magnet = 0.5, variety = 0.1, clip = 0.02, max_gradient_norm = 1000}"},
      Case{"Clash", "clash", "network = {hidden = [128, 128], layer_norm = true}\nppo.variety = 0.01"},
      Case{"Reals", "steering", "ppo = {magnet = 0.5, clip = 0.02}"},
      Case{"Vectors", "steering", "rules.vectors = true\nnetwork.layer_norm = true\nppo.entropy = 0.3"},
      Case{"Imitation", "clash", "network.critic = 8\nppo = {magnet = 1, variety = 1}", true});
}

/// Networks that are more than a perceptron.
inline auto every_layer() {
  return ::testing::Values(
      Case{"Gru", "truco", "network = {hidden = [32, 37], core = 'gru'}\nppo = {magnet = 0.5, sequence = 5}"},
      Case{"GruAndTraces", "mus", "network = {core = 'gru', layer_norm = true}\nppo.critic = 'action'"},
      Case{"GruAndTeacher", "clash", "network.core = 'gru'", true},
      Case{"Board", "hunt", "rules.shape = 'board'\nnetwork.conv = {channels = 19, blocks = 2}"},
      Case{"Picture", "hunt", "rules.shape = 'picture'\nnetwork.conv = {channels = 8, blocks = 0}"},
      Case{"Set", "hunt", "network.attention = {width = 24, heads = 3, blocks = 2}"},
      Case{"SetAndTraces", "hunt", "ppo.critic = 'action'"},
      Case{"Troops", "clash", "network = {entities = 'attention', core = 'gru', critic = 8}\nppo.variety = 0.01"},
      Case{"Fields", "steering",
           "rules = {fields = true, vectors = true}\nnetwork = {entities = 'attention', conv.channels = 4}"});
}

/// A batch, and a network to make one update from it.
class OneUpdate : public ::testing::TestWithParam<Case> {
 protected:
  OneUpdate() {
    compute_with_threads(1);
    ExperienceQueue queue(config.ppo);
    RolloutWorker rollout(config.play, 1);
    RolloutSetup setup = setup_of(config);
    setup.weights = std::make_shared<const Weights>(Weights{0, near_the_start(1)});
    while (queue.shortfall() > 0) queue.add(rollout.collect(setup));
    batch = queue.take(0).value();
    batch.samples.resize(1001);  // no multiple of anything
    state.average = near_the_start(3);
  }

  /// Weights that differ from each other by enough for some ratios to be clipped, and not all.
  std::vector<float> near_the_start(std::uint64_t seed) const {
    std::vector<float> weights = initial_weights(graph, encoding, 1);
    const std::vector<float> noise = opinionated_weights(graph, seed);
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] += 0.15F * noise[i];
    return weights;
  }

  struct Updated {
    TrainState state;
    LossTerms terms;
  };

  Updated updated(Backend backend, const TrainBatch& from, int epochs = 1, int minibatches = 1,
                  Precision precision = Precision::float32) const {
    PlayConfig play = config.play;
    play.precision = precision;
    PpoOptions options = config.ppo;
    options.backend = backend;
    options.minibatch = static_cast<int>(std::ssize(from.samples) + from.elsewhere) / minibatches + 1;
    options.epochs = options.imitation.epochs = epochs;
    const auto algorithm = make_algorithm(GetParam().from_teacher, options, play, state);
    const LossTerms terms = algorithm->update(from, 0.5, {}).terms;
    return {algorithm->state(), terms};
  }

  /// `slack` widens the tolerances, which are those of float32's rounding.
  void expect_alike(const Updated& ours, const Updated& reference, double slack = 1) const {
    for (const auto& [name, term] : LossTerms::fields()) {
      EXPECT_NEAR(ours.terms.*term, reference.terms.*term, slack * 1e-4 * (1 + std::abs(reference.terms.*term)))
          << name;
    }
    expect_alike(ours.state.first_moments, reference.state.first_moments, slack * 1e-4);  // a tenth of the gradient
    expect_alike(ours.state.second_moments, reference.state.second_moments, slack * 2e-4);
    expect_alike(ours.state.weights, reference.state.weights, slack * 1e-5);
    expect_alike(ours.state.average, reference.state.average, slack * 1e-5);
  }

  /// As a share of the reference's length.
  static double distance(const std::vector<float>& ours, const std::vector<float>& reference) {
    double error = 0;
    double length = 0;
    for (std::size_t i = 0; i < ours.size(); ++i) {
      error += std::pow(ours[i] - reference[i], 2);
      length += std::pow(reference[i], 2);
    }
    return std::sqrt(error / length);
  }

  /// Each parameter by itself, so that a small one's error cannot hide behind a large one.
  void expect_alike(const std::vector<float>& ours, const std::vector<float>& reference, double tolerance,
                    const Graph* of = nullptr) const {
    for (const auto& [name, shape, offset, size] : (of != nullptr ? *of : graph).parameters()) {
      double error = 0;
      double length = 0;
      for (std::int64_t i = offset; i < offset + size; ++i) {
        error += std::pow(ours[i] - reference[i], 2);
        length += std::pow(reference[i], 2);
      }
      if (name.starts_with("normalization.") && length == 0 && error == 0) continue;  // it has no gradient
      EXPECT_LT(std::sqrt(error), tolerance * std::sqrt(length)) << name;
    }
  }

  TrainConfig config = config_of(GetParam().game, GetParam().toml);
  const Graph& graph = config.play.graph;
  const Encoding& encoding = config.play.encoding;
  TrainState state = TrainState::starting_from(near_the_start(2), 1);
  TrainBatch batch;
};

}  // namespace palestra::test
