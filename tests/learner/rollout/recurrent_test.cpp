// A recurrent state, from the match in which it arises to the minibatch that is trained on.
#include <ATen/ops/gru_cell.h>
#include <nlohmann/json.hpp>

#include "learner/algorithms/torch_loss.hpp"
#include "learner/data/traces.hpp"
#include "learner/evaluation/exploit.hpp"
#include "policies/network/compute.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

struct Seating {
  std::string name;
  std::string game;
  std::string toml;
  OpponentKind rival = OpponentKind::self;

  friend std::ostream& operator<<(std::ostream& out, const Seating& one) { return out << one.name; }
};

class Recurrent : public ::testing::TestWithParam<Seating> {
 protected:
  Recurrent() {
    compute_with_threads(1);
    // Its states are of another size, so that one in the wrong place is an error.
    const Graph other = config_of(GetParam().game, "network = {core = 'gru', hidden = [8]}").play.graph;
    const Contestant rival{"rival", std::make_shared<const Policy>(Policy::untrained(*config.play.ruleset, other, 1))};
    OpponentMix mix;
    if (GetParam().rival != OpponentKind::self) mix.push_back({rival, GetParam().rival, 1});
    setup = setup_of(config, 0, mix);
  }

  TrainConfig config = config_of(GetParam().game, "network.core = 'gru'\n" + GetParam().toml);
  const Encoding& encoding = config.play.encoding;
  RolloutSetup setup;
};

TEST_P(Recurrent, EachRowStartsFromTheStateThatItsSeatsLastOneLeft) {
  RolloutWorker worker(config.play, 1);
  const auto network = make_executor(Backend::native, config.play.graph, encoding, setup.weights->values);
  int linked = 0;
  int fresh = 0;
  for (int count = 0; count < 4; ++count) {
    const Parcel parcel = worker.collect(setup).packed(encoding);
    parcel.check(*config.play.ruleset, encoding);
    std::vector<float> values;
    network->forward(parcel.decisions, values);
    for (std::size_t row = 0; row < parcel.size(); ++row) {
      const std::span<const float> state = parcel.decisions.states[row];
      fresh += std::ranges::count(state, 0) == encoding.state ? 1 : 0;
      if (parcel.links[row] == 0) continue;
      ++linked;
      ASSERT_THAT(state, Pointwise(FloatNear(1e-5F), network->states()[row - parcel.links[row]]));
    }
  }
  EXPECT_GT(linked, 1000);
  EXPECT_GE(fresh, config.play.rollout.games / 2);
  EXPECT_LT(fresh, linked);
}

TEST_P(Recurrent, TrainingCarriesTheStateAlongASequence) {
  constexpr int length = 7;
  const Parcel parcel = RolloutWorker(config.play, 1).collect(setup).packed(config.play.encoding);
  Minibatch minibatch{Batch(encoding)};
  std::vector<Sample> samples(parcel.size());
  for (std::uint32_t row = 0; Sample& sample : samples) sample = {&parcel, row++, 0};
  minibatch.gather(samples);
  const Network network(config.play.graph, encoding, setup.weights->values);
  Inputs inputs(std::array{minibatch.decisions.view()}, Device(), std::ssize(samples) + 10);
  const at::Tensor stored = network.forward(inputs).states.slice(0, 0, std::ssize(samples));

  inputs.chain(minibatch.predecessors.rows(), length, Device());
  const at::Tensor carried = inputs.sequences[0].masked_select(inputs.sequences[1].gt(0));
  EXPECT_GT(carried.numel(), std::ssize(samples) / 2);
  inputs.states.index_fill_(0, carried, 0.5);
  EXPECT_THAT(to_vector(network.forward(inputs).states.slice(0, 0, std::ssize(samples))),
              Pointwise(FloatNear(1e-5F), to_vector(stored)));
}

TEST_P(Recurrent, ARestoredWorkerCarriesOnExactly) {
  RolloutWorker worker(config.play, 1, true);
  worker.collect(setup);
  RolloutWorker restored(config.play, 2, true);
  restored.restore(Json::from_cbor(Json::to_cbor(worker.state())));
  const Parcel expected = worker.collect(setup).packed(config.play.encoding);
  EXPECT_TRUE(std::ranges::equal(restored.collect(setup).packed(config.play.encoding).bytes.data, expected.bytes.data));
}

INSTANTIATE_TEST_SUITE_P(Each, Recurrent,
                         ::testing::Values(Seating{"SelfPlay", "truco", ""},
                                           Seating{"Traces", "mus", "ppo.critic = 'action'"},
                                           Seating{"Opponent", "clash", "", OpponentKind::pool},
                                           Seating{"Teacher", "truco", "", OpponentKind::teacher}),
                         ::testing::PrintToStringParamName());

TEST(RecurrentPolicies, TheCoreIsPyTorchsGru) {
  const TrainConfig config = config_of("truco", "network.core = 'gru'");
  const std::vector<float> weights = opinionated_weights(config.play.graph);
  const Network network(config.play.graph, config.play.encoding, weights);
  std::map<std::string, at::Tensor> tensors;
  for (const auto& [name, shape, offset, size] : config.play.graph.parameters())
    tensors[name] = network.weights().narrow(0, offset, size).view(shape);
  const Inputs inputs(parcel_of(config).decisions);
  const Network::Output output = network.forward(inputs);
  const at::Tensor expected =
      at::gru_cell(output.features.sub(output.states), inputs.states, tensors["core.input.weight"],
                   tensors["core.state.weight"], tensors["core.input.bias"], tensors["core.state.bias"]);
  EXPECT_THAT(to_vector(output.states), Pointwise(FloatNear(1e-5F), to_vector(expected)));
}

TEST(RecurrentParcels, AStateThatNoGruCouldGiveIsRefused) {
  const TrainConfig config = config_of("truco", "network.core = 'gru'");
  const Parcel parcel = parcel_of(config);
  for (const float value : {2.0F, NAN}) {
    const_cast<float&>(parcel.decisions.states.items[5]) = value;
    EXPECT_THAT(error_of([&] { parcel.check(*config.play.ruleset, config.play.encoding); }),
                HasSubstr("a recurrent state is invalid"));
  }
}

TEST(RecurrentParcels, ARowHasOneSuccessorWhateverItsLinksSay) {
  Parcel parcel = parcel_of(config_of("truco", "network.core = 'gru'"));
  const std::vector<std::uint32_t> links = {9, 1, 2, UINT32_MAX, 1};
  parcel.links = links;
  Predecessors predecessors;
  for (std::uint32_t row = 0; row < links.size(); ++row) predecessors.add(parcel, row);
  EXPECT_THAT(predecessors.rows(), ::testing::ElementsAre(-1, 0, -1, -1, 3));
}

TEST(RecurrentPolicies, AnExactBestResponseMeetsTheStatesOfPlay) {
  const TrainConfig config = config_of("leduc", "network.core = 'gru'");
  const Ruleset& ruleset = *config.play.ruleset;
  Policy policy = Policy::untrained(ruleset, config.play.graph, 1);
  policy.weights = opinionated_weights(policy.graph);
  const PolicyPlayer player(portable_executor(policy.graph, ruleset.encoding, policy.weights), ruleset.encoding);
  std::map<std::vector<std::uint8_t>, std::vector<float>> states;
  const double figure = config.play.game->exploitability(ruleset, [&](BatchView rows, std::span<const int> previous) {
    const Grid<float> along = player.states_along(rows, previous);
    for (std::size_t row = 0; row < rows.size(); ++row)
      states[{rows.dense[row].begin(), rows.dense[row].end()}] = {along[row].begin(), along[row].end()};
    rows.states = along.view();
    return player.choice_probabilities(rows);
  });
  EXPECT_EQ(exact_exploitability({"policy", std::make_shared<const Policy>(policy)}, *config.play.game, ruleset),
            figure);
  const Parcel played = parcel_of(config, 1);
  for (std::size_t row = 0; row < played.size(); ++row) {
    const auto seen = played.decisions.dense[row];
    ASSERT_THAT(played.decisions.states[row], Pointwise(FloatNear(1e-5F), states.at({seen.begin(), seen.end()})));
  }
}

}  // namespace
}  // namespace palestra::test
