#include "policies/contestant_sampling.hpp"

#include "core/error.hpp"
#include "policies/style_bias.hpp"

namespace palestra {

Sampling sampling_of(const Contestant& contestant, const GameEntry& game, const Ruleset& ruleset,
                     const std::optional<Adaptation>& adaptation) {
  if (!adaptation) expect_fixed_level(contestant);
  const double level = adaptation ? adaptation->level : contestant.level;
  Sampling sampling{.level = std::max(level, 0.0), .explore = static_cast<float>(std::max(-level, 0.0))};
  if (contestant.style != Style::none)
    sampling.style = std::make_shared<const StyleBias>(contestant.style, game.under(ruleset), ruleset.encoding);
  return sampling;
}

void expect_fixed_level(const Contestant& contestant) {
  if (!contestant.adaptive) return;
  throw UsageError(quote(contestant.name) + " changes its level from match to match, and this needs a fixed level");
}

}  // namespace palestra
