// What a table draws for one seat. docs/truco.md lists the keys.
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "engine/truco/scene_parts.hpp"
#include "engine/truco/truco.hpp"

namespace palestra::truco {
namespace {

/// By seat: the unplayed cards that it shows.
using Shown = std::array<Lines, 2>;

/// For a hand that is over.
Shown shown_after(const Hand& hand, const Deal& deal) {
  Shown shown;
  if (const SideBet& bet = hand.side_bet(); bet.is_shown()) {
    shown[bet.winner] = cards_to_show(deal[bet.winner], hand.unplayed(deal[bet.winner]), bet.of_flores);
  }
  return shown;
}

/// All that a spectator sees of a hand.
Json write_hand(const Hand& hand, int number, const Shown& shown) {
  Json json = {{"number", number},
               {"mano", hand.mano()},
               {"stake", hand.truco().stake},
               {"takers", Json::array()},
               {"side_bet", write_side_bet(hand.side_bet())},
               {"result", hand.winner() == nobody ? Json() : Json{{"seat", hand.winner()}, {"points", hand.points()}}}};
  for (int trick = 0; trick < hand.tricks().current(); ++trick) {
    json["takers"].push_back(team_or_null(hand.tricks().taker(trick)));
  }
  for (const Seat seat : {0, 1}) {
    const auto envido = hand.announced_envido(seat);
    json["seats"].push_back({{"played", names_of(hand.tricks().played(seat))},
                             {"cards", cards_each - hand.tricks().played(seat).size()},
                             {"envido", envido ? Json(*envido) : Json()},
                             {"flor", hand.declared_flor(seat)},
                             {"shown", shown[seat]}});
  }
  return json;
}

/// What the moves have brought about, in order.
Lines news_of(const Hand& hand, const Shown& shown) {
  Lines news;
  for (const Seat seat : {hand.mano(), hand.pie()}) {
    if (hand.declared_flor(seat)) news.push_back("Flor for " + who(seat));
    if (const auto envido = hand.announced_envido(seat)) news.push_back(concat(*envido, " of envido for ", who(seat)));
  }
  if (const SideBet& bet = hand.side_bet(); bet.winner != nobody) news.push_back(side_bet_news(bet, who(bet.winner)));
  for (int trick = 0; trick < hand.tricks().current(); ++trick) {
    const Seat taker = hand.tricks().taker(trick);
    news.push_back(concat("Trick ", trick + 1, taker == nobody ? " is tied" : " goes to " + who(taker)));
  }
  if (hand.winner() != nobody) news.push_back(concat("The hand goes to ", who(hand.winner()), ": +", hand.points()));
  add_shown_news(shown, news);
  return news;
}

Lines position_of(const View& view) {
  Lines lines = {concat("Score:  ", who(view.seat), ' ', view.scores[view.seat], ", ", who(view.opponent()), ' ',
                        view.scores[view.opponent()], ", to ", view.rules->target),
                 concat("Hand:   worth ", int{view.hand.truco().stake}, "; mano: ", who(view.hand.mano()))};
  for (const Seat seat : {view.opponent(), view.seat}) {
    const Lines played = names_of(view.hand.tricks().played(seat));
    if (!played.empty()) lines.push_back(concat("Played: ", join(played, " "), " by ", who(seat)));
  }
  lines.push_back(
      concat("Cards:  ", join(names_of(view.dealt, view.held()), " "), "  (envido ", envido_value(view.dealt), ')'));
  return lines;
}

}  // namespace

Json Truco::scene(Seat seat) const {
  const View seen = view(seat);
  const bool over = winner_ != nobody;
  const Shown shown = over ? shown_after(hand_, deal_) : Shown();
  const Shown last_shown = last_hand_ ? shown_after(*last_hand_, last_deal_) : Shown();
  const Seat caller = over ? nobody : other(hand_.due());
  Json json = write_hand(hand_, hands_dealt_, shown);
  json.update({{"seat", seat},
               {"scores", scores_},
               {"target", rules_->target},
               {"over", over},
               {"winner", team_or_null(winner_)},
               {"turn", over ? Json() : Json(hand_.due())},
               {"call", over ? Json() : write_waiting_call(*rules_, scores_, hand_.side_bet(), hand_.truco(), caller)},
               {"hand", names_of(seen.dealt, seen.held())},
               {"envido", envido_value(seen.dealt)},
               {"last", last_hand_ ? write_hand(*last_hand_, hands_dealt_ - 1, last_shown) : Json()},
               {"text",
                {{"position", position_of(seen)},
                 {"news", news_of(hand_, shown)},
                 {"last", last_hand_ ? news_of(*last_hand_, last_shown) : Lines()}}}});
  return json;
}

}  // namespace palestra::truco
