#include "engine/mus/guard.hpp"

#include <algorithm>

namespace palestra::mus {
namespace {

using State = Betting::State;

/// From the most modest.
constexpr std::array<Move, 5> replies = {Move{Act::paso}, Move{Act::quiero}, Move{Act::no_quiero},
                                         Move::envido(least_bet), Move{Act::ordago}};

/// By generous bounds on what each team could be sure of, which spare most decisions the rest.
bool could_be_decided(const View& view) {
  const Hand& hand = view.hand;
  int on_bets = 4;  // a refusal, and grande, chica and punto en paso
  for (const Lance lance : lances) on_bets += hand.betting(lance).stake;
  int own = 0;
  for (const Lance lance : {Lance::pares, Lance::juego}) {
    const bool partner_has_it = hand.betting(lance).players.contains(partner_of(view.seat));
    own += view.holding->value(lance) + (partner_has_it ? 3 : 0);
  }
  constexpr int most_for_cards = 12;
  const int rivals = hand.lance() >= Lance::juego ? on_bets + most_for_cards : hand.betting().forfeit;
  return on_bets + own >= view.need() || rivals >= view.rivals_need();
}

}  // namespace

Guard::Guard(const View& view)
    : view_(&view), mano_(view.hand.phase() == Phase::mus && view.hand.corrido() ? view.seat : view.hand.mano()) {
  const Phase phase = view.hand.phase();
  if (phase == Phase::senas && !view.watchers().contains(partner_of(view.seat))) rule_ = Rule::must_not_sign;
  if (phase != Phase::betting && phase != Phase::mus) return;
  if (!view.hand.betting().ordago && !could_be_decided(view)) return;
  prospects_.emplace(view, mano_);
  rule_ = find_rule();
}

Guard::Rule Guard::find_rule() const {
  if (view_->hand.phase() == Phase::mus) {
    Betting grande;
    grande.begin(everybody, mano_);
    return surely_wins(grande) ? Rule::must_cut : Rule::none;
  }
  const Betting& betting = view_->hand.betting();
  int legal = 0;
  int winning = 0;
  int losing = 0;
  for (const Move& move : replies) {
    if (!betting.allows(move.act, move.amount)) continue;
    ++legal;
    winning += surely_wins(after(betting, move)) ? 1 : 0;
    losing += loses_at_once(after(betting, move)) ? 1 : 0;
  }
  if (winning > 0) return Rule::must_win;
  return losing > 0 && losing < legal ? Rule::must_not_lose : Rule::none;
}

bool Guard::strikes(const Move& move) const {
  if (rule_ == Rule::none) return false;
  if (rule_ == Rule::must_not_sign) return move.act == Act::sena;
  if (rule_ == Rule::must_cut) return move.act != Act::corto;
  const Betting next = after(view_->hand.betting(), move);
  return rule_ == Rule::must_win ? !surely_wins(next) : loses_at_once(next);
}

Move Guard::modest() const {
  if (rule_ == Rule::must_not_sign) return {Act::sin_sena};
  if (rule_ == Rule::must_cut) return {Act::corto};
  return *std::ranges::find_if(
      replies, [&](const Move& move) { return view_->hand.betting().allows(move.act, move.amount) && !strikes(move); });
}

Betting Guard::after(Betting betting, const Move& move) const {
  betting.play(move.act, move.act == Act::envido ? move.amount : 0, view_->hand.lance(), mano_, view_->house);
  return betting;
}

/// The viewer may say anything but a further envido, and its partner keeps out of the way. Of the rivals' bets, the
/// least and the órdago are the two that can do harm.
bool Guard::surely_wins(const Betting& betting) const {
  if (!betting.open()) return surely_goes_out(view_->team(), betting);
  const Seat speaker = betting.speaker;
  const auto wins_after = [&](const Move& move) { return surely_wins(after(betting, move)); };
  if (speaker == partner_of(view_->seat)) return wins_after({betting.facing_bet() ? Act::no_quiero : Act::paso});
  const bool own_turn = speaker == view_->seat;
  for (const Move& move : replies) {
    if (!betting.allows(move.act, move.amount) || (own_turn && move.act == Act::envido)) continue;
    if (wins_after(move) == own_turn) return own_turn;
  }
  return !own_turn;
}

bool Guard::loses_at_once(const Betting& betting) const {
  if (betting.open()) return false;
  const Team rivals = other(view_->team());
  const bool paid = betting.state == State::refused && std::cmp_greater_equal(betting.forfeit, view_->rivals_need());
  const bool ends_hand = (betting.state == State::accepted && betting.ordago) || view_->hand.lance() >= Lance::juego;
  return (paid || ends_hand) && surely_goes_out(rivals, betting);
}

/// The worst that the count can do to the team in one lance.
Award Guard::worst_award(Team team, Lance lance, const Betting& betting) const {
  const bool refused = betting.state == State::refused;
  const bool won = (refused ? team_of(betting.bettor) : prospects_->sure_winner(lance)) == team;
  const int stake = betting.state == State::accepted ? betting.stake : 0;
  if (lance <= Lance::chica) {
    const bool paid = refused || (lance > view_->hand.lance() && !won);
    return {won ? team : other(team), paid ? 0 : std::max(1, stake)};
  }
  if (won) return {team, stake + (lance == Lance::punto ? 1 : prospects_->least_value(lance, team))};
  return {other(team), stake + std::max(lance == Lance::pares ? 0 : 1, prospects_->most_value(lance, other(team)))};
}

/// Whether the team reaches the target first, once the present lance has closed like this. A lance that is still to
/// come, and not surely its own, it gives up: the others bet, and it refuses.
bool Guard::surely_goes_out(Team team, const Betting& closed) const {
  const Hand& hand = view_->hand;
  const Prospects& prospects = prospects_.value();
  if (closed.state == State::accepted && closed.ordago) return prospects.sure_winner(hand.lance()) == team;
  int need = view_->house.target - view_->scores[team];
  int others_need = view_->house.target - view_->scores[other(team)];
  if (closed.state == State::refused) (team_of(closed.bettor) == team ? need : others_need) -= closed.forfeit;
  if (need <= 0 || others_need <= 0) return need <= 0;

  // Refusals are paid before the count. Juego and punto are one lance here, since only one of them is played.
  const Lance last = hand.lance() == Lance::punto ? Lance::punto : Lance::juego;
  const std::array counted = {Lance::grande, Lance::chica, Lance::pares, last};
  for (const Lance lance : counted) others_need -= lance > hand.lance() && prospects.sure_winner(lance) != team ? 1 : 0;
  for (const Lance lance : counted) {
    if (need <= 0 || others_need <= 0) break;
    const Award worst = worst_award(team, lance, lance == hand.lance() ? closed : hand.betting(lance));
    (worst.team == team ? need : others_need) -= worst.tantos;
  }
  return need <= 0 && others_need > 0;
}

}  // namespace palestra::mus
