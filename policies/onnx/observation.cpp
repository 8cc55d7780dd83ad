#include "policies/onnx/observation.hpp"

#include <numeric>

namespace palestra::onnx {
namespace {

Value one_hot(Builder& model, const Space& space, const Value& values) {
  Integers sources;
  std::vector<float> codes;
  for (int i = 0; i < space.size; ++i) {
    sources.insert(sources.end(), space.sizes[i], i);
    for (int code = 0; code < space.sizes[i]; ++code) codes.push_back(static_cast<float>(space.starts[i] + code));
  }
  return model.to_float(model.node("Equal", {model.gather(values, sources), model.floats(codes)}));
}

/// The mean of each cell's pixels. A cell at the edge has fewer, and is filled up from a column of zeros.
Value pooled(Builder& model, const Layout::Leaf& leaf, const Value& pixels) {
  const auto most = static_cast<std::int64_t>(std::ranges::max(leaf.pixels_in_cell));
  Integers members(leaf.pixels_in_cell.size() * most, leaf.space.size);
  Integers filled(leaf.pixels_in_cell.size());
  for (int pixel = 0; const std::uint16_t cell : leaf.cells) members[cell * most + filled[cell]++] = pixel++;
  const Value by_cell = model.reshape(model.gather(model.pad(pixels, 0, 1), members), {0, -1, most});
  return model.node("Div", {model.sum(by_cell, 2), model.floats(leaf.pixels_in_cell)});
}

Value bytes_of(Builder& model, const Layout::Leaf& leaf, const Value& values) {
  if (leaf.space.type == Space::Type::discrete) return one_hot(model, leaf.space, values);
  const Value rounded = model.node(
      "Floor", {model.node("Add", {leaf.cells.empty() ? values : pooled(model, leaf, values), model.number(0.5F)})});
  return model.node("Div", {model.clip(rounded, 0, full_scale), model.number(full_scale)});
}

/// Of the reals from `first` on.
Value normalized(Builder& model, const Value& raw, int first, int count, const Policy& policy) {
  const Normalization statistics(std::span(policy.weights), policy.graph.encoder.reals, false);
  std::vector<float> shifts(count, 0);
  std::vector<float> scales(count, 1);
  for (int i = 0; i < count; ++i) {
    if (statistics.active[first + i] <= 0) continue;
    shifts[i] = statistics.means[first + i];
    scales[i] = 1 / (statistics.deviations[first + i] + decltype(statistics)::epsilon);
  }
  const Value standard = model.node("Mul", {model.node("Sub", {raw, model.floats(shifts)}), model.floats(scales)});
  return model.clip(standard, -decltype(statistics)::clip, decltype(statistics)::clip);
}

/// An agent's own inputs of one kind, which lie together.
struct Run {
  void add(const Value& part, int from, int size) {
    if (parts.empty()) first = from;
    parts.push_back(part);
    count += size;
  }

  std::vector<Value> parts;
  int first = 0;
  int count = 0;
};

int inputs_of(const Layout::Leaf& leaf) {
  if (leaf.space.type == Space::Type::discrete) return std::reduce(leaf.space.sizes.begin(), leaf.space.sizes.end());
  return leaf.cells.empty() ? leaf.space.size : static_cast<int>(leaf.pixels_in_cell.size());
}

}  // namespace

Observation observe(Builder& model, const Encoding& encoding) {
  Observation seen;
  if (encoding.dense > 0) seen.dense = model.input("observation", Type::float32, {encoding.dense});
  if (encoding.sparse == 0) return seen;
  seen.feature_indices = model.input("feature_indices", Type::int64, {Builder::any_length});
  seen.feature_weights = model.input("feature_weights", Type::float32, {Builder::any_length});
  return seen;
}

Observation observe(Builder& model, const Layout& layout, Seat seat, const Policy& policy) {
  const Encoding& encoding = layout.encoding();
  const std::vector<Layout::Leaf>& leaves = layout.leaves(seat);
  const int size = layout.agents()[seat].observation.size;
  const Integers shape =
      leaves.size() == 1 ? Integers(leaves[0].space.shape.begin(), leaves[0].space.shape.end()) : Integers{size};
  const Value flat = model.reshape(model.input("observation", Type::float32, shape), {0, size});
  Run dense;
  Run reals;
  for (int first = 0; const Layout::Leaf& leaf : leaves) {
    const Value values = model.slice(flat, std::exchange(first, first + leaf.space.size), leaf.space.size);
    const bool is_real = leaf.space.type == Space::Type::box;
    (is_real ? reals : dense).add(is_real ? values : bytes_of(model, leaf, values), leaf.first, inputs_of(leaf));
  }
  const auto widened = [&](const Value& own, const Run& run, int width) {
    return model.pad(own, run.first, width - run.first - run.count);
  };
  const Value none = model.slice(flat, 0, 0);
  Observation seen{.dense = widened(dense.parts.empty() ? none : model.join(dense.parts), dense, encoding.dense)};
  if (const auto first = layout.first_agent_input()) {
    std::vector<float> agent(encoding.dense);
    agent[*first + seat] = 1;
    seen.dense = model.node("Add", {seen.dense, model.floats(agent)});
  }
  if (encoding.reals == 0) return seen;
  const Value raw = reals.parts.empty() ? none : model.join(reals.parts);
  seen.raw_reals = widened(raw, reals, encoding.reals);
  seen.reals = reals.parts.empty()
                   ? seen.raw_reals
                   : widened(normalized(model, raw, reals.first, reals.count, policy), reals, encoding.reals);
  return seen;
}

}  // namespace palestra::onnx
