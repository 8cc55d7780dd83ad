#include "policies/bots/mus/scripts.hpp"

#include "policies/bots/mus/cards_agent.hpp"
#include "policies/bots/mus/explanation.hpp"
#include "policies/bots/mus/signing.hpp"

namespace palestra::mus {
namespace {

Move accept_if(bool accepts) { return {accepts ? Act::quiero : Act::no_quiero}; }

bool worth_keeping(const Holding& holding) {
  return holding.total == least_juego || holding.pares >= Pares::medias ||
         (holding.has_pares() && is_strong(strength(holding, Lance::grande)));
}

double misjudged(double held, Random& random) {
  return random.chance(0.15) ? std::clamp(held + 0.5 * random.uniform() - 0.25, 0.0, 1.0) : held;
}

Move open_with(double held, Random& random) {
  if (reaches(held, 0.97) && random.chance(0.3)) return {Act::ordago};
  if (reaches(held, 0.9)) return Move::envido(4);
  return reaches(held, 0.75) || random.chance(0.05) ? Move::envido(least_bet) : Move{Act::paso};
}

Move answer_with(double held, const Betting& betting) {
  if (betting.ordago) return accept_if(reaches(held, 0.85));
  if (reaches(held, 0.9) && betting.may_add(least_bet)) return Move::envido(least_bet);
  return accept_if(reaches(held, 0.55));
}

Move explained(const Move& move, const View& view, Json& reasons) {
  explain_by_cards(view, move, reasons);
  return move;
}

}  // namespace

Move Sencillo::choose(const View& view, Random& random) {
  const Hand& hand = view.hand;
  if (hand.phase() == Phase::mus) return {hand.must_cut() || worth_keeping(*view.holding) ? Act::corto : Act::mus};
  if (hand.phase() == Phase::discard) return Move::descarte(heuristic_discard(view));
  if (hand.phase() == Phase::senas) return Move::sena(careless_sign(view, random));
  const double held = misjudged(strength(*view.holding, hand.lance()), random);
  return hand.betting().facing_bet() ? answer_with(held, hand.betting()) : open_with(held, random);
}

Move Sencillo::explain(const View& view, Random& random, Json& reasons) {
  return explained(choose(view, random), view, reasons);
}

Move Bettor::choose(const View& view, Random& /*random*/) {
  const Hand& hand = view.hand;
  if (hand.phase() == Phase::mus) return {Act::corto};
  if (hand.phase() == Phase::discard) return Move::descarte(heuristic_discard(view));  // in another player's record
  if (hand.phase() == Phase::senas) return {Act::sin_sena};
  if (!hand.betting().facing_bet()) return Move::envido(least_bet);
  return accept_if(reaches(strength(*view.holding, hand.lance()), 0.85));
}

Move Bettor::explain(const View& view, Random& random, Json& reasons) {
  return explained(choose(view, random), view, reasons);
}

}  // namespace palestra::mus
