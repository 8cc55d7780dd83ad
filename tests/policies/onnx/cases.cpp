// Writes ONNX models into a folder, each with some inputs and the outputs that our own executor gives for them.
// test_onnx.py runs the models.
#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "engine/outside/layout.hpp"
#include "policies/onnx/export.hpp"
#include "policies/sampling.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

constexpr std::size_t rows_of_a_case = 60;

template <class T>
Json list(std::span<T> items, double scale = 1) {
  Json all = Json::array();
  for (const auto item : items) all.push_back(item * scale);
  return all;
}

Json softmax(std::span<float> logits, std::span<const std::uint8_t> mask, const Handicap& handicap,
             std::span<const float> boldness = {}) {
  handicap.apply(logits, mask, boldness);
  return list(logits, 1 / masked_exp(logits, mask));
}

struct Row {
  Json inputs;
  Json outputs;
};

/// Runs the batch's one row.
std::span<float> forward(Executor& network, const Batch& batch, Row& row) {
  std::vector<float> values;
  const std::span<float> logits = network.forward(batch.view(), values)[0];
  row.outputs["value"] = values[0];
  if (network.state_size() > 0) {
    row.inputs["state"] = list(batch.states[0]);
    row.outputs["next_state"] = list(network.states()[0]);
  }
  return logits;
}

Row compiled_row(Executor& network, const Encoding& encoding, const Batch& batch, const Handicap& handicap) {
  Row row{{{"observation", list(batch.dense[0], 1.0 / full_scale)}, {"mask", list(batch.choice_masks[0])}}, {}};
  row.outputs["probabilities"] =
      softmax(forward(network, batch, row), batch.choice_masks[0], handicap, encoding.boldness);
  if (encoding.sparse > 0) row.inputs["feature_indices"] = row.inputs["feature_weights"] = Json::array();
  for (const auto [index, weight] : batch.sparse[0]) {
    row.inputs["feature_indices"].push_back(index);
    row.inputs["feature_weights"].push_back(1.0 * weight / full_scale);
  }
  std::vector<std::uint8_t> mask(encoding.targets, 1);
  for (int choice = 0; encoding.targets > 0 && choice < encoding.choices; ++choice) {
    mask[choice] = 0;
    TargetedRows targeted({}, encoding);
    targeted.rows = {0};
    targeted.choices = {choice};
    row.inputs["target_mask"].push_back(mask);
    row.outputs["target_probabilities"].push_back(
        softmax(network.target_logits(targeted)[0], mask, handicap.for_targets()));
  }
  return row;
}

Row outside_row(Executor& network, const Layout& layout, Seat seat, Batch batch, Random& random) {
  const Layout::Agent& agent = layout.agents()[seat];
  std::vector<float> observation;
  for (const Space* leaf : agent.observation.leaves()) {
    for (int i = 0; i < leaf->size; ++i) {
      const int most = leaf->type == Space::Type::discrete ? leaf->sizes[i]
                       : leaf->type == Space::Type::pixels ? 256
                                                           : 3;
      observation.push_back(random.chance(0.4) ? 0 : static_cast<float>(random.below(most)));
    }
  }
  std::vector<std::uint8_t> mask(agent.mask_size, 1);
  if (!mask.empty()) mask[1] = random.below(2);
  layout.add_observation(seat, observation, mask, batch);
  for (float& value : batch.states.add_row()) value = static_cast<float>(random.uniform());
  Row row{{{"observation", observation}}, {}};
  std::span<float> outputs = forward(network, batch, row);
  if (!layout.encoding().components.empty()) outputs = network.components()[0];
  outputs = outputs.subspan(layout.place(seat).first_output);
  for (int i = 0, first = 0; i < agent.action.size; ++i) {
    if (agent.action.type == Space::Type::box) {
      const Normal normal(outputs[first], outputs[first + 1]);
      first += 2;
      row.outputs["mean"].push_back(normal.mean + (agent.action.is_bounded(i) ? 1.0 : 0.0));  // its box is 0 to 2
      row.outputs["deviation"].push_back(std::exp(normal.log_deviation));
      continue;
    }
    const int size = agent.action.sizes[i];
    for (const Json& share : softmax(outputs.subspan(first, size), std::span(mask).subspan(first, size), {}))
      row.outputs["probabilities"].push_back(share);
    row.inputs["mask"] = mask;
    first += size;
  }
  return row;
}

/// With no champion, the weights are random.
void write_case(const std::filesystem::path& stem, const std::string& game, const std::string& toml,
                const std::string& champion = "", Seat seat = 0) {
  const TrainConfig config = config_of(game, toml);
  const Ruleset& ruleset = *config.play.ruleset;
  Policy policy = Policy::untrained(ruleset, config.play.graph, 1);
  const std::vector<float> noise = opinionated_weights(policy.graph);
  std::ranges::transform(policy.weights, noise, policy.weights.begin(),
                         [](float weight, float more) { return weight + 0.3F * more; });
  std::ranges::fill(Normalization(std::span(policy.weights), policy.graph.encoder.reals, false).deviations, 0.5);
  const Contestant player = champion.empty() ? Contestant{"made", std::make_shared<const Policy>(policy)}
                                             : Contestant::find(champion, *config.play.game, ruleset);
  write_file(stem.string() + ".onnx", onnx::export_policy(player, ruleset, seat).bytes);

  const auto network = portable_executor(player.policy->graph, ruleset.encoding, player.policy->weights);
  const Parcel played = parcel_of(config);
  Random random(1);
  Json rows = Json::array();
  for (std::size_t count = 0; count < rows_of_a_case; ++count) {
    Batch batch(config.play.encoding);
    if (!ruleset.layout) batch.add_row(played.decisions, count * played.size() / rows_of_a_case);
    const auto [inputs, outputs] = ruleset.layout
                                       ? outside_row(*network, *ruleset.layout, seat, batch, random)
                                       : compiled_row(*network, ruleset.encoding, batch, Handicap::of(player.level));
    rows.push_back({{"inputs", inputs}, {"outputs", outputs}});
  }
  write_file(stem.string() + ".json", rows.dump());
}

void write_cases(const std::filesystem::path& folder) {
  const std::string long_matches = "rollout = {games = 2, parcel = 1000}\n";
  for (const std::string game : {"truco", "mus", "clash"}) {
    write_case(folder / game, game, long_matches, "champion");
    write_case(folder / (game + "-easy"), game, long_matches, "champion:easy");
  }
  write_case(folder / "gru", "truco", "network = {core = 'gru', layer_norm = true}");
  write_case(folder / "troops", "clash", long_matches + "network = {core = 'gru', entities = 'attention'}");
  write_case(folder / "set", "hunt", "network.attention = {width = 24, heads = 3, blocks = 2}");
  write_case(folder / "board", "hunt", "rules.shape = 'board'");
  write_case(folder / "picture", "hunt", "rules.shape = 'picture'");
  for (const Seat seat : {0, 1}) {
    write_case(folder / concat("choice-", seat), "steering", "", "", seat);
    write_case(folder / concat("fields-", seat), "steering",
               "rules = {fields = true, vectors = true}\nnetwork = {core = 'gru', entities = 'attention'}", "", seat);
  }
}

}  // namespace
}  // namespace palestra::test

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): any failure is the test's
  if (argc != 2) return 2;
  palestra::test::write_cases(argv[1]);
}
