#pragma once

#include "core/stopwatch.hpp"
#include "policies/handicap.hpp"
#include "policies/network/executor.hpp"
#include "policies/player.hpp"

namespace palestra {

class StyleBias;

/// How a network's outputs become moves.
struct Sampling {
  double level = expert_level;
  bool guarded = true;                     ///< By engine/guard.hpp.
  float explore = 0;                       ///< The share of its choices that are uniform.
  std::shared_ptr<const StyleBias> style;  ///< Null for none.
};

/// Samples its moves from a network, on any executor, with one forward pass for all the turns that it is given.
class PolicyPlayer final : public Player {
 public:
  /// Of each decision in a batch.
  struct Outputs {
    std::vector<float> log_probabilities;
    std::vector<float> values;
    std::vector<float> ratios;  ///< See `Draw`.
  };

  PolicyPlayer(std::unique_ptr<Executor> executor, Encoding encoding, Sampling sampling = {}, StateFormat format = {});

  /// Another that shares these weights. Threads may call this at once.
  std::unique_ptr<PolicyPlayer> with_sampling(Sampling sampling) const;

  void load(std::span<const float> weights) { executor_->load(weights); }

  void play(VectorEnv& env, std::span<const Turn> turns) override;
  /// Likewise, writing a row for each turn at the end of `batch`. The result lasts until the next call.
  const Outputs& play(VectorEnv& env, std::span<const Turn> turns, Batch& batch, Stopwatch& stopwatch);
  /// Of the last `play` that was given no batch.
  BatchView rows() const { return rows_.view(); }

  /// The `value`, and the `probabilities` of the choices, likeliest first, each with its likeliest target and,
  /// if the policy has learnt those, a `value` of its own.
  Json explain(const VectorEnv& env, const Turn& turn) const override;
  /// The reasons are those of `explain`.
  void answer(std::span<Question> questions) const override;

  StateFormat state_format() const override { return format_; }
  void follow(VectorEnv& env, const Turn& turn) const override;

  /// For rows that hold an observation, a choice mask and any recurrent state: [rows, choices] probabilities, and
  /// [rows] values.
  std::vector<float> choice_probabilities(const BatchView& rows) const;
  const std::vector<float>& values_of(const BatchView& rows);

  /// Which of a seat's recurrent states is the network's.
  using Role = std::vector<float> VectorEnv::RecurrentStates::*;
  /// Gives the batch's last rows, one for each turn, their seats' states.
  void add_states(const VectorEnv& env, std::span<const Turn> turns, Role role, Batch& batch) const;
  /// Gives the seats the states that the last `values_of` their rows led to.
  void keep_states(VectorEnv& env, std::span<const Turn> turns, Role role) {
    keep_states(*executor_, env, turns, role);
  }
  /// The state before each row. `previous` has the row of its seat's last decision, or -1.
  Grid<float> states_along(const BatchView& rows, std::span<const int> previous) const;

 private:
  /// Fills in the actions of the batch's rows from `first` on. `mask_targets` adds their target masks, and
  /// `add_style(row, logits)` is called only if there is a style.
  void sample(Executor& executor, Batch& batch, std::size_t first, const auto& random_of, const auto& mask_targets,
              const auto& add_style, Outputs& outputs, Stopwatch& stopwatch) const;
  /// Turns a row's logits, which have had their style, into the probabilities of its choices.
  void to_probabilities(std::span<float> logits, std::span<const std::uint8_t> mask) const;
  /// Returns their log-probability.
  float sample_components(std::span<float> outputs, std::span<const std::uint8_t> masks, Random& random,
                          std::span<float> values) const;
  void observe(const SeatView& view, Batch& batch) const;
  std::vector<std::uint8_t> target_mask(const SeatView& view, std::uint16_t choice) const;
  void give_reasons(const Question& question) const;
  void add_state(std::span<const float> state, Batch& batch) const;
  void keep_states(Executor& executor, VectorEnv& env, std::span<const Turn> turns, Role role) const;
  bool is_forced(const SeatView& view) const;

  std::unique_ptr<Executor> executor_;
  Encoding encoding_;
  Sampling sampling_;
  StateFormat format_;
  Handicap handicap_;
  Batch rows_;
  Outputs outputs_;
};

}  // namespace palestra
