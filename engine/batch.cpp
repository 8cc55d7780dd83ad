#include "engine/batch.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "core/error.hpp"

namespace palestra {
namespace {

template <class T>
bool has_shape(const GridView<T>& grid, std::size_t rows, std::size_t width) {
  return grid.width == width && grid.items.size() == rows * width;
}

template <class T>
bool has_rows(const RaggedView<T>& ragged, std::size_t rows) {
  return ragged.ends.size() == rows && std::ranges::is_sorted(ragged.ends) &&
         (rows == 0 ? ragged.origin : ragged.ends.back()) == ragged.origin + ragged.items.size();
}

bool is_mask(std::span<const std::uint8_t> bytes) {
  std::uint8_t any = 0;
  for (const std::uint8_t byte : bytes) any |= byte;
  return any <= 1;
}

void check_floats(const BatchView& view, const Encoding& encoding) {
  const std::size_t rows = view.actions.size();
  expect(has_shape(view.reals, rows, encoding.reals) && has_shape(view.components, rows, encoding.components.size()) &&
             has_shape(view.component_masks, rows, encoding.component_outputs()) && is_mask(view.component_masks.items),
         "the reals or the components have the wrong shape");
  expect(std::ranges::none_of(view.reals.items, [](float real) { return std::abs(real) > Encoding::largest_real; }) &&
             std::ranges::all_of(view.components.items, [](float value) { return std::abs(value) <= FLT_MAX; }),
         "a real or a component is out of range");
  expect(has_shape(view.states, rows, encoding.state) && std::ranges::all_of(view.states.items, is_recurrent_value),
         "a recurrent state is invalid");
  for (std::size_t row = 0; row < rows && !encoding.components.empty(); ++row) {
    encoding.for_each_component(view.component_masks[row], [&](const Component& component) {
      const float value = view.components[row][component.index];
      expect(component.is_continuous || (value >= 0 && value < static_cast<float>(component.mask.size()) &&
                                         component.mask[static_cast<int>(value)] != 0),
             "a component is not legal under its mask");
    });
  }
}

}  // namespace

Batch::Batch(const Encoding& encoding) {
  dense.width = encoding.dense;
  choice_masks.width = encoding.choices;
  hidden.width = encoding.hidden_width();
  reals.width = encoding.reals;
  component_masks.width = encoding.component_outputs();
  components.width = encoding.components.size();
  states.width = encoding.state;
}

BatchView Batch::view(std::size_t first) const {
  return {dense.view(first),
          sparse.view(first),
          choice_masks.view(first),
          hidden.view(first),
          std::span(actions).subspan(first),
          target_masks.view(first),
          reals.view(first),
          component_masks.view(first),
          components.view(first),
          states.view(first)};
}

void Batch::add_row(const BatchView& from, std::size_t row) {
  dense.add_row(from.dense[row]);
  from.sparse.items.empty() ? sparse.end_row() : sparse.add_row(from.sparse[row]);
  choice_masks.add_row(from.choice_masks[row]);
  if (from.hidden.width > 0) hidden.add_row(from.hidden[row]);
  actions.push_back(from.actions[row]);
  from.target_masks.items.empty() ? target_masks.end_row() : target_masks.add_row(from.target_masks[row]);
  if (reals.width > 0) reals.add_row(from.reals[row]);
  if (states.width > 0) states.add_row(from.states[row]);
  if (components.width == 0) return;
  component_masks.add_row(from.component_masks[row]);
  components.add_row(from.components[row]);
}

void Batch::reserve_like(const Batch& other) {
  const auto reserve = [](auto& items, const auto& like) { items.reserve(like.size() + like.size() / 8); };
  for (const auto grid : {&Batch::dense, &Batch::choice_masks, &Batch::hidden, &Batch::component_masks})
    reserve((this->*grid).items, (other.*grid).items);
  for (const auto grid : {&Batch::reals, &Batch::components, &Batch::states})
    reserve((this->*grid).items, (other.*grid).items);
  reserve(actions, other.actions);
  reserve(sparse.items, other.sparse.items);
  reserve(sparse.ends, other.sparse.ends);
  reserve(target_masks.items, other.target_masks.items);
  reserve(target_masks.ends, other.target_masks.ends);
}

void Batch::truncate(std::size_t rows) {
  dense.truncate(rows);
  sparse.truncate(rows);
  choice_masks.truncate(rows);
  hidden.truncate(rows);
  actions.resize(rows);
  target_masks.truncate(rows);
  reals.truncate(rows);
  component_masks.truncate(rows);
  components.truncate(rows);
  states.truncate(rows);
}

void BatchView::check(const Encoding& encoding) const {
  const std::size_t rows = actions.size();
  expect(has_shape(dense, rows, encoding.dense) && has_rows(sparse, rows) &&
             has_shape(hidden, rows, encoding.hidden_width()),
         "the observations have the wrong shape");
  expect(has_shape(choice_masks, rows, encoding.choices) && has_rows(target_masks, rows),
         "the masks have the wrong shape");
  expect(is_mask(choice_masks.items) && is_mask(target_masks.items), "a mask holds something other than 0 and 1");
  expect(
      std::ranges::all_of(sparse.items, [&](Feature feature) { return std::cmp_less(feature.index, encoding.sparse); }),
      "a feature's index is out of range");
  check_floats(*this, encoding);
  for (std::size_t row = 0; row < rows; ++row) {
    const auto [choice, target] = actions[row];
    expect(std::cmp_less(choice, encoding.choices) && choice_masks[row][choice] != 0,
           "a choice is not legal under its mask");
    const auto targets = target_masks[row];
    const std::size_t wanted = encoding.takes_target(choice) ? encoding.targets : 0;
    expect(targets.size() == wanted, "a target mask has the wrong size");
    expect(wanted == 0 || (target < wanted && targets[target] != 0), "a target is not legal under its mask");
  }
}

}  // namespace palestra
