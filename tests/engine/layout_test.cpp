#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "engine/outside/name.hpp"
#include "engine/outside/outside_ruleset.hpp"
#include "tests/support/support.hpp"

namespace palestra::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsNan;

constexpr std::string_view two_ways = R"({"type": "discrete", "shape": [], "sizes": [2], "starts": [5]})";
constexpr std::string_view pair = R"({"type": "box", "shape": [2]})";

Json agent(const std::string& name, std::string_view observation, std::string_view action = two_ways) {
  return {{"name", name}, {"observation", parse_json(observation)}, {"action", parse_json(action)}};
}

OutsideRuleset ruleset_of(const std::vector<Json>& agents, bool agent_input = false) {
  return {std::make_shared<const Layout>("python:made:up", Json{{"agents", agents}}, agent_input), {}};
}

Batch rows_of(const Ruleset& ruleset, std::string_view view) {
  Batch rows(ruleset.encoding);
  ruleset.read_view(parse_json(view))->observe(rows);
  return rows;
}

TEST(Layout, ADictIsReadInTheOrderOfItsKeysWithItsMask) {
  const auto ruleset = ruleset_of({agent("a", R"({"type": "dict", "items": {
      "z": {"type": "box", "shape": [2, 1]}, "action_mask": {"type": "mask"},
      "b": {"type": "tuple", "items": [{"type": "discrete", "shape": [2], "sizes": [2, 3], "starts": [0, -1]},
                                       {"type": "pixels", "shape": [1]}]}}})")});
  const Batch rows =
      rows_of(ruleset, R"({"observation": {"z": [[1e9], [-2]], "b": [[1, -1], [7]], "action_mask": [0, 1]}})");
  EXPECT_THAT(rows.dense.items, ElementsAre(0, 255, 255, 0, 0, 7));
  EXPECT_THAT(rows.reals.items, ElementsAre(1e9, -2));
  EXPECT_THAT(rows.choice_masks.items, ElementsAre(0, 1));
  EXPECT_EQ(rows_of(ruleset, R"({"observation": [1, -1, 7, 1e9, -2], "mask": [false, true]})"), rows);
}

TEST(Layout, AgentsWhoseSpacesDifferHaveInputsAndOutputsOfTheirOwn) {
  const auto ruleset =
      ruleset_of({agent("a", pair), agent("b", R"({"type": "box", "shape": []})",
                                          R"({"type": "box", "shape": [2], "low": [0, null], "high": [10, 3]})")});
  Batch rows = rows_of(ruleset, R"({"observation": 4, "agent": "b"})");
  EXPECT_THAT(rows.reals.items, ElementsAre(IsNan(), IsNan(), 4));
  EXPECT_THAT(rows.component_masks.items, ElementsAre(0, 0, 1, 1, 1, 1));
  ruleset.layout->add_action(1, std::array{7.5F, -20.0F}, rows);
  EXPECT_THAT(rows.components.items, ElementsAre(0, 0.5, -20));
  EXPECT_NO_THROW(rows.view().check(ruleset.encoding));

  const auto view = ruleset.read_view(parse_json(R"({"observation": 4, "agent": 1})"));
  EXPECT_EQ(view->spell_row(rows.view(), 0), "[7.5,-20.0]");
  rows.components.items = {0, -3, 8};
  EXPECT_EQ(view->spell_row(rows.view(), 0), "[0.0,3.0]");
}

TEST(Layout, ALargeImageIsAveragedOverSquares) {
  const auto ruleset = ruleset_of({agent("a", R"({"type": "pixels", "shape": [101, 100, 3]})")});
  std::vector<float> image(std::size_t{101} * 100 * 3);
  image[1] = 200;    // green, in the first square
  image.back() = 8;  // blue, in a last square that has two pixels
  Batch rows(ruleset.encoding);
  ruleset.layout->add_observation(0, image, std::array<std::uint8_t, 2>{1, 1}, rows);
  ASSERT_EQ(rows.dense.items.size(), 51 * 50 * 3);
  EXPECT_EQ(rows.dense.items[1], 50);
  EXPECT_EQ(rows.dense.items.back(), 4);
}

TEST(Layout, ABadViewIsRefusedByItsCause) {
  const auto alike = ruleset_of({agent("a", R"({"type": "box", "shape": [2, 3]})")});
  const auto told_apart = ruleset_of({agent("a", two_ways), agent("b", two_ways)}, true);
  const auto refusal = [](const Ruleset& ruleset, std::string_view view) {
    return error_of([&] { rows_of(ruleset, view); });
  };
  EXPECT_THAT(refusal(alike, R"({"observation": [1, 2]})"), HasSubstr("has 2 numbers, and must have 6"));
  EXPECT_THAT(refusal(alike, R"({"observation": [[1, 2], [3, 4], [5, 6]]})"), HasSubstr("the shape [2,3]"));
  EXPECT_THAT(refusal(alike, R"({"observation": [1, 2, 3, 4, 5, "6"]})"), HasSubstr("only numbers"));
  EXPECT_THAT(refusal(told_apart, R"({"observation": 5})"), HasSubstr("'agent' is missing"));
  EXPECT_THAT(refusal(told_apart, R"({"observation": 5, "agent": "c"})"), HasSubstr("one of a, b"));
  EXPECT_THAT(refusal(told_apart, R"({"observation": 7, "agent": 0})"), HasSubstr("from 5 to 6"));
  EXPECT_THAT(refusal(told_apart, R"({"observation": 5, "agent": 0, "mask": [0, 0]})"), HasSubstr("allows no action"));
  EXPECT_THAT(refusal(told_apart, R"({"observation": 5, "agent": 0, "mask": [1]})"), HasSubstr("must have 2"));
  EXPECT_THAT(rows_of(told_apart, R"({"observation": 6, "agent": "b"})").dense.items, ElementsAre(0, 255, 0, 255));
}

TEST(Layout, SpacesPastALimitAreRefused) {
  const auto refusal = [](const std::vector<Json>& agents) { return error_of([&] { ruleset_of(agents); }); };
  EXPECT_THAT(refusal(std::vector(65, agent("a", pair))), HasSubstr("from 1 to 64"));
  EXPECT_THAT(refusal({agent("a", R"({"type": "box", "shape": [65536]})")}), HasSubstr("more than 65535 inputs"));
  EXPECT_THAT(refusal({agent("a", R"({"type": "pixels", "shape": [1000000, 1000000]})")}),
              HasSubstr("at most 1048576"));
  EXPECT_THAT(refusal({agent("a", pair, R"({"type": "tuple", "items": []})")}), HasSubstr("discrete or a box"));
}

TEST(OutsideName, IsKnownWithoutItsFilesFolder) {
  EXPECT_EQ(identity_of("Python: games/My.PY:Make"), "python:My.PY:Make");
  EXPECT_EQ(identity_of("pettingzoo:classic/connect_four-v3"), "pettingzoo:classic/connect_four-v3");
  EXPECT_EQ(identity_of("runs/truco:easy"), "runs/truco:easy");
  EXPECT_EQ(OutsideName::parse("python:../my.py:make")->from("/a/b").target, "/a/my.py:make");
  EXPECT_EQ(OutsideName::parse("python:my.game:make")->from("/a/b").target, "my.game:make");
}

}  // namespace
}  // namespace palestra::test
