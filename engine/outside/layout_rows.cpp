// Observations and actions, to and from the rows of a batch.
#include <algorithm>

#include "core/text.hpp"
#include "engine/outside/layout.hpp"

namespace palestra {
namespace {

using Type = Space::Type;

std::uint8_t as_byte(float pixel) { return static_cast<std::uint8_t>(std::clamp(pixel + 0.5F, 0.0F, 255.0F)); }

bool is_one_of(const Space& discrete, int index, float value) {
  const double offset = double{value} - discrete.starts[index];
  return offset >= 0 && offset < discrete.sizes[index] && std::trunc(offset) == offset;
}

}  // namespace

std::optional<std::string> Layout::fault_in_observation(Seat seat, std::span<const float> observation) const {
  for (int index = 0; const Leaf& placed : inputs_[places_[seat].inputs]) {
    const Space& space = placed.space;
    for (int i = 0; i < space.size; ++i, ++index) {
      const float value = observation[index];
      if (!std::isfinite(value)) {
        return concat("value ", index, " of the observation is ", std::isnan(value) ? "NaN" : "infinite");
      }
      if (space.type != Type::discrete || is_one_of(space, i, value)) continue;
      return concat("value ", index, " of the observation is ", value, ", and must be a whole number from ",
                    space.starts[i], " to ", space.starts[i] + space.sizes[i] - 1);
    }
  }
  return std::nullopt;
}

std::optional<std::string> Layout::fault_in_mask(Seat seat, std::span<const std::uint8_t> mask) const {
  for (const int size : agents_[seat].action.sizes) {
    if (std::ranges::count(mask.first(size), 0) == size) return "the action mask allows no action";
    mask = mask.subspan(size);
  }
  return std::nullopt;
}

std::optional<std::string> Layout::fault_in_action(Seat seat, std::span<const float> action,
                                                   std::span<const std::uint8_t> mask) const {
  const Space& space = agents_[seat].action;
  if (std::ssize(action) != space.size) return concat("has ", action.size(), " numbers, and must have ", space.size);
  for (int i = 0; i < std::ssize(space.sizes); mask = mask.subspan(space.sizes[i++])) {
    if (!is_one_of(space, i, action[i])) return "is not in the action space";
    if (mask[static_cast<int>(action[i]) - space.starts[i]] == 0) return "is not legal under the mask";
  }
  return std::nullopt;
}

void Layout::add_observation(Seat seat, std::span<const float> observation, std::span<const std::uint8_t> mask,
                             Batch& batch) const {
  const Place& place = places_[seat];
  const std::span<std::uint8_t> bytes = batch.dense.add_row();
  const std::span<float> reals = batch.reals.add_row();
  if (inputs_.size() > 1) std::ranges::fill(reals, Encoding::absent);
  for (const auto& [space, first, cells, pixels_in_cell] : inputs_[place.inputs]) {
    const std::span<const float> values = observation.first(space.size);
    observation = observation.subspan(space.size);
    if (space.type == Type::box) {
      std::ranges::transform(values, &reals[first], [](float value) {
        return std::clamp(value, -Encoding::largest_real, Encoding::largest_real);
      });
    } else if (space.type == Type::discrete) {
      for (int i = 0, code = first; i < space.size; code += space.sizes[i++]) {
        bytes[code + static_cast<int>(values[i]) - space.starts[i]] = full_scale;
      }
    } else if (cells.empty()) {
      std::ranges::transform(values, &bytes[first], as_byte);
    } else {
      std::vector<float> sums(pixels_in_cell.size());
      for (int i = 0; i < space.size; ++i) sums[cells[i]] += values[i];
      std::ranges::transform(sums, pixels_in_cell, &bytes[first],
                             [](float sum, float pixels) { return as_byte(sum / pixels); });
    }
  }
  if (first_agent_input_) bytes[*first_agent_input_ + seat] = full_scale;
  batch.sparse.end_row();

  const Agent& agent = agents_[seat];
  std::span<std::uint8_t> legal = batch.choice_masks.add_row();
  if (!encoding_.components.empty()) {
    legal[0] = 1;
    legal = batch.component_masks.add_row();
  }
  std::ranges::transform(mask.first(agent.mask_size), &legal[place.first_output],
                         [](std::uint8_t allowed) { return allowed != 0 ? 1 : 0; });
  if (agent.action.type == Type::box) std::fill_n(&legal[place.first_output], 2 * agent.action.size, 1);
}

void Layout::write_action(Seat seat, const BatchView& rows, std::size_t row, std::span<float> action) const {
  const Place& place = places_[seat];
  const Space& space = agents_[seat].action;
  if (encoding_.components.empty()) {
    action[0] = static_cast<float>(rows.actions[row].choice - place.first_output + space.starts[0]);
    return;
  }
  for (int i = 0; i < space.size; ++i) {
    const float value = rows.components[row][place.first_component + i];
    if (space.type == Type::discrete) {
      action[i] = value + static_cast<float>(space.starts[i]);
    } else {
      const float scaled = space.is_bounded(i) ? std::lerp(space.low[i], space.high[i], (value + 1) / 2) : value;
      action[i] = std::clamp(scaled, space.low[i], space.high[i]);
    }
  }
}

void Layout::add_action(Seat seat, std::span<const float> action, Batch& batch) const {
  const Place& place = places_[seat];
  const Space& space = agents_[seat].action;
  Action& choice = batch.actions.emplace_back();
  batch.target_masks.end_row();
  if (encoding_.components.empty()) {
    choice.choice = static_cast<std::uint16_t>(static_cast<int>(action[0]) - space.starts[0] + place.first_output);
    return;
  }
  const std::span<float> components = batch.components.add_row().subspan(place.first_component);
  for (int i = 0; i < space.size; ++i) {
    if (space.type == Type::discrete) {
      components[i] = action[i] - static_cast<float>(space.starts[i]);
    } else if (const float value = std::clamp(action[i], space.low[i], space.high[i]); !space.is_bounded(i)) {
      components[i] = value;
    } else if (space.high[i] > space.low[i]) {
      components[i] = 2 * (value - space.low[i]) / (space.high[i] - space.low[i]) - 1;
    }
  }
}

}  // namespace palestra
