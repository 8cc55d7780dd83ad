#include "policies/bots/mus/orchestrator.hpp"

#include "policies/bots/mus/cards_agent.hpp"
#include "policies/bots/mus/counting_agent.hpp"
#include "policies/bots/mus/partner_agent.hpp"
#include "policies/bots/mus/signing.hpp"

namespace palestra::mus {

bool Orchestrator::should_cut(const View& view) {
  const bool far_behind = view.need() - view.rivals_need() > 10;
  const double enough = 0.42 + 0.03 * view.hand.discard_rounds() + (far_behind ? 0.05 : 0);
  return view.hand.must_cut() || reaches(hand_value(*view.holding), enough);
}

bool Orchestrator::needs_deep_analysis(const View& view) {
  const Betting& betting = view.hand.betting();
  return betting.ordago || betting.stake >= 8 || std::min(view.need(), view.rivals_need()) <= 8;
}

Move Orchestrator::choose(const View& view, Random& random) const {
  switch (view.hand.phase()) {
    case Phase::mus: return {should_cut(view) ? Act::corto : Act::mus};
    case Phase::discard:
      return Move::descarte(level_.all_agents ? simulated_discard(view, unseen_cards(view, true), random)
                                              : heuristic_discard(view));
    case Phase::senas: return Move::sena(sign_to_partner(view, level_.all_agents));
    default: return bet(view, random);
  }
}

Move Orchestrator::bet(const View& view, Random& random) const {
  const Lance lance = view.hand.lance();
  const int samples = needs_deep_analysis(view) ? level_.deep_samples : level_.samples;
  Situation now{lance, view.hand.betting(), {view.need(), view.rivals_need(), view.house.target}};
  now.odds = estimate_odds(view, {}, samples, level_.all_agents, random);
  const double values = level_.all_agents ? now.odds.team_values : view.holding->value(lance);
  now.bonus = lance == Lance::punto ? 1 : values;
  now.partner_cover = level_.all_agents ? partner_cover(view, {}) : 0;
  now.bluffing = draw_bluff(level_.bluff_rate, now.standing, random);
  const double certainty = sampling_confidence(now.odds.win, samples);
  return level_.judge.rule(candidates_for(now), now.standing.appetite(), certainty, random).choice().move;
}

}  // namespace palestra::mus
