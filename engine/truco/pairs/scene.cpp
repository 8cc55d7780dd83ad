// What a table draws for one seat. docs/truco-pairs.md lists the keys.
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "engine/truco/pairs/pairs.hpp"
#include "engine/truco/scene_parts.hpp"

namespace palestra::truco::pairs {
namespace {

/// By seat: the unplayed cards that it shows.
using Shown = std::array<Lines, seats>;

/// For a hand that is over.
Shown shown_after(const Hand& hand, const Deal& deal) {
  Shown shown;
  for (const Seat seat : hand.showing()) {
    shown[seat] =
        cards_to_show(deal[seat], MoveSet::of(deal[seat]).without(hand.on_table()), hand.side_bet().of_flores);
  }
  return shown;
}

std::string pair_of(Team team) { return concat(who(team), " and ", who(partner_of(team))); }

/// All that a spectator sees of a hand.
Json write_hand(const Hand& hand, int number, const Shown& shown) {
  const Tricks& tricks = hand.tricks();
  Json json = {{"number", number},
               {"mano", hand.mano()},
               {"stake", hand.truco().stake},
               {"takers", Json::array()},
               {"winning", Json::array()},
               {"announcements", Json::array()},
               {"side_bet", write_side_bet(hand.side_bet())},
               {"result", hand.winner() == nobody ? Json() : Json{{"team", hand.winner()}, {"points", hand.points()}}}};
  for (int trick = 0; trick < tricks.current(); ++trick) {
    json["takers"].push_back(team_or_null(tricks.taker(trick)));
    json["winning"].push_back(tricks.taken_by(trick) == no_seat ? Json() : Json(tricks.taken_by(trick)));
  }
  for (const auto& [seat, beats, envido] : hand.announcements()) {
    json["announcements"].push_back({{"seat", seat}, {"envido", beats ? Json(envido) : Json()}});
  }
  for (const Seat seat : everybody) {
    const auto envido = hand.announced_envido(seat);
    const bool out = !tricks.in_hand().contains(seat);
    json["seats"].push_back({{"played", names_of(tricks.played(seat))},
                             {"cards", out ? 0 : cards_each - tricks.played(seat).size()},
                             {"out", out},
                             {"envido", envido ? Json(*envido) : Json()},
                             {"flor", hand.flores().contains(seat)},
                             {"shown", shown[seat]}});
  }
  return json;
}

Lines sign_names_of(Signs signs) {
  Lines names;
  for (const Sign sign : signs) names.emplace_back(name_of(sign));
  return names;
}

/// What the moves have brought about, in order.
Lines news_of(const Hand& hand, const Shown& shown) {
  Lines news;
  for (int position = 0; position < seats; ++position) {
    const Seat seat = after(hand.mano(), position);
    if (hand.flores().contains(seat)) news.push_back("Flor for " + who(seat));
  }
  for (const auto& [seat, beats, envido] : hand.announcements()) {
    news.push_back(beats ? concat(int{envido}, " of envido for ", who(seat)) : "Son buenas from " + who(seat));
  }
  if (const SideBet& bet = hand.side_bet(); bet.winner != nobody) {
    news.push_back(side_bet_news(bet, pair_of(bet.winner)));
  }
  for (int trick = 0; trick < hand.tricks().current(); ++trick) {
    const Seat taker = hand.tricks().taken_by(trick);
    news.push_back(concat("Trick ", trick + 1, taker == no_seat ? " is tied" : " goes to " + who(taker)));
  }
  if (hand.winner() != nobody)
    news.push_back(concat("The hand goes to ", pair_of(hand.winner()), ": +", hand.points()));
  add_shown_news(shown, news);
  return news;
}

Lines position_lines(const View& view) {
  const Tricks& tricks = view.hand.tricks();
  Lines lines = {concat("Score:  ", pair_of(view.team()), ' ', view.scores[view.team()], ", ", pair_of(view.rivals()),
                        ' ', view.scores[view.rivals()], ", to ", view.rules.target),
                 concat("Hand:   worth ", int{view.hand.truco().stake}, "; mano: ", who(tricks.mano()))};
  for (int position = 0; position < seats; ++position) {
    const Seat seat = after(tricks.mano(), position);
    if (const Seat gaze = view.senas.gazes[seat]; view.senas.open) {
      lines.push_back(concat("Gaze:   ", who(seat), " (seat ", seat, ") at ", gaze == mesa ? "the table" : who(gaze)));
    }
    if (const Lines signs = sign_names_of(view.senas.signs[seat]); !signs.empty()) {
      lines.push_back(concat("Signs:  ", join(signs, " "), " from ", who(seat)));
    }
    if (const Lines played = names_of(tricks.played(seat)); !played.empty()) {
      lines.push_back(concat("Played: ", join(played, " "), " by ", who(seat)));
    }
    if (!tricks.in_hand().contains(seat)) lines.push_back("Out:    " + who(seat));
  }
  lines.push_back(
      concat("Cards:  ", join(names_of(view.dealt, view.held()), " "), "  (envido ", envido_value(view.dealt), ')'));
  return lines;
}

}  // namespace

// The deals are read only for the cards that a finished hand shows.
Json Pairs::scene(Seat seat) const {
  const View seen = view(seat);
  const bool over = winner_ != nobody;
  const bool playing = !over && !seen.senas.open;
  const Shown shown = over ? shown_after(hand_, deal_) : Shown();
  const Shown last_shown = last_hand_ ? shown_after(*last_hand_, last_deal_) : Shown();
  const Json call = write_waiting_call(rules_, scores_, hand_.side_bet(), hand_.truco(), hand_.caller());
  const std::string_view phase = seen.senas.open ? "senas" : "play";
  Json json = write_hand(hand_, hands_dealt_, shown);
  json.update({{"seat", seat},
               {"scores", scores_},
               {"target", rules_.target},
               {"over", over},
               {"winner", team_or_null(winner_)},
               {"phase", over ? "over" : phase},
               {"turn", playing ? Json(hand_.due()) : Json()},
               {"call", playing ? call : Json()},
               {"hand", names_of(seen.dealt, seen.held())},
               {"envido", envido_value(seen.dealt)},
               {"last", last_hand_ ? write_hand(*last_hand_, hands_dealt_ - 1, last_shown) : Json()},
               {"text",
                {{"position", position_lines(seen)},
                 {"news", news_of(hand_, shown)},
                 {"last", last_hand_ ? news_of(*last_hand_, last_shown) : Lines()}}}});
  for (const Seat each : everybody) {
    const Json gaze = seen.senas.gazes[each] == mesa ? Json("mesa") : Json(seen.senas.gazes[each]);
    json["seats"][each]["gaze"] = rules_.senas ? gaze : Json();
    json["seats"][each]["signs"] = sign_names_of(seen.senas.signs[each]);
  }
  return json;
}

}  // namespace palestra::truco::pairs
