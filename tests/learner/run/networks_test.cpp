// Choosing a network's layers, storing them, and starting from a policy of a smaller game.
#include "engine/limits.hpp"
#include "engine/outside/outside_ruleset.hpp"
#include "learner/memory_check.hpp"
#include "policies/growth.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

Policy policy_of(const std::string& game, const std::string& toml) {
  const TrainConfig config = config_of(game, toml);
  Policy policy = Policy::untrained(*config.play.ruleset, config.play.graph, 1);
  policy.weights = opinionated_weights(policy.graph);
  return policy;
}

std::shared_ptr<const Ruleset> outside(const std::string& observation, int actions = 3) {
  const Json description = parse_json(
      concat(R"({"agents": [{"name": "a", "observation": )", observation,
             R"(, "action": {"type": "discrete", "shape": [], "starts": [0], "sizes": [)", actions, "]}}]}"));
  return std::make_shared<const OutsideRuleset>(std::make_shared<const Layout>("python:made:up", description, false),
                                                config::Settings());
}

Graph default_for(const std::string& type, const std::string& shape) {
  return Graph::read(config::Reader(), outside(concat(R"({"type": ")", type, R"(", "shape": )", shape, '}'))->encoding);
}

TEST(Networks, TheDefaultFollowsTheObservationsShape) {
  const auto axes = [](const std::string& type, const std::string& shape) {
    const Field field = default_for(type, shape).encoder.fields.at(0);
    return std::array{field.height, field.width, field.channels()};
  };
  EXPECT_THAT(axes("box", "[6, 7, 2]"), ElementsAre(6, 7, 2));
  EXPECT_THAT(axes("box", "[3, 6, 7]"), ElementsAre(6, 7, 3));
  EXPECT_THAT(axes("box", "[8, 8, 111]"), ElementsAre(8, 8, 111));
  EXPECT_THAT(axes("box", "[20, 8, 8]"), ElementsAre(8, 8, 20));
  EXPECT_THAT(axes("pixels", "[40, 30]"), ElementsAre(40, 30, 1));
  EXPECT_THAT(axes("pixels", "[210, 160, 3]"), ElementsAre(70, 54, 3));
  EXPECT_THAT(axes("pixels", "[4, 20, 20, 3]"), ElementsAre(20, 20, 12));
  for (const char* shape : {"[8]", "[5, 5]", "[3, 3, 2]"})
    EXPECT_TRUE(default_for("box", shape).encoder.fields.empty()) << shape;
  EXPECT_TRUE(config_of("clash").play.graph.encoder.fields.empty());
  EXPECT_EQ(config_of("hunt").play.graph.heads.pointer, 0);
  EXPECT_TRUE(config_of("hunt", "network.entities = 'mlp'").play.graph.encoder.fields.empty());
}

TEST(Networks, OneThatDoesNotFitIsRefusedByItsOption) {
  const auto refusal = [](const std::string& game, const std::string& toml) {
    return error_of([&] { config_of(game, toml); });
  };
  EXPECT_THAT(refusal("truco", "network.images = 'conv'"), AllOf(HasSubstr("'network.images'"), HasSubstr("no board")));
  EXPECT_THAT(refusal("truco", "network.entities = 'attention'"),
              AllOf(HasSubstr("'network.entities'"), HasSubstr("no set")));
  EXPECT_THAT(refusal("truco", "network.core = 'lstm'"), AllOf(HasSubstr("'network.core'"), HasSubstr("gru")));
  EXPECT_THAT(refusal("truco", "network = {core = 'gru', hidden = [2000]}"),
              HasSubstr("'network.hidden' must end with"));
  EXPECT_THAT(refusal("truco", "ppo.sequence = 8"), HasSubstr("'ppo.sequence' goes only with network.core"));
  EXPECT_THAT(refusal("clash", "network.attention.width = 64"), HasSubstr("goes only with network.entities"));
  EXPECT_THAT(refusal("hunt", "network.attention.heads = 5"), HasSubstr("'network.attention.heads' must divide"));
  EXPECT_THAT(refusal("hunt", "rules.shape = 'board'\nnetwork.conv = {channels = 512, blocks = 2}"),
              HasSubstr("'network.conv.channels' makes"));
  const TrainConfig huge = config_of("hunt", R"(
    rules.shape = 'picture'
    network.conv = {channels = 96, blocks = 32}
    ppo = {update = 262144, minibatch = 262144, variety = 0.1}
  )");
  EXPECT_THAT(error_of([&] { check_memory(huge, 1, true); }),
              AllOf(HasSubstr("'network.conv.channels' needs about"), HasSubstr("'ppo.minibatch'")));
  EXPECT_NO_THROW(check_memory(huge, 1024, true));
}

TEST(Networks, AGamesFieldsMustLieInItsObservation) {
  const auto refusal = [](const std::vector<Field>& fields, int target_field = -1) {
    return error_of([&] {
      check_limits({"bad"}, {.dense = 20, .choices = 1, .fields = fields, .target_field = target_field}, {});
    });
  };
  EXPECT_THAT(refusal({Field::image(1, 4, 5, 1)}), HasSubstr("field 0 lies outside"));
  EXPECT_THAT(refusal({Field::sparse_entities(4, 2)}), HasSubstr("field 0 lies outside"));
  EXPECT_THAT(refusal({Field::image(0, 0, 5, 1)}), HasSubstr("field 0 must have from 1"));
  EXPECT_THAT(refusal({Field::entities(0, 4, 2), Field::entities(7, 4, 2)}), HasSubstr("field 1 must start after"));
  EXPECT_THAT(refusal({Field::entities(0, 4, 2)}, 0), HasSubstr("'target_field'"));
}

TEST(Networks, AFileKeepsEveryLayer) {
  for (const Policy& policy : {policy_of("hunt", "network.core = 'gru'"),
                               policy_of("steering", "rules.fields = true\nnetwork.entities = 'attention'")}) {
    const Policy read = Policy::parse(policy.to_bytes());
    EXPECT_EQ(read.graph, policy.graph);
    EXPECT_EQ(read.weights, policy.weights);
  }
}

TEST(Networks, AFileWithAnUnknownLayerSaysWhoWroteIt) {
  for (const std::string layer : {R"("core": "lstm")", R"("mixer": 3)", R"("fields": [9, 0, 0, 1, 1, 1, 1])"}) {
    TensorFile file = policy_of("truco", "").to_file();
    file.metadata["architecture"].insert(1, layer + ',');
    file.metadata["written_by"] = "7.1.0";
    EXPECT_THAT(error_of([&] { Policy::parse(file.to_bytes(Policy::format)); }),
                AllOf(HasSubstr("written by Palestra '7.1.0'"), HasSubstr("this version, " + Policy::own_version())));
  }
}

/// The logits of the first row, and then its value.
std::vector<float> answer(const Policy& policy, const Ruleset& ruleset, const BatchView& rows) {
  std::vector<float> values;
  const auto network = portable_executor(policy.graph, ruleset.encoding, policy.weights);
  const std::span<const float> logits = network->forward(rows, values)[0];
  values.resize(1);
  values.insert(values.begin(), logits.begin(), logits.end());
  return values;
}

TEST(Growth, ASetThatGainsRoomTreatsEachPlaceAsItDid) {
  const auto before = outside(R"({"type": "box", "shape": [2, 2]})");
  const auto after = outside(R"({"type": "box", "shape": [4, 2]})");
  Policy small = Policy::untrained(*before, Graph::read(reader_of("entities = 'attention'"), before->encoding), 1);
  small.weights = opinionated_weights(small.graph);
  const Normalization statistics(std::span(small.weights), 4, false);
  std::ranges::copy(std::array{300.0F, 5.0F, 300.0F, 5.0F}, statistics.means.begin());
  for (const auto same : {statistics.deviations, statistics.counts, statistics.active}) std::ranges::fill(same, 50);
  const auto answer_to = [](const Policy& policy, const Ruleset& ruleset, const std::vector<float>& observation) {
    Batch rows(ruleset.encoding);
    ruleset.layout->add_observation(0, observation, std::vector<std::uint8_t>(3, 1), rows);
    return answer(policy, ruleset, rows.view());
  };
  EXPECT_THAT(answer_to(grown_to_fit(small, *after), *after, {0, 0, 350, 1, 0, 0, 200, 9}),
              Pointwise(FloatNear(1e-4F), answer_to(small, *before, {200, 9, 350, 1})));
}

TEST(Growth, APolicyIgnoresTheNewBytesOfACellOrAnEntity) {
  for (const std::string shape : {"set", "board", "picture"}) {
    const std::string rules = concat("rules.shape = '", shape, "'\n");
    const Policy small = policy_of("hunt", rules);
    const TrainConfig before = config_of("hunt", rules);
    const TrainConfig after = config_of("hunt", rules + "rules.extra = 2");
    const Policy grown = grown_to_fit(small, *after.play.ruleset);
    EXPECT_FALSE(grown.misfit(*after.play.ruleset));
    EXPECT_THAT(answer(grown, *after.play.ruleset, parcel_of(after).decisions),
                Pointwise(FloatNear(1e-4F), answer(small, *before.play.ruleset, parcel_of(before).decisions)));
    EXPECT_THAT(error_of([&] { grown_to_fit(grown, *before.play.ruleset); }), HasSubstr("the game has only"));
  }
}

}  // namespace
}  // namespace palestra::test
