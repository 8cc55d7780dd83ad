// The native backend and the GPU against LibTorch on the CPU, on experience of each kind of game and network.
#include <latch>
#include <thread>

#include "core/error.hpp"
#include "learner/data/minibatch.hpp"
#include "learner/data/traces.hpp"
#include "tests/learner/algorithms/one_update.hpp"
#include "tests/support/instruction_sets.hpp"

namespace palestra::test {
namespace {

using ::testing::FloatNear;
using ::testing::Pointwise;

class Backends : public OneUpdate {
 protected:
  /// The values and all the logits of some of the batch's rows.
  std::vector<float> outputs(Executor& network, std::size_t rows = 1001, bool blind = false) const {
    Minibatch minibatch{Batch(encoding)};
    minibatch.gather(std::span(batch.samples).last(rows));
    if (blind) minibatch.decisions.hidden = {};
    const TargetedRows targeted(minibatch.decisions.view(), encoding);
    std::vector<float> all;
    const auto add = [&](const Logits& logits, std::size_t count) {
      for (std::size_t row = 0; row < count; ++row) std::ranges::copy(logits[row], std::back_inserter(all));
    };
    add(network.forward(minibatch.decisions.view(), all), rows);
    if (!targeted.rows.empty()) add(network.target_logits(targeted), targeted.rows.size());
    if (!encoding.components.empty()) add(network.components(), rows);
    if (encoding.state > 0) add(network.states(), rows);
    return all;
  }

  std::vector<float> outputs(Backend backend, std::size_t rows = 1001) const {
    return outputs(*make_executor(backend, graph, encoding, state.weights), rows);
  }

  /// A unit that rounding turns on or off, or a ratio that it clips, changes a row's whole gradient.
  void expect_near_in_a_narrow_format(double of_outputs) const {
    const std::vector<float> reference = outputs(Backend::native);
    const Updated exact = updated(Backend::native, batch);
    with_each_instruction_set([&] {
      const auto narrow = make_executor(Backend::native, graph, encoding, state.weights, Precision::fastest);
      EXPECT_LT(distance(outputs(*narrow), reference), of_outputs);
      const Updated rounded = updated(Backend::native, batch, 1, 1, Precision::fastest);
      EXPECT_LT(distance(rounded.state.first_moments, exact.state.first_moments), 0.12);
      EXPECT_NEAR(rounded.terms.entropy, exact.terms.entropy, 0.003);
    });
  }

  void expect_own_answers_when_shared(Backend backend, float tolerance) const {
    constexpr int threads = 4;
    std::latch ready(threads);
    std::vector<std::jthread> workers;
    workers.reserve(threads);
    for (std::size_t rows = 50; workers.size() < threads; rows += 31) {
      workers.emplace_back([&, rows] {
        compute_with_threads(1);
        const bool blind = rows % 2 == 0;  // to the hidden state, as an opponent is
        Encoding own = encoding;
        own.revealed = own.revealed && !blind;
        own.traced = own.traced && !blind;
        const std::vector<float> expected =
            outputs(*make_executor(Backend::native, graph, own, state.weights), rows, blind);
        const auto shared = torch_executor(backend, true, graph, own, state.weights);
        ready.arrive_and_wait();
        for (int round = 0; round < 20; ++round)
          ASSERT_THAT(outputs(*shared, rows, blind), Pointwise(FloatNear(tolerance), expected));
      });
    }
  }
};

TEST_P(Backends, AgreeOnTheLossTheGradientAndTheStep) {
  const Updated reference = updated(Backend::libtorch, batch);
  const double clipped = reference.terms.clipped;
  EXPECT_TRUE(GetParam().from_teacher || (clipped > 0.01 && clipped < 0.99)) << clipped;
  with_each_instruction_set([&] {
    for (const int threads : {1, 3}) {
      compute_with_threads(threads);
      expect_alike(updated(Backend::native, batch), reference);
    }
  });
}

TEST_P(Backends, StayNearInANarrowFormat) { expect_near_in_a_narrow_format(0.01); }

TEST_P(Backends, AnOverflowInANarrowFormatEndsTheUpdate) {
  for (float& weight : state.weights) weight *= 1e19F;
  with_each_instruction_set([&] {
    EXPECT_THAT(error_of([&] { updated(Backend::native, batch, 1, 1, Precision::fastest); }), HasSubstr("diverged"));
  });
}

TEST_P(Backends, AgreeAfterSeveralSteps) {
  expect_alike(updated(Backend::native, batch, 3), updated(Backend::libtorch, batch, 3), 100);
}

TEST_P(Backends, AgreeWhenSeveralThreadsGatherTheMinibatches) {
  const Updated reference = updated(Backend::native, batch, 2, 5);
  compute_with_threads(3);
  expect_alike(updated(Backend::libtorch, batch, 2, 5), reference, 300);
}

TEST_P(Backends, AgreeOnLogitsAndValues) {
  const std::vector<float> reference = outputs(Backend::libtorch);
  with_each_instruction_set([&] { EXPECT_THAT(outputs(Backend::native), Pointwise(FloatNear(2e-5F), reference)); });
}

TEST_P(Backends, ThreadsThatShareANetworkEachGetTheirOwnRows) {
  expect_own_answers_when_shared(Backend::libtorch, 2e-5F);
}

class Layers : public Backends {};

TEST_P(Layers, GiveTheSameOutputsOnEveryExecutor) {
  for (const std::size_t rows : {1, 301}) {
    const std::vector<float> reference = outputs(Backend::libtorch, rows);
    with_each_instruction_set(
        [&] { EXPECT_THAT(outputs(Backend::native, rows), Pointwise(FloatNear(5e-5F), reference)); });
    EXPECT_THAT(outputs(*portable_executor(graph, encoding, state.weights), rows),
                Pointwise(FloatNear(5e-5F), reference));
  }
}

TEST_P(Layers, GiveTheSameGradientOnBothBackends) {
  // Each of the native backend's tiles cuts its traces' sequences afresh.
  if (encoding.traced && encoding.state > 0) batch.samples.resize(Traces::tile - 1);
  const Updated reference = updated(Backend::libtorch, batch);
  with_each_instruction_set([&] {
    for (const int threads : {1, 3}) {
      compute_with_threads(threads);
      const Updated ours = updated(Backend::native, batch);
      EXPECT_NEAR(ours.terms.policy, reference.terms.policy, 1e-4);
      expect_alike(ours.state.first_moments, reference.state.first_moments, 1e-3);
      if (!encoding.traced) continue;
      EXPECT_LT(distance(ours.state.critic_first_moments, reference.state.critic_first_moments), 1e-3);
    }
  });
}

/// Attention's softmax magnifies what rounding does to its scores.
TEST_P(Layers, StayNearInANarrowFormat) { expect_near_in_a_narrow_format(graph.encoder.attention ? 0.05 : 0.01); }

TEST_P(Layers, ThreadsThatShareANetworkEachGetTheirOwnRows) {
  expect_own_answers_when_shared(Backend::libtorch, 5e-5F);
}

TEST_P(Layers, AnUpdateReachesEveryWeight) {
  const std::vector<float> moments = updated(Backend::libtorch, batch).state.first_moments;
  for (const auto& [name, shape, offset, size] : graph.parameters()) {
    const bool moved =
        std::ranges::any_of(std::span(moments).subspan(offset, size), [](float one) { return one != 0; });
    const bool unused = name.starts_with("normalization.");
    EXPECT_TRUE(moved || unused) << name;
  }
}

/// TF32 keeps 10 bits of each factor, hence the wide tolerances.
class Gpu : public Backends {
  void SetUp() override {
    try {
      require(Backend::cuda);
    } catch (const UsageError& error) {
      GTEST_SKIP() << error.what();
    }
  }
};

TEST_P(Gpu, MakesTheUpdateThatTheCpuDoesWithAndWithoutAGraph) {
  for (const int steps : {1, 6})
    expect_alike(updated(Backend::cuda, batch, steps), updated(Backend::libtorch, batch, steps), 1000);
}

TEST_P(Gpu, MakesTheUpdateThatTheCpuDoesFromMinibatchesOfUnequalSizes) {
  compute_with_threads(3);
  expect_alike(updated(Backend::cuda, batch, 3, 5), updated(Backend::libtorch, batch, 3, 5), 2000);
}

/// As the main network's do, while an exploiter is trained and dropped.
TEST_P(Gpu, GraphsOutliveThoseOfAnotherNetwork) {
  const auto after_two_updates = [&](Backend backend) -> Updated {
    PpoOptions options = config.ppo;
    options.backend = backend;
    options.minibatch = options.update;
    options.epochs = options.imitation.epochs = 5;
    Ppo ppo(options, config.play, state);
    ppo.update(batch, 0.5, {});
    for (int exploiter = 0; exploiter < 2; ++exploiter) updated(backend, batch, 6);
    const LossTerms terms = ppo.update(batch, 0.5, {}).terms;
    return {ppo.state(), terms};
  };
  expect_alike(after_two_updates(Backend::cuda), after_two_updates(Backend::libtorch), 2000);
}

TEST_P(Gpu, GivesEachThreadTheCpusLogitsAndValues) { expect_own_answers_when_shared(Backend::cuda, 0.02F); }

INSTANTIATE_TEST_SUITE_P(Each, Backends, every_case(), ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Each, Layers, every_layer(), ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Each, Gpu, every_case(), ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Layers, Gpu, every_layer(), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace palestra::test
