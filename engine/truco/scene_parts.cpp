#include "engine/truco/scene_parts.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace palestra::truco {

std::string who(Seat seat) { return concat('{', seat, '}'); }

Json team_or_null(Team team) { return team == nobody ? Json() : Json(team); }

Lines names_of(std::span<const Card> cards, MoveSet among) {
  Lines names;
  for (const Card card : cards) {
    if (among.contains(playing(card))) names.push_back(name_of(card));
  }
  return names;
}

Lines cards_to_show(const Cards& dealt, MoveSet unplayed, bool flor) {
  if (flor) return names_of(dealt, unplayed);
  const int envido = envido_value(dealt);
  MoveSet fewest = unplayed;
  for (const Card one : dealt) {
    for (const Card other : dealt) {
      const int value = one == other ? pips(one) : envido_value(std::array{one, other});
      const MoveSet needed = unplayed & MoveSet{playing(one), playing(other)};
      if (value == envido && needed.size() < fewest.size()) fewest = needed;
    }
  }
  return names_of(dealt, fewest);
}

void add_shown_news(std::span<const Lines> shown, Lines& news) {
  for (Seat seat = 0; const Lines& cards : shown) {
    if (!cards.empty()) news.push_back(concat("Shown by ", who(seat), ": ", join(cards, " ")));
    ++seat;
  }
}

Json write_side_bet(const SideBet& bet) {
  constexpr std::array<std::string_view, 5> states = {"uncalled", "waiting", "accepted", "declined", "lone_flor"};
  return {{"kind", bet.of_flores ? "flor" : "envido"},
          {"state", states[static_cast<int>(bet.state)]},
          {"winner", team_or_null(bet.winner)},
          {"points", bet.prize().falta ? Json("falta") : Json(bet.prize().points)}};
}

std::string side_bet_news(const SideBet& bet, const std::string& winner) {
  return concat("The ", bet.of_flores ? "flor" : "envido", " goes to ", winner, ": ",
                bet.prize().falta ? "the falta" : concat('+', int{bet.prize().points}));
}

Json write_waiting_call(const Rules& rules, const Scores& scores, const SideBet& bet, const TrucoBet& truco,
                        Seat caller) {
  if (bet.waiting()) {
    return {{"name", bet.is_plain_flor() ? "flor" : name_of(bet.last_call)},
            {"seat", caller},
            {"accepted", bet.if_accepted.value(rules, scores, bet.caller)},
            {"declined", bet.if_declined.points}};
  }
  if (!truco.waiting) return {};
  return {{"name", name_of(call_at(call_index(Move::truco) + truco.stake - 1))},
          {"seat", caller},
          {"accepted", truco.stake + 1},
          {"declined", truco.stake}};
}

}  // namespace palestra::truco
