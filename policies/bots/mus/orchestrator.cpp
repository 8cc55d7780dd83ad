#include "policies/bots/mus/orchestrator.hpp"

#include "policies/bots/mus/cards_agent.hpp"
#include "policies/bots/mus/counting_agent.hpp"
#include "policies/bots/mus/explanation.hpp"
#include "policies/bots/mus/partner_agent.hpp"
#include "policies/bots/mus/signing.hpp"

namespace palestra::mus {
namespace {

Habits habits_of(Seat seat, const View& view, const Recall& recall) {
  const PlayerModel* model = recall.models[seat];
  if (model == nullptr) return {};
  return model->habits(view.hand.lance(), score_context(view.scores, team_of(seat), view.house.target));
}

}  // namespace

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
    default: return deliberate(view, {}, random).ruling.choice().move;
  }
}

Move Orchestrator::explain(const View& view, Random& random, Json& reasons, const Recall& recall) const {
  if (view.hand.phase() != Phase::betting) {
    const Move move = choose(view, random);
    explain_by_cards(view, move, reasons);
    return move;
  }
  const Deliberation deliberation = deliberate(view, recall, random);
  explain_bet(view, deliberation, level_.all_agents, random, reasons);
  return deliberation.ruling.choice().move;
}

Deliberation Orchestrator::deliberate(const View& view, const Recall& recall, Random& random) const {
  const Lance lance = view.hand.lance();
  const Betting& betting = view.hand.betting();
  const int samples = needs_deep_analysis(view) ? level_.deep_samples : level_.samples;
  const auto [next, previous] = rivals_of(view.seat);
  Deliberation result{.rivals = {{habits_of(next, view, recall), habits_of(previous, view, recall)}},
                      .situation = {lance, betting, {view.need(), view.rivals_need(), view.house.target}}};

  Situation& now = result.situation;
  now.odds = estimate_odds(view, result.rivals, samples, level_.all_agents, random);
  result.forecast = now.odds.win;
  if (recall.critique != nullptr) now.odds.win = recall.critique->corrected(result.forecast, lance);
  result.certainty = sampling_confidence(now.odds.win, samples);
  const double values = level_.all_agents ? now.odds.team_values : view.holding->value(lance);
  now.bonus = lance == Lance::punto ? 1 : values;
  now.acceptance_confidence = result.rivals.acceptance_confidence(betting.stake);
  now.partner_cover = level_.all_agents ? partner_cover(view, habits_of(partner_of(view.seat), view, recall)) : 0;
  now.bluffing = draw_bluff(level_.bluff_rate, now.standing, random);
  result.ruling = level_.judge.rule(candidates_for(now), now.standing.appetite(), result.certainty, random);
  return result;
}

}  // namespace palestra::mus
