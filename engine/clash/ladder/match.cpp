#include "engine/clash/ladder/match.hpp"

#include <utility>

#include "engine/clash/ladder/placement.hpp"
#include "engine/random.hpp"

namespace palestra::clash::ladder {
namespace {

Deck draw_cards(const CardSet& set, Random& random) {
  Deck deck{};
  for (int drawn = 0; drawn < deck_size;) {
    deck[drawn] = random.below(static_cast<int>(set.cards.size()));
    if (std::count(deck.begin(), deck.begin() + drawn, deck[drawn]) == 0) ++drawn;
  }
  return deck;
}

void add_play(Plays& plays, const Play& play) {
  if (plays.full()) plays.keep_if([&](const Play& kept) { return &kept != plays.begin(); });
  plays.push_back(play);
}

void refill(Player& player, const Rules& rules, int tick) {
  if (player.queued == deck_size - hand_size || tick < player.next_refill) return;
  *std::ranges::find(player.hand, no_card) = player.queue.front();
  for (int i = 1; i < player.queued; ++i) player.queue[i - 1] = player.queue[i];
  --player.queued;
  player.next_refill = tick + period_at(rules, tick).refill;
}

int bodies_of(const Card& card) { return static_cast<int>(card.spawns.members.size() + card.delivers.members.size()); }

}  // namespace

Deck deal(const Rules& rules, Seat seat, std::uint64_t seed) {
  Random random(derive_seed(seed, seat));
  const std::vector<Deck>& pool = rules.pools[seat];
  Deck deck = pool[random.below(static_cast<int>(pool.size()))];
  if (deck == drawn_deck) return draw_cards(*rules.set, random);
  for (int last = deck_size - 1; last > 0; --last) std::swap(deck[last], deck[random.below(last + 1)]);
  return deck;
}

const Period& period_at(const Rules& rules, int tick) {
  const Period* period = &rules.periods.back();
  while (period->from > tick) --period;
  return *period;
}

const char* describe(Refusal refusal) {
  switch (refusal) {
    case Refusal::match_over: return "the match is over";
    case Refusal::opening_wait: return "no card can be played before the opening wait ends";
    case Refusal::no_such_slot: return "a hand has slots 0 to 3";
    case Refusal::no_such_tile: return "the tile is outside the arena";
    case Refusal::empty_slot: return "the slot is waiting for its next card";
    case Refusal::elixir: return "the card costs more elixir than the seat has";
    case Refusal::too_fast: return "the seat has tapped in this tick already, or has eight taps waiting";
    case Refusal::crowded: return "the card would take the seat over its limit of bodies";
    case Refusal::no_room: return "the card fits nowhere";
  }
  return "";
}

Match::Match(const Rules& rules, std::uint64_t seed) : Match(rules, {deal(rules, 0, seed), deal(rules, 1, seed)}) {}

Match::Match(const Rules& rules, const std::array<Deck, 2>& decks, int play_delay)
    : play_delay_(play_delay), battle_(rules) {
  for (const Seat seat : {0, 1}) {
    Player& player = players_[seat];
    std::copy_n(decks[seat].begin(), hand_size, player.hand.begin());
    std::copy(decks[seat].begin() + hand_size, decks[seat].end(), player.queue.begin());
    player.queued = deck_size - hand_size;
    player.elixir = rules.first_elixir;
  }
}

std::optional<Refusal> Match::refusal(Seat seat, int slot, Tile tile) const {
  const Rules& rules = *battle_.rules;
  const Player& player = players_[seat];
  if (battle_.over) return Refusal::match_over;
  if (battle_.tick < rules.opening_wait) return Refusal::opening_wait;
  if (slot < 0 || slot >= hand_size) return Refusal::no_such_slot;
  if (!is_in_arena(tile)) return Refusal::no_such_tile;
  if (player.hand[slot] == no_card) return Refusal::empty_slot;
  const Card& card = rules.card(player.hand[slot]);
  if (player.elixir < card.cost * rules.one_elixir) return Refusal::elixir;
  if (player.taps.full()) return Refusal::too_fast;
  int bodies = battle_.count_bodies(seat) + bodies_of(card);
  for (const Tap& waiting : player.taps) {
    if (waiting.lands == battle_.tick + play_delay_) return Refusal::too_fast;
    bodies += bodies_of(rules.card(waiting.card));
  }
  if (bodies > seat_limit && bodies_of(card) > 0) return Refusal::crowded;
  if (!card.is_spell() && legal_tiles(battle_, seat, card).bits == TileSet{}.bits) return Refusal::no_room;
  return std::nullopt;
}

std::optional<Refusal> Match::tap(Seat seat, int slot, Tile tile) {
  if (const auto refused = refusal(seat, slot, tile)) return refused;
  const Rules& rules = *battle_.rules;
  Player& player = players_[seat];
  const int card = std::exchange(player.hand[slot], no_card);
  player.elixir -= rules.card(card).cost * rules.one_elixir;
  player.queue[player.queued++] = card;
  player.taps.push_back({card, tile, battle_.tick + play_delay_});
  refill(player, rules, battle_.tick);
  return std::nullopt;
}

/// Both places are settled before either card is played, so that neither seat comes first.
void Match::land_taps() {
  const Rules& rules = *battle_.rules;
  std::array<const Card*, 2> cards{};
  std::array<Vec, 2> points{};
  for (const Seat seat : {0, 1}) {
    players_[seat].taps.keep_if([&](const Tap& due) {
      if (due.lands != battle_.tick) return true;
      const Card& card = rules.card(due.card);
      if (const auto tile = nearest_legal_tile(battle_, seat, card, due.tile)) {
        cards[seat] = &card;
        points[seat] = point_of_play(seat, card, *tile);
        add_play(plays_[seat], {due.card, points[seat], battle_.tick});
      } else {
        battle_.dropped += bodies_of(card);
      }
      return false;
    });
  }
  for (const Seat seat : {0, 1}) {
    if (cards[seat] != nullptr) battle_.play(seat, *cards[seat], points[seat]);
  }
}

void Match::run(int ticks) {
  const Rules& rules = *battle_.rules;
  for (; ticks > 0 && !battle_.over; --ticks) {
    if (!players_[0].taps.empty() || !players_[1].taps.empty()) land_taps();
    const int income = period_at(rules, battle_.tick).elixir_rate;
    battle_.run(1);
    for (Player& player : players_) {
      player.elixir = std::min(player.elixir + income, rules.most_elixir);
      refill(player, rules, battle_.tick);
    }
  }
}

}  // namespace palestra::clash::ladder
