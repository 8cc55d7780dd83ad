// A recurrent policy's states. Each seat of each match has its own, which changes at each of that seat's turns.
#include <functional>

#include "core/error.hpp"
#include "policies/policy_player.hpp"

namespace palestra {

void PolicyPlayer::add_state(std::span<const float> state, Batch& batch) const {
  if (encoding_.state == 0) return;
  expect(state.empty() || std::ssize(state) == encoding_.state, "the seat's recurrent state is another policy's");
  std::ranges::copy(state, batch.states.add_row().begin());
}

void PolicyPlayer::add_states(const VectorEnv& env, std::span<const Turn> turns, Role role, Batch& batch) const {
  if (encoding_.state == 0) return;
  batch.states.truncate(batch.size() - turns.size());
  for (const Turn& turn : turns) add_state(env.states(turn).*role, batch);
}

void PolicyPlayer::keep_states(Executor& executor, VectorEnv& env, std::span<const Turn> turns, Role role) const {
  if (encoding_.state == 0) return;
  const Logits states = executor.states();
  for (std::size_t row = 0; row < turns.size(); ++row)
    (env.states(turns[row]).*role).assign(states[row].begin(), states[row].end());
}

void PolicyPlayer::follow(VectorEnv& env, const Turn& turn) const {
  if (encoding_.state == 0) return;
  Batch row(encoding_);
  env.observe({&turn, 1}, row);
  add_state(env.states(turn).player, row);
  const auto executor = executor_->fork();
  std::vector<float> values;
  executor->forward(row.view(), values);
  keep_states(*executor, env, {&turn, 1}, &VectorEnv::RecurrentStates::player);
}

/// In training, the network never saw such a view.
bool PolicyPlayer::is_forced(const SeatView& view) const {
  if (!view.forces_only_moves()) return false;
  Batch row(encoding_);
  view.observe(row);
  const std::vector<std::uint8_t>& legal = row.choice_masks.items;
  if (std::ranges::count(legal, 1) > 1) return false;
  const auto choice = static_cast<int>(std::ranges::max_element(legal) - legal.begin());
  if (!encoding_.takes_target(choice)) return true;
  std::vector<std::uint8_t> targets(encoding_.targets);
  view.mask_targets(choice, targets);
  return std::ranges::count(targets, 1) == 1;
}

Grid<float> PolicyPlayer::states_along(const BatchView& rows, std::span<const int> previous) const {
  const auto width = static_cast<std::size_t>(encoding_.state);
  Grid<float> before{width, std::vector<float>(rows.size() * width)};
  if (width == 0) return before;
  expect(previous.size() == rows.size(), "a recurrent policy must know which decision came before each");
  const auto executor = executor_->fork();
  std::vector<float> values;
  std::vector<bool> known(rows.size());
  const std::function<void(int)> find = [&](int row) {
    const int last = previous[row];
    if (last < 0 || known[row]) return;
    find(last);
    const auto features = static_cast<std::uint32_t>(rows.sparse[last].size());
    executor->forward({.dense = {rows.dense.width, rows.dense[last]},
                       .sparse = {rows.sparse[last], {&features, 1}},
                       .reals = {rows.reals.width, rows.reals[last]},
                       .states = {width, before[last]}},
                      values);
    std::ranges::copy(executor->states()[0], before.writable(row).begin());
    known[row] = true;
  };
  for (int row = 0; row < std::ssize(rows); ++row) find(row);
  return before;
}

}  // namespace palestra
