// Draws afresh what a seat cannot see. Exchanging two cards everywhere that they appear keeps every discard and draw
// of the hand possible, so the new position is a shuffle of the labels that the seat has never held.
#include "engine/mus/mus.hpp"

namespace palestra::mus {
namespace {

/// Enough to move each card many times, even when clues forbid most exchanges.
constexpr int exchanges = 400;

template <class Some>
Some relabelled(Some cards, const Relabelling& labels) {
  for (Card& card : cards) card = labels[static_cast<int>(card)];
  return cards;
}

void relabel(OwnCards& own, const Relabelling& labels, int kings) {
  own.dealt = sorted(relabelled(own.dealt, labels), kings);
  own.held = sorted(relabelled(own.held, labels), kings);
  own.thrown = relabelled(own.thrown, labels);
  own.drawn = relabelled(own.drawn, labels);
  for (const Card card : std::exchange(own.dead, {})) own.dead = own.dead.with(labels[static_cast<int>(card)]);
}

ShortList<int, deck_size> never_held(const OwnCards& own) {
  const CardSet seen = CardSet::of(own.dealt) | CardSet::of(std::span(own.drawn).first(own.drawn_count));
  ShortList<int, deck_size> unseen;
  for (const Card card : CardSet::whole_deck().without(seen)) unseen.push_back(static_cast<int>(card));
  return unseen;
}

}  // namespace

void Mus::resample_hidden(Seat seat, Random& random) {
  const View known = view(seat);
  const std::array clues = {known.clues(0), known.clues(1), known.clues(2), known.clues(3)};
  const auto unseen = never_held(known.cards);
  Relabelling labels;
  for (int card = 0; card < deck_size; ++card) labels[card] = static_cast<Card>(card);
  const auto fits = [&](Seat holder) {
    return clues[holder].fit(ranking_->of(relabelled(cards_[holder].held, labels)));
  };

  for (int exchange = 0; exchange < exchanges && unseen.size() > 0; ++exchange) {
    Card& one = labels[unseen.begin()[random.below(unseen.size())]];
    Card& another = labels[unseen.begin()[random.below(unseen.size())]];
    std::swap(one, another);
    if (!fits(after(seat, 1)) || !fits(after(seat, 2)) || !fits(after(seat, 3))) std::swap(one, another);
  }

  for (const Seat holder : everybody.without(seat)) relabel(cards_[holder], labels, house_.kings);
  appraise_cards();
  signs_ = known.signs;
  seed_ = random.next();  // the deals and gazes to come are hidden too
  deck_.relabel(labels, random.next());
}

}  // namespace palestra::mus
