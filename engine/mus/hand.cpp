#include "engine/mus/hand.hpp"

namespace palestra::mus {
namespace {

int discard_step(const HouseRules& house) { return house.discard_order == DiscardOrder::from_mano ? 1 : seats - 1; }

SeatSet players_of(Lance lance, Holders holders) {
  if (lance == Lance::pares) return holders.pares;
  return lance == Lance::juego ? holders.juego : everybody;
}

}  // namespace

Clues Hand::announcements(Seat seat) const {
  Clues clues;
  if (announced(Lance::pares)) clues.add(pares_trait, betting(Lance::pares).players.contains(seat));
  if (announced(Lance::juego)) clues.add(juego_trait, betting(Lance::juego).players.contains(seat));
  return clues;
}

void Hand::play(Act act, int amount, const HouseRules& house, Holders holders) {
  moves_.push_back({speaker_, act, lance_, static_cast<std::uint8_t>(amount)});
  if (act == Act::mus) {
    ask_for_mus(house);
  } else if (act == Act::descarte) {
    discard(amount, house);
  } else if (act == Act::corto) {
    cutter_ = speaker_;
    if (corrido_) mano_ = cutter_;
    begin_lance(Lance::grande, house, holders);
  } else {
    bet(act, amount, house, holders);
  }
}

void Hand::stop() {
  phase_ = Phase::over;
  speaker_ = nobody;
}

void Hand::ask_for_mus(const HouseRules& house) {
  speaker_ = after(speaker_);
  if (++spoken_ < seats) return;
  spoken_ = 0;
  phase_ = Phase::discard;
  if (house.discard_order == DiscardOrder::from_postre) speaker_ = after(mano_, seats - 1);
}

void Hand::discard(int cards, const HouseRules& house) {
  last_thrown_[speaker_] = cards;
  thrown_[speaker_] += cards;
  stock_ = static_cast<std::int16_t>(stock_ - cards);
  speaker_ = after(speaker_, discard_step(house));
  if (++spoken_ < seats) return;
  if (stock_ < 0) {
    // Every card that is not in a hand is then back in the stock.
    stock_ = deck_size - seats * cards_each;
    ++reshuffles_;
  }
  spoken_ = 0;
  ++discard_rounds_;
  if (corrido_) mano_ = after(mano_);
  phase_ = Phase::mus;
  speaker_ = mano_;
}

void Hand::bet(Act act, int amount, const HouseRules& house, Holders holders) {
  Betting& current = bettings_[lance_];
  current.play(act, amount, lance_, mano_, house);
  speaker_ = current.speaker;
  if (current.open()) return;
  if (current.state == Betting::State::refused) paid_[team_of(current.bettor)] += current.forfeit;
  if (current.state == Betting::State::accepted && current.ordago) return stop();
  end_lance(house, holders);
}

void Hand::begin_lance(Lance lance, const HouseRules& house, Holders holders) {
  lance_ = lance;
  bettings_[lance].begin(players_of(lance, holders), mano_);
  if (!betting().open()) return end_lance(house, holders);
  if (!house.senas) return start_betting();
  phase_ = Phase::senas;
  speaker_ = nobody;
}

void Hand::end_lance(const HouseRules& house, Holders holders) {
  if (lance_ == Lance::punto || (lance_ == Lance::juego && !holders.juego.empty())) return stop();
  begin_lance(static_cast<Lance>(static_cast<int>(lance_) + 1), house, holders);
}

void Hand::start_betting() {
  phase_ = Phase::betting;
  speaker_ = betting().speaker;
}

}  // namespace palestra::mus
