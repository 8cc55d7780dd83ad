#include "policies/bots/mus/worlds.hpp"

#include <map>
#include <mutex>

namespace palestra::mus {
namespace {

using Listed = Worlds::Listed;

constexpr int picks_for_a_seat = 1000;
constexpr int most_restarts = 10;
constexpr Listed card_bits = (Listed{1} << deck_size) - 1;

constexpr Listed bit_of(Card card) { return Listed{1} << static_cast<int>(card); }

std::vector<Listed> list_hands(const Ranking& ranking, Clues clues) {
  std::vector<Listed> hands;
  for (std::uint8_t a = 0; a < deck_size; ++a) {
    for (std::uint8_t b = 0; b < a; ++b) {
      for (std::uint8_t c = 0; c < b; ++c) {
        for (std::uint8_t d = 0; d < c; ++d) {
          const Cards cards = {Card{a}, Card{b}, Card{c}, Card{d}};
          if (!clues.fit(ranking.of(cards))) continue;
          Listed hand = static_cast<Listed>(ranking.index(cards)) << deck_size;
          for (const Card card : cards) hand |= bit_of(card);
          hands.push_back(hand);
        }
      }
    }
  }
  return hands;
}

/// A list is made when it is first needed, and lasts as long as the program. The longest takes 0.7 MB.
std::span<const Listed> hands_that_fit(Clues clues, const HouseRules& house) {
  static std::mutex mutex;
  static std::map<std::array<int, 3>, std::vector<Listed>> lists;
  const std::scoped_lock lock(mutex);
  const auto [list, is_new] = lists.try_emplace({house.kings, clues.known, clues.held});
  if (is_new) list->second = list_hands(Ranking::under(house), clues);
  return list->second;
}

}  // namespace

Worlds::Worlds(const View& view, CardSet unseen)
    : ranking_(Ranking::under(view.house)),
      pile_(unseen),
      own_seat_(view.seat),
      own_index_(ranking_.index(view.cards.held)) {
  for (const Seat seat : everybody.without(view.seat)) has_clues_ = has_clues_ || view.clues(seat).known != 0;
  if (!has_clues_) return;
  for (const Card card : CardSet::whole_deck().without(unseen)) taken_ |= bit_of(card);
  auto next = others_.begin();
  for (const bool signed_first : {true, false}) {
    for (const Seat seat : everybody.without(view.seat)) {
      const Clues clues = view.clues(seat);
      if (clues.has_sign() == signed_first) *next++ = {seat, hands_that_fit(clues, view.house)};
    }
  }
}

inline void Worlds::shuffle(World& world, Random& random) {
  Random draws = random;  // a copy stays in a register while the pile is written to
  for (int turn = 0; turn < seats - 1; ++turn) {
    const auto [a, b, c, d] = pile_.peek(turn * cards_each, draws);
    world[after(own_seat_, turn + 1)] = ranking_.index(a, b, c, d);
  }
  random = draws;
}

inline bool Worlds::pick(World& world, Random& random) const {
  Listed taken = taken_;
  for (const auto& [seat, fitting] : others_) {
    Listed hand = card_bits;
    for (int picks = 0; (hand & taken) != 0; picks += 2) {
      if (picks == picks_for_a_seat || fitting.empty()) return false;
      // Two picks at a time halve the branches, which no processor can predict.
      const std::uint64_t bits = random.next();
      const Listed one = fitting[(bits >> 32) * fitting.size() >> 32];
      const Listed another = fitting[(bits & 0xFFFFFFFF) * fitting.size() >> 32];
      hand = (one & taken) == 0 ? one : another;
    }
    taken |= hand & card_bits;
    world[seat] = static_cast<int>(hand >> deck_size);
  }
  return true;
}

bool Worlds::draw(World& world, Random& random) {
  world[own_seat_] = own_index_;
  if (!has_clues_) {
    shuffle(world, random);
    return true;
  }
  for (int start = 0; start < most_restarts; ++start) {
    if (pick(world, random)) return true;
  }
  return false;
}

}  // namespace palestra::mus
