// Puts into words why a move is illegal. Whether it is illegal is for `Hand::legal` alone to say.
#include "core/text.hpp"
#include "engine/truco/hand.hpp"

namespace palestra::truco {
namespace {

std::string why_no_envido(const SideBet& bet, const TrucoBet& truco, int trick) {
  if (bet.of_flores) return "a flor has closed the envido";
  if (bet.state != SideBet::State::uncalled) return "the envido has already been played";
  if (trick > 0) return "envido can be called only in the first trick";
  if (truco.stake > 1) return "envido cannot be called once a truco is accepted";
  if (!truco.waiting) return "under these rules, only the pies may open envido";
  return "under these rules, a player who has played a card cannot answer truco with envido";
}

std::string why_no_truco(const TrucoBet& bet, Team team) {
  if (bet.stake == TrucoBet::top_stake) return "nothing is higher than vale_cuatro";
  if (bet.called_by(team)) return "only the side that accepted the last call may raise it";
  return "the next level is " + name_of(bet.raises(team).lowest());
}

std::string why_answer_first(MoveSet legal) {
  std::vector<std::string> names;
  for (const Move answer : legal) names.push_back(name_of(answer));
  return "a call is waiting, and its answers are " + join(names);
}

}  // namespace

std::string why_illegal(const SideBet& bet, const TrucoBet& truco, int trick, Seat seat, MoveSet dealt, MoveSet legal,
                        Move move) {
  if (envido_calls.contains(move) && !bet.waiting()) return why_no_envido(bet, truco, trick);
  if (bet.waiting() || truco.waiting) return why_answer_first(legal);
  if (truco_calls.contains(move)) return why_no_truco(truco, team_of(seat));
  if (answers.contains(move)) return "there is no call to answer";
  if (!is_card(move)) return "there is no flor to answer";
  if (dealt.contains(move)) return name_of(move) + " has already been played";
  return concat("seat ", seat, " does not hold ", name_of(move));
}

std::optional<std::string> refusal(const Hand& hand, Seat seat, const Cards& dealt, Move move) {
  if (hand.due() == nobody) return "the hand is over";
  if (hand.due() != seat) return concat("it is seat ", hand.due(), "'s turn");
  if (hand.legal(dealt).contains(move)) return std::nullopt;
  return why_illegal(hand.side_bet(), hand.truco(), hand.tricks().current(), seat, MoveSet::of(dealt),
                     hand.legal(dealt), move);
}

}  // namespace palestra::truco
