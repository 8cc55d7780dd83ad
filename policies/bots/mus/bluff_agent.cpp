#include "policies/bots/mus/bluff_agent.hpp"

#include "policies/bots/mus/cards_agent.hpp"
#include "policies/bots/mus/counting_agent.hpp"
#include "policies/bots/mus/worlds.hpp"

namespace palestra::mus {

double bluff_chance(const Habits& bettor, double weak_share) {
  const double bluffs = bettor.bluff.value * weak_share;
  const double honest = std::clamp(2 * bettor.aggression.value, 0.2, 0.95) * (1 - weak_share);
  return bluffs > 0 ? bluffs / (bluffs + honest) : 0;
}

double weak_share_of_bettor(const View& view, Random& random) {
  constexpr int samples = 120;
  const auto holdings = Ranking::under(view.house).holdings();
  Worlds worlds(view, unseen_cards(view, true));
  int drawn = 0;
  int weak = 0;
  for (int sample = 0; sample < samples; ++sample) {
    World world{};
    if (!worlds.draw(world, random)) continue;
    ++drawn;
    weak += static_cast<int>(is_weak(strength(holdings[world[view.hand.betting().bettor]], view.hand.lance())));
  }
  return drawn > 0 ? static_cast<double>(weak) / drawn : 0;
}

}  // namespace palestra::mus
