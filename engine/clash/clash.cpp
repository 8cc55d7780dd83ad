#include "engine/clash/clash.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "engine/clash/varied_rules.hpp"
#include "engine/clash/worth.hpp"

namespace palestra::clash {
namespace {

static_assert(Game<Clash>);

void shuffle(std::span<std::uint8_t> cards, Random& random) {
  for (std::size_t count = cards.size(); count > 1; --count) std::swap(cards[count - 1], cards[random.next() % count]);
}

std::array<Deck, 2> deal(const Rules& rules, std::uint64_t seed) {
  Random random(seed);
  std::array<Deck, 2> decks = rules.decks;
  for (Deck& deck : decks) shuffle(deck, random);
  return decks;
}

/// The front of the queue takes the played card's slot, and the played card goes to the back.
void cycle(Deck& cards, int slot) {
  std::swap(cards[slot], cards[hand_size]);
  std::rotate(cards.begin() + hand_size, cards.begin() + hand_size + 1, cards.end());
}

}  // namespace

Clash::Clash(const Rules& rules, std::uint64_t seed) : Clash(Battle(*draw_rules(&rules, seed)), deal(rules, seed)) {
  for (const Seat seat : {0, 1}) sides_[seat].detection = rules.detector.draw(seed, seat);
}

Clash::Clash(Battle battle, const std::array<Deck, 2>& cards) : battle_(std::move(battle)) {
  for (const Seat seat : {0, 1}) sides_[seat] = {.cards = cards[seat], .drops = rules().elixir.start_drops};
  if (battle_.over) due_ = {};
}

bool Clash::is_legal(Seat seat, Move move) const {
  if (move.is_wait()) return true;
  const int card = sides_[seat].cards[move.slot()];
  return sides_[seat].drops >= rules().price(card) && battle_.zone(seat, card).allows[move.tile().index()] != 0;
}

std::optional<std::string> Clash::refusal(Seat seat, Move move) const {
  if (seat < 0 || seat >= info.seats) return concat("there is no seat ", seat);
  if (battle_.over) return "the match is over";
  if (!due_.contains(seat)) return concat("seat ", seat, " has already moved in this step");
  if (!move.in_range()) return concat("an action is from 0 to ", Move::wait_action, ", not ", move.action);
  if (is_legal(seat, move)) return std::nullopt;
  const int card = sides_[seat].cards[move.slot()];
  const std::string& name = rules().cards[card].name;
  if (sides_[seat].drops < rules().price(card)) {
    return name + " costs " + std::to_string(rules().cards[card].cost) + " elixir, and the seat has " +
           std::to_string(sides_[seat].drops / rules().elixir.drops_each);
  }
  return name + " cannot be placed on column " + std::to_string(move.tile().column) + ", row " +
         std::to_string(move.tile().row);
}

void Clash::play(Seat seat, Move move) { submit(seat, move, never); }

void Clash::submit(Seat seat, Move move, int until) {
  if (seat < 0 || seat >= info.seats || !due_.contains(seat) || !move.in_range()) {
    throw IllegalMove(*refusal(seat, move));
  }
  sides_[seat].pending = move;
  due_ = due_.without(seat);
  if (due_.empty()) run_step(until);
}

void Clash::pay_for_pending(Seat seat) {
  Side& side = sides_[seat];
  const Move move = std::exchange(side.pending, Move::wait());
  side.last_play_invalid = !is_legal(seat, move);
  if (side.last_play_invalid) ++side.invalid_plays;
  if (side.last_play_invalid || move.is_wait()) return;
  const std::uint8_t card = side.cards[move.slot()];
  side.drops -= rules().price(card);
  ++side.plays;
  cycle(side.cards, move.slot());
  plays_.push_back(
      {battle_.frame, static_cast<std::uint16_t>(move.tile().index()), card, static_cast<std::uint8_t>(seat)});
}

void Clash::run_step(int until) {
  const int earlier_plays = plays_.size();
  for (const Seat seat : {0, 1}) pay_for_pending(seat);
  for (const bool spells : {false, true}) {
    for (const Play& made : std::span(plays_.begin() + earlier_plays, plays_.end())) {
      if (rules().cards[made.card].spell.has_value() != spells) continue;
      battle_.play(made.seat, made.card, Tile::of_index(made.tile));
    }
  }

  const int first = battle_.frame;
  battle_.run(std::min(rules().frames_per_step - first % rules().frames_per_step, until - first));
  // Elixir is spent only in a step's first frame, so the rest of it can arrive all at once.
  for (Side& side : sides_) {
    const int unlimited = side.drops + rules().elixir.drops_over(first, battle_.frame);
    side.drops = std::min(unlimited, rules().elixir.most_drops);
    side.wasted_drops += unlimited - side.drops;
  }
  ++steps_;
  if (!battle_.over) due_ = SeatSet::all(info.seats);
}

std::optional<Move> Clash::forced_move(Seat seat) const {
  const Side& side = sides_[seat];
  const auto affordable = [&](int card) { return side.drops >= rules().price(card); };
  if (std::ranges::any_of(std::span(side.cards).first<hand_size>(), affordable)) return std::nullopt;
  return Move::wait();
}

double Clash::earned(Seat seat) const {
  const RewardWeights& weights = rules().rewards;
  const Side& side = sides_[seat];
  int hp_lead = 0;
  int tower_lead = 0;
  for (const Body& tower : battle_.towers()) {
    const int sign = tower.seat == seat ? 1 : -1;
    hp_lead += sign * tower.hp;
    tower_lead += tower.alive() ? sign : 0;
  }
  double total = weights.tower_damage * hp_lead + weights.tower * tower_lead + weights.play * side.plays +
                 weights.invalid * side.invalid_plays;
  if (battle_.winner) total += battle_.winner == seat ? weights.result : -weights.result;
  if (weights.shaping != 0) {
    const double drop_lead = side.drops - sides_[enemy_of(seat)].drops;
    total += weights.shaping * (material_lead(battle_, seat) + drop_lead / rules().elixir.drops_each);
  }
  return total;
}

View Clash::view(Seat seat) const {
  const Side& side = sides_[seat];
  View seen{.battle = battle_,
            .seat = seat,
            .drops = side.drops,
            .enemy_drops = rules().hide_enemy_elixir ? std::nullopt : std::optional(sides_[enemy_of(seat)].drops),
            .hand = {side.cards[0], side.cards[1], side.cards[2], side.cards[3]},
            .next_card = side.cards[hand_size],
            .last_play_invalid = side.last_play_invalid,
            .detection = side.detection,
            .plays = plays_};
  if (seat != own) seen.battle.turn_round();
  return seen;
}

/// Cards that were seen played keep their places at the back of a queue. Hidden elixir stays too: it follows from
/// the plays.
void Clash::resample_hidden(Seat seat, Random& random) {
  for (const Seat holder : {0, 1}) {
    Side& side = sides_[holder];
    const int first = holder == seat ? hand_size + 1 : 0;
    const int end = deck_size - std::min(side.plays, queue_size);
    if (first < end) shuffle(std::span(side.cards).subspan(first, end - first), random);
  }
}

Json Clash::write_view(const View& view) { return clash::write_view(view); }

std::vector<std::string> Clash::stat_names(const Rules& rules) {
  std::vector<std::string> names = rules.card_names();
  for (std::string& name : names) name.insert(0, "plays_");
  names.insert(names.end(), {"wasted_elixir", "crowns", "invalid_plays"});
  return names;
}

void Clash::add_stats(Seat seat, std::span<double> totals) const {
  for (const Play& made : plays_) totals[made.card] += made.seat == seat ? 1 : 0;
  const std::span<double> rest = totals.subspan(rules().cards.size());
  rest[0] += static_cast<double>(sides_[seat].wasted_drops) / rules().elixir.drops_each;
  rest[1] += battle_.crowns(seat);
  rest[2] += sides_[seat].invalid_plays;
}

}  // namespace palestra::clash
