#pragma once

#include "policies/catalogue.hpp"
#include "policies/style.hpp"

namespace palestra {

/// The styles that policies of the game can take, without `none`. `game` is the entry under the rules.
std::vector<Style> styles_of(const GameEntry& game, const Encoding& encoding);
/// Throws `UsageError` unless it is one of those.
void expect_style(Style style, const GameEntry& game, const Encoding& encoding);

/// What one style adds to a policy's logits, in one game. It never changes, so threads may share it.
class StyleBias {
 public:
  /// Throws `UsageError` if the game lacks the style.
  StyleBias(Style style, const GameEntry& game, const Encoding& encoding);

  /// What `add_to_choices` needs of a turn. It is null if the style does not depend on the position.
  std::unique_ptr<SeatView> view_of(const VectorEnv& env, const Turn& turn) const;
  /// `mask` is 1 where a choice is legal.
  void add_to_choices(const SeatView* view, std::span<const std::uint8_t> mask, std::span<float> logits) const;
  void add_to_targets(std::span<float> logits) const;

 private:
  std::shared_ptr<const GameStyles> bluffs_;  ///< Null unless it is a bluffer.
  std::vector<float> choices_;                ///< [choices]. A bluffer's is only for a bluff.
  std::vector<float> targets_;                ///< [targets], or empty.
};

}  // namespace palestra
