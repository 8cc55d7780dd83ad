// The action-value critic's two backends against each other.
#include "core/error.hpp"
#include "learner/data/traces.hpp"
#include "tests/learner/algorithms/one_update.hpp"
#include "tests/support/instruction_sets.hpp"

namespace palestra::test {
namespace {

class ActionValues : public OneUpdate {
 protected:
  ActionValues() {
    state.magnet = near_the_start(4);
    state.critic = opinionated_weights(critic, 5);
    state.critic_first_moments = state.critic_second_moments = std::vector<float>(state.critic.size());
    state.critic_steps = 500;
  }

  /// Adam's first step is the gradient's sign, which rounding can flip, so the moments stand for the step.
  void expect_same_step(const Updated& ours, const Updated& reference, double slack = 1) const {
    for (const auto& [name, term] : LossTerms::fields()) {
      EXPECT_NEAR(ours.terms.*term, reference.terms.*term, slack * 1e-4 * (1 + std::abs(reference.terms.*term)))
          << name;
    }
    expect_alike(ours.state.first_moments, reference.state.first_moments, slack * 2e-4);
    expect_alike(ours.state.magnet, reference.state.magnet, slack * 1e-4);
    expect_alike(ours.state.critic_first_moments, reference.state.critic_first_moments, slack * 2e-4, &critic);
    expect_alike(ours.state.critic, reference.state.critic, slack * 1e-3, &critic);
  }

  const Graph critic = Graph::critic_of(graph, encoding).first;
};

TEST_P(ActionValues, TheBackendsAgreeOnTheLossAndBothGradients) {
  const Updated reference = updated(Backend::libtorch, batch);
  with_each_instruction_set([&] {
    for (const int threads : {1, 3}) {
      compute_with_threads(threads);
      expect_same_step(updated(Backend::native, batch), reference);
    }
  });
}

TEST_P(ActionValues, TheBackendsAgreeOnAPolicysAdvantages) {
  Traces traces(encoding);
  traces.gather(std::span(batch.samples).first(1), 1, 1);
  const auto advantages = [&](Backend backend) {
    const auto executor = make_executor(backend, graph, encoding, state.weights);
    std::vector<float> values;
    executor->forward(traces.decisions.view(), values);
    const auto row = executor->advantages()[0];
    return std::vector(row.begin(), row.end());
  };
  EXPECT_EQ(advantages(Backend::native).size(), encoding.choices);
  EXPECT_THAT(advantages(Backend::native),
              ::testing::Pointwise(::testing::FloatNear(2e-5F), advantages(Backend::libtorch)));
}

TEST_P(ActionValues, ACriticThatDivergesIsAnError) {
  for (const float scale : {1e3F, 1e30F}) {
    state.critic = opinionated_weights(critic, 5);
    for (float& weight : state.critic) weight *= scale;
    for (const Backend backend : {Backend::native, Backend::libtorch}) {
      EXPECT_THAT(error_of([&] { updated(backend, batch); }), HasSubstr("diverged in update 1: the critic"));
    }
  }
}

class ActionValuesOnGpu : public ActionValues {
  void SetUp() override {
    try {
      require(Backend::cuda);
    } catch (const UsageError& error) {
      GTEST_SKIP() << error.what();
    }
  }
};

TEST_P(ActionValuesOnGpu, MakeTheUpdateThatTheCpuDoesWithAndWithoutAGraph) {
  for (const int steps : {1, 6}) {
    expect_same_step(updated(Backend::cuda, batch, steps), updated(Backend::libtorch, batch, steps), 1000);
  }
}

auto cases() {
  return ::testing::Values(
      Case{"Deals", "truco", "network.layer_norm = true\nppo = {critic = 'action', bonus.truco = 0.3}"},
      Case{"Partners", "mus", "rules.senas = true\nnetwork.hidden = [37]\nppo = {critic = 'action', momentum = 0.5}"},
      Case{"NoDeals", "leduc", "network.hidden = [20, 20]\nppo = {critic = 'action', magnet = 0, lambda = 1}"},
      Case{"Reals", "steering", "ppo.critic = 'action'"},
      Case{"Targets", "clash", "network.hidden = [32]\nrollout.explore = 0\nppo = {critic = 'action', gamma = 0.99}"});
}

INSTANTIATE_TEST_SUITE_P(Each, ActionValues, cases(), ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Each, ActionValuesOnGpu, cases(), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace palestra::test
