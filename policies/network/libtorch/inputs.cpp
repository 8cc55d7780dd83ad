#include "policies/network/libtorch/inputs.hpp"

namespace palestra {

Inputs::Inputs(std::span<const BatchView> parts, const Device& device, std::int64_t least_rows,
               std::int64_t least_features) {
  std::int64_t rows = 0;
  std::int64_t count = 0;
  std::vector<std::span<const std::uint8_t>> dense_parts;
  std::vector<std::span<const std::uint8_t>> hidden_parts;
  std::vector<std::span<const float>> real_parts;
  std::vector<std::span<const float>> state_parts;
  for (const BatchView& part : parts) {
    rows += std::ssize(part);
    count += std::ssize(part.sparse.items);
    dense_parts.emplace_back(part.dense.items);
    hidden_parts.emplace_back(part.hidden.items);
    real_parts.emplace_back(part.reals.items);
    state_parts.emplace_back(part.states.items);
  }
  rows = std::max(rows, least_rows);
  count = std::max(count, least_features);
  dense = stage<std::uint8_t>(dense_parts, rows, static_cast<std::int64_t>(parts.front().dense.width), device);
  hidden = stage<std::uint8_t>(hidden_parts, rows, static_cast<std::int64_t>(parts.front().hidden.width), device);
  reals = stage<float>(real_parts, rows, static_cast<std::int64_t>(parts.front().reals.width), device);
  states = stage<float>(state_parts, rows, static_cast<std::int64_t>(parts.front().states.width), device);
  sequences = places = device.staging({0}, at::kLong);

  features = stage(std::vector<std::int32_t>(), 4, count, device);
  auto* next = features.data_ptr<std::int32_t>();
  for (std::int32_t joint_row = 0; const BatchView& part : parts) {
    for (std::size_t row = 0; row < part.size(); ++row, ++joint_row) {
      for (std::int32_t place = 0; const auto [index, weight] : part.sparse[row]) {
        next[0] = joint_row;
        next[count] = index;
        next[2 * count] = weight;
        next[3 * count] = place++;
        ++next;
      }
    }
  }
}

void Inputs::chain(std::span<const int> previous, std::int64_t length, const Device& device) {
  const std::int64_t rows = dense.size(0);
  const std::int64_t lanes = (rows + length - 1) / length;
  sequences = stage(std::vector<std::int64_t>(), 2 * length, lanes, device).view({2, length, lanes});
  places = stage(std::vector<std::int64_t>(), rows, 1, device).squeeze(1);
  auto* const steps = sequences.data_ptr<std::int64_t>();
  auto* const place_of = places.data_ptr<std::int64_t>();
  std::vector<int> next(previous.size(), -1);
  for (int row = 0; row < std::ssize(previous); ++row) {
    if (previous[row] >= 0) next[previous[row]] = row;
  }
  for (int first = 0, laid = 0; first < std::ssize(previous); ++first) {
    for (int row = first; previous[first] < 0 && row >= 0; row = next[row], ++laid) {
      const std::int64_t place = place_of[row] = laid % length * lanes + laid / length;
      steps[place] = row;
      steps[length * lanes + place] = row != first && laid % length > 0 ? 1 : 0;
    }
  }
}

at::Tensor stage_choices(std::span<const Action> actions, std::int64_t rows, const Device& device) {
  std::vector<std::int64_t> choices(actions.size());
  std::ranges::transform(actions, choices.begin(), &Action::choice);
  return stage(choices, rows, 1, device);
}

at::Tensor stage_targets(const TargetedRows& targeted, const Device& device, std::int64_t least) {
  const std::int64_t count = std::max(least, std::ssize(targeted.rows));
  at::Tensor targeted_rows = stage(targeted.rows, 3, count, device);
  std::ranges::copy(targeted.choices, targeted_rows.data_ptr<std::int64_t>() + count);
  std::ranges::copy(targeted.targets, targeted_rows.data_ptr<std::int64_t>() + 2 * count);
  return targeted_rows;
}

}  // namespace palestra
