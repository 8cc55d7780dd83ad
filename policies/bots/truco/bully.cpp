#include "policies/bots/truco/bully.hpp"

namespace palestra::truco {
namespace {

Move bully(const Situation& now) {
  constexpr int least_envido_accepted = 29;
  const MoveSet raise = now.legal & truco_calls;

  if (now.side_bet.waiting()) {
    const bool accepts = now.side_bet.of_flores || envido_value(now.dealt) >= least_envido_accepted;
    return accepts ? Move::quiero : Move::no_quiero;
  }
  if (now.truco.waiting) return raise.empty() ? Move::quiero : raise.lowest();
  if (now.legal.contains(Move::real_envido)) return Move::real_envido;
  if (now.trick > 0 && !raise.empty()) return raise.lowest();
  return now.held.highest();
}

}  // namespace

Move Bully::choose(const View& view, Random& /*random*/) { return bully(Situation(view)); }

pairs::AnyMove Bully::choose(const pairs::View& view, Random& /*random*/) {
  if (view.senas.signing) return pairs::NoSign{};
  return bully(Situation(view));
}

}  // namespace palestra::truco
