// What a policy says of its moves.
#include <algorithm>

#include <nlohmann/json.hpp>

#include "policies/policy_player.hpp"
#include "policies/style_bias.hpp"

namespace palestra {
namespace {

/// A turn in a match, seen as a bare view is.
class TurnView final : public SeatView {
 public:
  TurnView(const VectorEnv& env, const Turn& turn) : env_(env), turn_(turn) {}

  void observe(Batch& batch) const override { env_.observe({&turn_, 1}, batch); }
  void mask_targets(int choice, std::span<std::uint8_t> mask) const override {
    Batch row;
    row.actions = {{.choice = static_cast<std::uint16_t>(choice)}};
    env_.mask_targets({&turn_, 1}, row);
    std::ranges::copy(row.target_masks[0], mask.begin());
  }
  void guard_choices(const Encoding& encoding, std::span<std::uint8_t> mask) const override {
    Batch row(encoding);
    observe(row);
    env_.guard_choices({&turn_, 1}, row);
    std::ranges::copy(row.choice_masks[0], mask.begin());
  }
  void guard_targets(std::uint16_t choice, std::span<std::uint8_t> mask) const override {
    Batch row;
    row.actions = {{.choice = choice}};
    row.target_masks.add_row(mask);
    env_.guard_targets({&turn_, 1}, row);
    std::ranges::copy(row.target_masks[0], mask.begin());
  }
  std::string spell(Action action) const override { return env_.spell(turn_, action); }

 private:
  const VectorEnv& env_;
  Turn turn_;
};

std::uint16_t likeliest(std::span<const float> logits, std::span<const std::uint8_t> mask) {
  std::size_t best = 0;
  for (std::size_t i = 1; i < mask.size(); ++i) {
    if (mask[i] != 0 && (mask[best] == 0 || logits[i] > logits[best])) best = i;
  }
  return static_cast<std::uint16_t>(best);
}

}  // namespace

Json PolicyPlayer::explain(const VectorEnv& env, const Turn& turn) const {
  const TurnView view(env, turn);
  const auto whole_view = sampling_.style ? sampling_.style->view_of(env, turn) : nullptr;
  Json reasons = Json::object();
  Question question{whole_view ? whole_view.get() : &view, env.random(turn), &reasons, {}, env.states(turn).player};
  answer({&question, 1});
  reasons["move"] = question.move;
  return reasons;
}

/// A move that the guard strikes out is listed too, as `struck`.
void PolicyPlayer::give_reasons(const Question& question) const {
  const SeatView& view = *question.view;
  Json& reasons = *question.reasons;
  Batch batch(encoding_);
  view.observe(batch);
  add_state(question.state, batch);
  const std::vector<std::uint8_t> legal = batch.choice_masks.items;
  if (sampling_.guarded) view.guard_choices(encoding_, batch.choice_masks.items);
  const auto executor = executor_->fork();
  std::vector<float> values;
  const std::span<float> logits = executor->forward(batch.view(), values)[0];
  const auto allowed = batch.choice_masks[0];
  if (sampling_.style) sampling_.style->add_to_choices(&view, allowed, logits);
  to_probabilities(logits, allowed);
  const float uniform = sampling_.explore / static_cast<float>(std::ranges::count(allowed, 1));
  std::vector<float> probabilities(allowed.size());
  for (std::size_t choice = 0; choice < allowed.size(); ++choice)
    probabilities[choice] = allowed[choice] != 0 ? (1 - sampling_.explore) * logits[choice] + uniform : 0;
  reasons["value"] = rounded(values[0]);
  if (!encoding_.components.empty()) return;
  const std::span<const float> advantages = executor->advantages()[0];
  std::vector<Json> listed;
  for (std::size_t choice = 0; choice < legal.size(); ++choice) {
    if (legal[choice] == 0) continue;
    Action action{static_cast<std::uint16_t>(choice)};
    if (const auto mask = target_mask(view, action.choice); !mask.empty()) {
      const std::span<float> targets = executor->target_logits({{.actions = {&action, 1}}, encoding_})[0];
      if (sampling_.style) sampling_.style->add_to_targets(targets);
      action.target = likeliest(targets, mask);
    }
    listed.push_back({{"move", view.spell(action)}, {"probability", rounded(probabilities[choice])}});
    if (batch.choice_masks[0][choice] == 0) listed.back()["struck"] = true;
    if (!advantages.empty()) listed.back()["value"] = rounded(values[0] + advantages[choice]);
  }
  std::ranges::stable_sort(listed, std::greater(), [](const Json& one) { return one["probability"].get<double>(); });
  reasons["probabilities"] = std::move(listed);
}

}  // namespace palestra
