#include "engine/truco/unseen.hpp"

#include <limits>

namespace palestra::truco {
namespace {

constexpr int pair_envido(Card one, Card other) {
  return same_suit(one, other) ? pair_bonus + pips(one) + pips(other) : std::max(pips(one), pips(other));
}

struct Partners {
  MoveSet of_its_suit;
  std::array<MoveSet, top_envido + 2> reaching;  ///< [envido]: the cards with which it has that, or more.
};

const Partners& partners_of(Card card) {
  static const auto table = [] {
    std::array<Partners, deck_size> all{};
    for (const Move one : MoveSet::every_card()) {
      auto& [of_its_suit, reaching] = all[static_cast<int>(one)];
      for (const Move other : MoveSet::every_card().without({one})) {
        if (same_suit(card_of(one), card_of(other))) of_its_suit = of_its_suit.with(other);
        for (int envido = pair_envido(card_of(one), card_of(other)); envido >= 0; --envido) {
          reaching[envido] = reaching[envido].with(other);
        }
      }
    }
    return all;
  }();
  return table[static_cast<int>(card)];
}

}  // namespace

Unseen::Unseen(const View& view) : cards_(MoveSet::every_card().without(MoveSet::of(view.dealt))) {
  const Hand& hand = view.hand;
  for (const Card card : hand.tricks().played(view.opponent())) {
    known_[count_++] = card;
    cards_ = cards_.without({playing(card)});
  }
  if (const auto announced = hand.announced_envido(view.opponent())) {
    least_ = most_ = *announced;
  } else if (const auto own = hand.announced_envido(view.seat)) {
    most_ = *own;  // son buenas
  }
  // Pie declares at mano's first move, or at once if mano has a flor too.
  const bool has_spoken = view.opponent() == hand.mano() || !hand.moves().empty() || hand.declared_flor(view.seat);
  if (view.rules->flor && has_spoken) flor_ = hand.declared_flor(view.opponent()) ? Flor::declared : Flor::denied;
}

Unseen Unseen::relaxed() const {
  Unseen all = *this;
  all.least_ = 0;
  all.most_ = top_envido;
  all.flor_ = Flor::unknown;
  return all;
}

Unseen Unseen::with_envido(int least, int most) const {
  Unseen fewer = *this;
  fewer.least_ = std::max(least_, least);
  fewer.most_ = std::min(most_, most);
  return fewer;
}

Unseen Unseen::with(Card card) const {
  Unseen fewer = *this;
  fewer.known_[fewer.count_++] = card;
  fewer.cards_ = cards_.without({playing(card)});
  return fewer;
}

MoveSet Unseen::thirds(Card one, Card other) const {
  const auto reaching = [&](int envido) {
    if (pair_envido(one, other) >= envido) return MoveSet::every_card();
    return partners_of(one).reaching[envido] | partners_of(other).reaching[envido];
  };
  const MoveSet fitting = reaching(least_).without(reaching(most_ + 1));
  const MoveSet flores = same_suit(one, other) ? partners_of(one).of_its_suit : MoveSet();
  const MoveSet left = cards_.without({playing(one), playing(other)}) & fitting;
  if (flor_ == Flor::unknown) return left;
  return flor_ == Flor::declared ? left & flores : left.without(flores);
}

bool Unseen::possible() const {
  if (least_ > most_) return false;
  if (count_ == cards_each) {
    Unseen before = *this;
    before.cards_ = {playing(known_[2])};
    return !before.thirds(known_[0], known_[1]).empty();
  }
  if (count_ == cards_each - 1) return !candidates().empty();
  // A hand is found under its lowest unknown card, so the higher ones need not try that card again.
  for (Unseen rest = *this; !rest.cards_.empty();) {
    const Move card = rest.cards_.lowest();
    if (rest.with(card_of(card)).possible()) return true;
    rest.cards_ = rest.cards_.without({card});
  }
  return false;
}

MoveSet Unseen::strongest() const {
  MoveSet hand;
  MoveSet untried = cards_;
  if (is_relaxed()) {
    for (int count = count_; count < cards_each; ++count) hand = hand.with(untried.without(hand).highest());
    return hand;
  }
  for (Unseen chosen = *this; chosen.count_ < cards_each && !untried.empty();) {
    if (chosen.count_ == cards_each - 1) {
      const MoveSet last = chosen.candidates();
      return last.empty() ? hand : hand.with(last.highest());
    }
    const Move card = untried.highest();
    untried = untried.without({card});
    if (const Unseen next = chosen.with(card_of(card)); next.possible()) {
      chosen = next;
      hand = hand.with(card);
    }
  }
  return hand;
}

std::pair<int, int> Unseen::flor_range() const {
  std::pair range(std::numeric_limits<int>::max(), 0);
  for (const Move first : cards_) {
    for (const Move second : cards_& partners_of(card_of(first)).of_its_suit) {
      for (const Move third : thirds(card_of(first), card_of(second))) {
        const int value = flor_value({card_of(first), card_of(second), card_of(third)});
        range = {std::min(range.first, value), std::max(range.second, value)};
      }
    }
  }
  return range;
}

}  // namespace palestra::truco
