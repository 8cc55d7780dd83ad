#include "policies/onnx/export.hpp"

#include <nlohmann/json.hpp>

#include "config/toml.hpp"
#include "core/error.hpp"
#include "policies/handicap.hpp"
#include "policies/onnx/layers.hpp"
#include "policies/sampling.hpp"

namespace palestra::onnx {
namespace {

/// A masked softmax over the last axis, after the handicap. Where the mask allows nothing, all are 0.
Value probabilities(Builder& model, Value logits, const Value& mask, const Handicap& handicap,
                    std::span<const float> boldness = {}) {
  constexpr float forbidden = -1e30F;
  const auto masked = [&](const Value& all) { return model.node("Where", {mask, all, model.number(forbidden)}); };
  if (handicap.temperature != 1 || handicap.caution != 0) {
    const Value lead = model.node("Sub", {logits, model.unsqueeze(model.max(masked(logits), -1), -1)});
    const Value bold = boldness.empty() ? model.number(0) : model.floats(boldness);
    const Value stays_sharp = model.node("Or", {model.node("Greater", {bold, model.number(0)}),
                                                model.node("Less", {lead, model.number(-handicap.reach)})});
    logits = model.node(
        "Where", {stays_sharp, model.node("Sub", {lead, model.node("Mul", {bold, model.number(handicap.caution)})}),
                  model.node("Div", {lead, model.number(handicap.temperature)})});
  }
  return model.node("Mul", {model.node("Softmax", {masked(logits)}), model.to_float(mask)});
}

/// Choices that share a name are numbered from 0.
Json move_names(const Encoding& encoding) {
  Json names = Json::array();
  std::map<std::string, int> met;
  for (const std::string& name : encoding.choice_names)
    names.push_back(std::ranges::count(encoding.choice_names, name) > 1 ? concat(name, ' ', met[name]++) : name);
  while (std::ssize(names) < encoding.choices) names.push_back(std::to_string(names.size()));
  return names;
}

void add_choices(Builder& model, Layers& layers, const Value& head, const Encoding& encoding,
                 const Handicap& handicap) {
  const Value mask = model.input("mask", Type::boolean, {encoding.choices});
  model.output("probabilities",
               probabilities(model, model.slice(head, 0, encoding.choices), mask, handicap, encoding.boldness),
               {encoding.choices});
  model.describe("moves", to_line(move_names(encoding)));
  if (encoding.targets == 0) return;
  const Integers shape = {encoding.choices, encoding.targets};
  const Value target_mask = model.input("target_mask", Type::boolean, shape);
  model.output("target_probabilities",
               probabilities(model, layers.target_logits(encoding.target_regions), target_mask, handicap.for_targets()),
               shape);
}

/// Each of the action's values has a distribution of its own.
void add_discrete(Builder& model, const Value& outputs, const Layout::Agent& agent, const Handicap& handicap) {
  const Value mask = model.input("mask", Type::boolean, {agent.mask_size});
  std::vector<Value> parts;
  Json names = Json::array();
  for (int index = 0; index < agent.action.size; ++index) {
    const auto first = std::ssize(names);
    const int size = agent.action.sizes[index];
    parts.push_back(probabilities(model, model.slice(outputs, first, size), model.slice(mask, first, size), handicap));
    for (int value = 0; value < size; ++value)
      names.push_back(
          concat(agent.action.size > 1 ? concat('[', index, "]=") : "", agent.action.starts[index] + value));
  }
  model.output("probabilities", model.join(parts), {agent.mask_size});
  model.describe("moves", to_line(names));
}

/// A normal distribution for each value, in the environment's units.
void add_normal(Builder& model, const Value& outputs, const Space& box, const Handicap& handicap) {
  std::vector<float> middles(box.size, 0);
  std::vector<float> scales(box.size, 1);
  for (int i = 0; i < box.size; ++i) {
    if (box.is_bounded(i))
      std::tie(middles[i], scales[i]) = std::pair((box.low[i] + box.high[i]) / 2, (box.high[i] - box.low[i]) / 2);
  }
  const Value pairs = model.reshape(model.slice(outputs, 0, std::int64_t{2} * box.size), {0, box.size, 2});
  const auto column = [&](int index) { return model.reshape(model.slice(pairs, index, 1), {0, box.size}); };
  const Value logarithm = model.clip(model.node("Add", {column(1), model.number(std::log(handicap.temperature))}),
                                     Normal::least_log_deviation, Normal::most_log_deviation);
  model.output("mean", model.node("Add", {model.node("Mul", {column(0), model.floats(scales)}), model.floats(middles)}),
               {box.size});
  model.output("deviation", model.node("Mul", {model.node("Exp", {logarithm}), model.floats(scales)}), {box.size});
}

}  // namespace

Exported export_policy(const Contestant& player, const Ruleset& ruleset, Seat seat) {
  if (player.adaptive || player.style != Style::none)
    throw UsageError(quote(player.name) + " cannot be exported: a model has a fixed level, and no style");
  const Policy& policy = *player.policy;
  const Encoding& encoding = ruleset.encoding;
  const Handicap handicap = Handicap::of(player.level);
  Builder model;
  model.describe("game", policy.game);
  model.describe("rules", to_line(settings_to_json(policy.rules)));
  model.describe("decisions", std::to_string(policy.decisions));
  model.describe("level", spell_level(player.level));
  Layers layers(model, policy,
                ruleset.layout ? observe(model, *ruleset.layout, seat, policy) : observe(model, encoding));
  const Value head = layers.head("head");
  if (ruleset.layout) {
    const Layout::Agent& agent = ruleset.layout->agents()[seat];
    const Value all = encoding.components.empty() ? head : layers.head("component_head");
    const bool is_box = agent.action.type == Space::Type::box;
    const Value own =
        model.slice(all, ruleset.layout->place(seat).first_output, is_box ? 2 * agent.action.size : agent.mask_size);
    is_box ? add_normal(model, own, agent.action, handicap) : add_discrete(model, own, agent, handicap);
    model.describe("agent", agent.name);
  } else {
    add_choices(model, layers, head, encoding, handicap);
  }
  model.output("value", layers.value(head), {});
  if (!layers.next_state().empty()) model.output("next_state", layers.next_state(), {policy.graph.state_size()});
  return {model.to_bytes(), to_line(model.ports())};
}

}  // namespace palestra::onnx
