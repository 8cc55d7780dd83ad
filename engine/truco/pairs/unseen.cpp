#include "engine/truco/pairs/unseen.hpp"

namespace palestra::truco::pairs {
namespace {

/// Visits each way to fill `cards` from place `known` on with some of `unseen`.
void for_each_hand(Cards& cards, std::size_t known, MoveSet unseen, const auto& visit) {
  if (known >= cards_each) return visit();
  for (const Move card : unseen) {
    cards[known] = card_of(card);
    unseen = unseen.without({card});
    for_each_hand(cards, known + 1, unseen, visit);
  }
}

}  // namespace

/// Other than that it has no flor, which is true of some hand whatever the others hold, unless all its cards are seen.
bool Unseen::has_told_something(Seat seat) const {
  const Hand& hand = view_.hand;
  return hand.flores().contains(seat) || !view_.senas.signs[seat].empty() ||
         hand.tricks().played(seat).size() == cards_each ||
         std::ranges::any_of(hand.announcements(), [&](const Announcement& said) { return Seat{said.seat} == seat; });
}

bool Unseen::fits(Seat seat, const Cards& cards) const {
  const Hand& hand = view_.hand;
  if (view_.rules.flor && hand.flor_is_told(seat) && is_flor(cards) != hand.flores().contains(seat)) return false;
  for (const Announcement& said : hand.announcements()) {
    if (Seat{said.seat} != seat) continue;
    const int envido = envido_value(cards);
    if (said.beats ? envido != int{said.envido} : envido > int{said.envido}) return false;
  }
  const Signs signs = view_.senas.signs[seat];
  return signs.empty() || signs.without(Signs::of(cards)).empty();
}

Unseen::Holder Unseen::holder(Seat seat) const {
  Holder holder{seat, {}};
  const auto played = view_.hand.tricks().played(seat);
  Deal deal{};
  deal[view_.seat] = view_.dealt;
  std::ranges::copy(played, deal[seat].begin());
  for_each_hand(deal[seat], played.size(), view_.unseen(), [&] {
    if (fits(seat, deal[seat]) && agree(deal, seat, view_.seat)) holder.hands.push_back(deal[seat]);
  });
  return holder;
}

/// Whether two seats' hands share no card, and their flores compare as the hand has shown.
bool Unseen::agree(const Deal& deal, Seat one, Seat other) const {
  const Hand& hand = view_.hand;
  if (!(MoveSet::of(deal[one]) & MoveSet::of(deal[other])).empty()) return false;
  if (hand.best_flor(0) == no_seat || !hand.flores().contains(one) || !hand.flores().contains(other)) return true;
  const Seat better = hand.beats(one, flor_value(deal[one]), other, flor_value(deal[other])) ? one : other;
  if (team_of(one) == team_of(other)) return better == hand.best_flor(team_of(one));
  const bool compared = hand.side_bet().state == SideBet::State::accepted;
  const bool has_winner = hand.showing().contains(one) || hand.showing().contains(other);
  return !compared || !has_winner || hand.showing().contains(better);
}

bool Unseen::completes(Deal& deal, std::span<const Holder> holders, std::size_t placed) const {
  if (placed == holders.size()) return true;
  const Seat seat = holders[placed].seat;
  return std::ranges::any_of(holders[placed].hands, [&](const Cards& cards) {
    deal[seat] = cards;
    const auto agrees = [&](const Holder& earlier) { return agree(deal, seat, earlier.seat); };
    return std::ranges::all_of(holders.first(placed), agrees) && completes(deal, holders, placed + 1);
  });
}

bool Unseen::possible() const {
  if (!fits(view_.seat, view_.dealt)) return false;
  std::vector<Holder> holders;
  for (const Seat seat : everybody.without(view_.seat)) {
    if (has_told_something(seat)) holders.push_back(holder(seat));
  }
  // Those with the fewest hands first, so that a conflict shows early.
  std::ranges::sort(holders, {}, [](const Holder& one) { return one.hands.size(); });
  Deal deal{};
  return completes(deal, holders, 0);
}

Deal Unseen::draw(Random& random) const {
  const Seat seat = view_.seat;
  const std::array holders = {holder(after(seat, 1)), holder(after(seat, 2)), holder(after(seat, 3))};
  const auto& [first, second, third] = holders;
  Deal deal{};
  deal[seat] = view_.dealt;
  do {
    for (const auto& [each, hands] : holders) deal[each] = hands[random.below(static_cast<int>(hands.size()))];
  } while (!agree(deal, first.seat, second.seat) || !agree(deal, first.seat, third.seat) ||
           !agree(deal, second.seat, third.seat));
  return deal;
}

}  // namespace palestra::truco::pairs
