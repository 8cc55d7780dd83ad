#include <cmath>
#include <numbers>
#include <numeric>

#include "learner/algorithms/ppo.hpp"
#include "learner/algorithms/torch_loss.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

/// A batch played with the weights that it is then trained with.
struct Scene {
  explicit Scene(const std::string& game, const std::string& toml = "") : config(config_of(game, toml)) {
    ExperienceQueue queue(config.ppo);
    RolloutWorker rollout(config.play, 1);
    while (queue.shortfall() > 0) queue.add(rollout.collect(setup_of(config)));
    batch = queue.take(0).value();
    minibatch.gather(batch.samples);
  }

  Network network_of(const std::vector<float>& values) const { return {config.play.graph, encoding, values}; }

  struct Computed {
    at::Tensor total;
    LossSums terms;
  };
  Computed loss(const Network& network, const Network& average) const {
    const std::vector<float>& advantages = minibatch.advantages;
    const auto rows = static_cast<float>(advantages.size());
    SgdStep step{.per_row = 1 / rows,
                 .entropy = static_cast<float>(config.ppo.entropy.first),
                 .target_entropy = static_cast<float>(config.ppo.target_entropy.first)};
    if (config.ppo.normalize_advantages) {
      step.advantage_mean = to_tensor(advantages).mean().item<float>();
      step.advantage_scale = 1 / to_tensor(advantages).std(false).item<float>();
    }
    const StagedMinibatch columns({&encoding, 1, minibatch, {minibatch.decisions.view(), encoding}}, step, Device(),
                                  room);
    const Loss loss = loss_of(network, average, columns, Ppo::loss(config.ppo), Collective::alone());
    Computed computed{loss.total};
    for (int i = 0; double* sum : computed.terms.all()) *sum = loss.sums[i++].item<double>();
    return computed;
  }
  Computed loss(const Network& network) const { return loss(network, network_of(weights)); }

  std::vector<float> gradients(const std::vector<float>& values) const {
    Network network = network_of(values);
    const at::Tensor flat = network.track_gradients();
    loss(network).total.backward();
    return to_vector(flat);
  }

  std::span<float> head_bias() {
    const auto parameters = config.play.graph.parameters();
    const Parameter& bias = *std::ranges::find(parameters, "head.bias", &Parameter::name);
    return std::span(weights).subspan(bias.offset, bias.size);
  }

  TrainConfig config;
  const Encoding& encoding = config.play.encoding;
  std::vector<float> weights = setup_of(config).weights->values;
  TrainBatch batch;
  PaddedSizes room;
  Minibatch minibatch{Batch(encoding)};
};

bool all_finite(const std::vector<float>& values) {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

TEST(Loss, TheRatioIsOneAtZeroLagAndNotWithOtherWeights) {
  for (const char* game : {"truco", "leduc", "darts"}) {
    const Scene scene(game, "network.layer_norm = true\nppo.clip = 0.001");
    const LossSums same = scene.loss(scene.network_of(scene.weights)).terms;
    EXPECT_EQ(same.clipped, 0) << game;
    EXPECT_NEAR(same.kl, 0, 1e-7) << game;
    const Network other = scene.network_of(opinionated_weights(scene.config.play.graph, 5));
    EXPECT_GT(scene.loss(other).terms.clipped, 0.9) << game;
  }
}

TEST(Loss, EachTermMatchesAHandCalculation) {
  Scene scene("darts",
              "ppo = {normalize_advantages = false, magnet = 2, entropy = 0.1, target_entropy = 0.3, variety = 0.7}");
  std::ranges::fill(scene.weights, 0);  // the average: uniform
  const Network average = scene.network_of(scene.weights);
  std::ranges::copy(std::array{0.0F, std::log(3.0F), 0.5F}, scene.head_bias().begin());  // throws 3 in 4; value 0.5

  const Minibatch& rows = scene.minibatch;
  const auto count = static_cast<double>(rows.returns.size());
  double policy = 0;
  double value = 0;
  double throws = 0;
  for (std::size_t row = 0; row < rows.returns.size(); ++row) {
    // A pass has probability 1/4, and so has a throw at each of three targets.
    const double ratio = 0.25 / std::exp(rows.log_probabilities[row]);
    policy -= std::min(ratio * rows.advantages[row], std::clamp(ratio, 0.8, 1.2) * rows.advantages[row]) / count;
    value += std::pow(rows.returns[row] - 0.5, 2) / count;
    throws += rows.decisions.actions[row].choice / count;
  }
  const double entropy = -0.25 * std::log(0.25) - 0.75 * std::log(0.75);
  const double variety = std::log(0.25) + std::log(0.75);
  const double magnet = std::numbers::ln2 - entropy;

  const auto loss = scene.loss(scene.network_of(scene.weights), average);
  EXPECT_NEAR(loss.terms.policy, policy, 1e-5);
  EXPECT_NEAR(loss.terms.target_entropy / loss.terms.targeted, std::log(3.0), 1e-5);
  EXPECT_NEAR(loss.total.item<double>(),
              policy + 0.5 * value - 0.1 * entropy - 0.3 * throws * std::log(3.0) + 2 * magnet - 0.7 * variety, 1e-4);
}

TEST(Loss, RowsWithOneLegalMoveOrExtremeLogitsStayFinite) {
  Scene scene("truco", "ppo = {magnet = 1, variety = 1}");
  Batch& decisions = scene.minibatch.decisions;
  for (std::size_t row = 0; row < decisions.size(); row += 2) {
    const auto mask =
        std::span(decisions.choice_masks.items).subspan(row * scene.encoding.choices, scene.encoding.choices);
    std::ranges::fill(mask, 0);
    mask[decisions.actions[row].choice] = 1;
    scene.minibatch.log_probabilities[row] = -250;
  }
  for (int choice = 0; choice < scene.encoding.choices; ++choice)
    scene.head_bias()[choice] = choice % 2 == 0 ? 1e20F : -1e20F;
  EXPECT_TRUE(std::isfinite(scene.loss(scene.network_of(scene.weights)).total.item<double>()));
  EXPECT_TRUE(all_finite(scene.gradients(scene.weights)));
}

TEST(Loss, EveryParameterGetsAGradient) {
  const Scene scene("darts", "network.layer_norm = true");
  const std::vector<float> gradients = scene.gradients(scene.weights);
  for (const Parameter& parameter : scene.config.play.graph.parameters()) {
    EXPECT_THAT(std::span(gradients).subspan(parameter.offset, parameter.size), ::testing::Contains(::testing::Ne(0)))
        << parameter.name;
  }
}

TEST(Loss, PaddingChangesNothing) {
  Scene scene("darts", "network.layer_norm = true\nppo = {magnet = 1, variety = 1}");
  const std::vector<float> other = opinionated_weights(scene.config.play.graph, 5);
  auto plain = scene.loss(scene.network_of(other));
  const std::vector<float> gradients = scene.gradients(other);
  scene.room = {1500, 3000, 1200};
  auto padded = scene.loss(scene.network_of(other));
  for (int i = 0; const double* sum : padded.terms.all()) EXPECT_NEAR(*sum, *plain.terms.all()[i++], 1e-5);
  EXPECT_THAT(scene.gradients(other), ::testing::Pointwise(::testing::FloatNear(1e-5F), gradients));
}

TEST(Critic, SeesTheHiddenCardsAndNothingThatPlaysDoes) {
  Scene scene("truco", "network.critic = 8");
  Batch& decisions = scene.minibatch.decisions;
  const Network network = scene.network_of(scene.weights);
  const Network::Output told = network.forward(Inputs(decisions.view()));
  const Sample& sample = scene.batch.samples.front();
  EXPECT_NEAR(told.values()[0].item<float>(), sample.parcel->values[sample.row], 1e-4)
      << "the worker's critic is the same";

  std::ranges::reverse(decisions.hidden.items);
  const Network::Output misled = network.forward(Inputs(decisions.view()));
  EXPECT_TRUE(misled.head.equal(told.head));
  EXPECT_FALSE(misled.values().allclose(told.values(), 0.01));
  EXPECT_NE(scene.gradients(scene.weights).back(), 0);
}

TEST(Ppo, UpdatesAreAdamStepsOnTheClippedGradient) {
  const Scene scene("darts", "ppo = {minibatch = 1024, max_gradient_norm = 0.01, learning_rate = 0.002}");
  Ppo ppo(scene.config.ppo, scene.config.play, TrainState::starting_from(scene.weights, 1));
  std::vector<float> expected = scene.weights;
  std::vector<double> first(expected.size());
  std::vector<double> second(expected.size());
  for (int step = 1; step <= 3; ++step) {
    const std::vector<float> gradients = scene.gradients(expected);
    const double norm = std::sqrt(std::inner_product(gradients.begin(), gradients.end(), gradients.begin(), 0.0));
    ASSERT_GT(norm, 0.01);
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const double gradient = gradients[i] * 0.01 / norm;
      first[i] = 0.9 * first[i] + 0.1 * gradient;
      second[i] = 0.999 * second[i] + 0.001 * gradient * gradient;
      expected[i] -= static_cast<float>(0.002 * first[i] / (1 - std::pow(0.9, step)) /
                                        (std::sqrt(second[i] / (1 - std::pow(0.999, step))) + 1e-5));
    }
    ppo.update(scene.batch, 0, {});
    ASSERT_THAT(ppo.weights(), ::testing::Pointwise(::testing::FloatNear(2e-6F), expected));
  }
}

TEST(Ppo, TheAverageFollowsTheWeightsWithItsDecay) {
  const Scene scene("darts", "ppo.average_decay = 0.75");
  TrainState state = TrainState::starting_from(scene.weights, 1);
  state.updates = 100;
  Ppo ppo(scene.config.ppo, scene.config.play, state);
  ppo.update(scene.batch, 0, {});
  EXPECT_NE(ppo.weights().back(), scene.weights.back());
  EXPECT_NEAR(ppo.average().back(), 0.75 * scene.weights.back() + 0.25 * ppo.weights().back(), 1e-7);
}

TEST(Ppo, AStopEndsAnUpdateAfterOneMinibatch) {
  const Scene scene("darts");
  Ppo ppo(scene.config.ppo, scene.config.play, TrainState::starting_from(scene.weights, 1));
  std::stop_source stop;
  EXPECT_EQ(ppo.update(scene.batch, 0, stop.get_token()).decisions, 1024);
  stop.request_stop();
  EXPECT_EQ(ppo.update(scene.batch, 0, stop.get_token()).decisions, 256);
}

}  // namespace
}  // namespace palestra::test
