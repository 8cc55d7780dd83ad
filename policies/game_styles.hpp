// What the styles mean in a game. A game that says nothing has `bold` and `cautious` if its encoding gives `boldness`,
// and no `bluffer`:
//
//     GameStyles styles{.bold = 2, .cautious = 2, .bluffer = 3};
//     set_bluffs<Dice>(styles, [](const Dice::View& view, const Dice::Move& move) { return ...; });
//     entry.styles = std::make_shared<const GameStyles>(styles);
#pragma once

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "engine/seat_view_of.hpp"
#include "policies/catalogue.hpp"

namespace palestra {

/// A style adds to a policy's logits, and so changes only decisions that are close. The amounts are in logits.
struct GameStyles {
  float bold = 2;      ///< Added for each unit of boldness.
  float cautious = 2;  ///< Taken away for each.
  float bluffer = 2;   ///< Added to a bluff.
  /// If it is set, it replaces a choice's `Encoding::boldness`. It gets the choice's name too, if it has one.
  std::function<float(std::string_view name, float boldness)> choice_boldness;
  /// If it is set: the boldness of each target, which may be negative.
  std::function<float(int target)> target_boldness;

  // `set_bluffs` sets these two.
  std::function<bool(const SeatView&, std::uint16_t choice)> is_bluff;
  std::function<std::unique_ptr<SeatView>(const VectorEnv&, const Turn&)> view_of;
};

/// `is_bluff(view, move)` says whether a legal move claims a strength that the seat lacks. It is not asked about moves
/// that take a target.
template <Game G>
void set_bluffs(GameStyles& styles, auto is_bluff) {
  styles.is_bluff = [is_bluff](const SeatView& seen, std::uint16_t choice) {
    const auto* typed = dynamic_cast<const SeatViewOf<G>*>(&seen);
    if (typed == nullptr) throw UsageError("a bluffer needs the seat's view, and cannot play from an observation");
    return is_bluff(typed->view(), G::move_of(typed->view(), {choice}).value());
  };
  styles.view_of = [](const VectorEnv& env, const Turn& turn) -> std::unique_ptr<SeatView> {
    return std::make_unique<SeatViewOf<G>>(dynamic_cast<const VectorEnvOf<G>&>(env).game(turn.env_id).view(turn.seat));
  };
}

/// A `GameEntry::win_chance`, for a game whose only rewards are 1 for a win and -1 for a loss.
inline std::optional<double> win_chance_of(const Ruleset& /*ruleset*/, std::string_view /*move*/, double value) {
  return std::clamp((1 + value) / 2, 0.0, 1.0);
}

}  // namespace palestra
