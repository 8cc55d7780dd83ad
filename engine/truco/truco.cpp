#include "engine/truco/truco.hpp"

#include "engine/truco/deal.hpp"

namespace palestra::truco {
namespace {

/// Whether the hand would have looked the same with these cards.
bool explains(const Rules& rules, const Deal& deal, const Hand& hand) {
  Hand again(rules, deal, hand.mano());
  for (const Said said : hand.moves()) {
    if (again.due() != said.seat || !again.legal(deal[said.seat]).contains(said.move)) return false;
    again.play(rules, deal, said.move);
  }
  return again == hand;
}

}  // namespace

Truco::Start Truco::Start::from_seed(std::uint64_t seed) {
  return {.mano = Random(derive_seed(seed, 0)).below(2), .deal = deal_of<Deal>(seed, 1)};
}

Truco::Truco(const Rules& rules, std::uint64_t seed) : Truco(rules.in_force(seed), seed, Start::from_seed(seed)) {}

Truco::Truco(const Rules& rules, std::uint64_t seed, const Json& start)
    : Truco(rules.in_force(seed), seed, Start::read(rules.in_force(seed), seed, start)) {}

Truco::Truco(const Rules& rules, std::uint64_t seed, const Start& start)
    : rules_(&rules), seed_(seed), hand_(rules, start.deal, start.mano), scores_(start.scores), deal_(start.deal) {
  score_side_bet();
}

std::optional<std::string> Truco::refusal(Seat seat, Move move) const {
  if (winner_ != nobody) return "the match is over";
  return truco::refusal(hand_, seat, deal_[hand_.due()], move);
}

void Truco::play(Seat seat, Move move) {
  if (winner_ != nobody || seat != hand_.due() || !hand_.legal(deal_[seat]).contains(move)) {
    throw IllegalMove(*refusal(seat, move));
  }
  calls_made_[seat].note(move);

  const bool side_bet_scored = hand_.side_bet().winner != nobody;
  hand_.play(*rules_, deal_, move);
  if (!side_bet_scored) score_side_bet();
  if (hand_.winner() == nobody) return;
  score(hand_.winner(), hand_.points());
  if (winner_ == nobody) deal_next_hand();
}

void Truco::score(Seat seat, int points) {
  scores_[seat] = std::min(rules_->target, scores_[seat] + points);
  if (scores_[seat] == rules_->target) winner_ = seat;
}

void Truco::score_side_bet() {
  const SideBet& bet = hand_.side_bet();
  if (bet.winner != nobody) score(bet.winner, bet.prize().value(*rules_, scores_, bet.winner));
}

void Truco::deal_next_hand() {
  last_hand_ = hand_;
  last_deal_ = deal_;
  deal_ = deal_of<Deal>(seed_, ++hands_dealt_);
  hand_ = Hand(*rules_, deal_, hand_.pie());
  score_side_bet();  // mano's lone flor
}

void Truco::resample_hidden(Seat seat, Random& random) {
  if (winner_ != nobody && hand_.side_bet().is_shown()) return;  // the match has ended with cards on show
  seed_ = random.next();                                         // the deals to come are hidden too
  const Cards before = deal_[other(seat)];
  const MoveSet hidden = hand_.unplayed(before);
  do {
    MoveSet taken = MoveSet::of(deal_[seat]) | MoveSet::of(before).without(hidden);
    for (int i = 0; i < cards_each; ++i) {
      if (hidden.contains(playing(before[i]))) deal_[other(seat)][i] = draw_card(taken, random);
    }
  } while (!explains(*rules_, deal_, hand_));
}

}  // namespace palestra::truco
