#include "engine/truco/json_parts.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "engine/record.hpp"

namespace palestra::truco {
namespace {

void take_once(Card card, MoveSet& taken) {
  if (taken.contains(playing(card))) throw std::runtime_error(concat("the card ", name_of(card), " appears twice"));
  taken = taken.with(playing(card));
}

}  // namespace

Seat read_seat(const Json& json, std::string_view name, int seats) {
  return static_cast<Seat>(as_integer(json, name, 0, seats - 1));
}

Scores read_scores(const Rules& rules, const Json& json) {
  as_list(json, "scores", 2, 2);
  const auto score = [&](Team team) { return static_cast<int>(as_integer(json[team], "scores", 0, rules.target - 1)); };
  return {score(0), score(1)};
}

Cards read_cards(const Json& json, MoveSet& taken) {
  Cards cards;
  for (int i = 0; const Json& name : as_list(json, "hand", cards_each, cards_each)) {
    cards[i] = card_named(as_text(name, "a card"));
    take_once(cards[i++], taken);
  }
  return cards;
}

std::vector<Said> read_moves(const Json& view, int seats, int most) {
  std::vector<Said> moves;
  if (!view.contains("moves")) return moves;
  for (const Json& written : as_list(view["moves"], "moves", 0, most)) {
    const auto [seat, text] = RecordedMove::parse(as_text(written, "a move"));
    if (seat >= seats) throw std::runtime_error(concat("there is no seat ", seat));
    moves.push_back({move_named(text), static_cast<std::uint8_t>(seat)});
  }
  return moves;
}

std::string spelt(Said said) { return RecordedMove{said.seat, name_of(said.move)}.written(); }

std::vector<Card> cards_played(std::span<const Said> moves, Seat seat, MoveSet& taken) {
  std::vector<Card> played;
  for (const Said said : moves) {
    if (std::cmp_not_equal(said.seat, seat) || !is_card(said.move)) continue;
    take_once(card_of(said.move), taken);
    played.push_back(card_of(said.move));
  }
  if (played.size() > cards_each) throw std::runtime_error(concat("seat ", seat, " plays more than three cards"));
  return played;
}

void check_side_bet_was_scored(const Rules& rules, const Scores& scores, const SideBet& bet, std::string_view side) {
  if (bet.winner == nobody) return;
  for (Scores before = scores; --before[bet.winner] >= 0;) {
    if (before[bet.winner] + bet.prize().value(rules, before, bet.winner) == scores[bet.winner]) return;
  }
  throw std::runtime_error(
      concat("'scores' cannot include what ", side, ' ', int{bet.winner}, " has won in this hand"));
}

}  // namespace palestra::truco
