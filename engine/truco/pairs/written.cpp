// Truco in pairs as JSON and text: a record's start, the report of a position, the moves at a table, and a view.
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "engine/truco/json_parts.hpp"
#include "engine/truco/pairs/pairs.hpp"
#include "engine/truco/pairs/unseen.hpp"

namespace palestra::truco::pairs {
namespace {

SeatSet read_seats(const Json& view, const std::string& key) {
  SeatSet some;
  if (!view.contains(key)) return some;
  for (const Json& seat : as_list(view[key], key, 0, seats)) some = some.with(read_seat(seat, key, seats));
  return some;
}

/// What the players have told each other of their cards, which the moves do not show.
struct Told {
  std::array<std::optional<int>, seats> envido;
  SeatSet flores;
  SeatSet best_flores;         ///< If both teams have one.
  Seat flor_winner = no_seat;  ///< If those were compared.

  static Told by(const Hand& hand) {
    Told told{.flores = hand.flores()};
    for (const Seat seat : everybody) {
      told.envido[seat] = hand.announced_envido(seat);
      if (hand.best_flor(team_of(seat)) == seat) told.best_flores = told.best_flores.with(seat);
    }
    const SideBet& bet = hand.side_bet();
    if (bet.of_flores && bet.state == SideBet::State::accepted) told.flor_winner = hand.showing().first();
    return told;
  }

  static Told read(const Json& view) {
    Told told{.flores = read_seats(view, "flor"), .best_flores = read_seats(view, "flor_best")};
    if (view.contains("envido")) {
      for (Seat seat = 0; const Json& value : as_list(view["envido"], "envido", seats, seats)) {
        if (!value.is_null()) told.envido[seat] = static_cast<int>(as_integer(value, "envido", 0, top_envido));
        ++seat;
      }
    }
    if (view.contains("flor_winner")) told.flor_winner = read_seat(view["flor_winner"], "flor_winner", seats);
    return told;
  }

  Json written() const {
    Json json = Json::object();
    if (envido != decltype(envido)()) {
      for (const auto& value : envido) json["envido"].push_back(value ? Json(*value) : Json());
    }
    for (const Seat seat : flores) json["flor"].push_back(seat);
    for (const Seat seat : best_flores) json["flor_best"].push_back(seat);
    if (flor_winner != no_seat) json["flor_winner"] = flor_winner;
    return json;
  }

  /// Values with which the seats would have said this, if any would. Those of flores only keep their order.
  Values values() const {
    Values values;
    for (const Seat seat : everybody) {
      values.envido[seat] = envido[seat].value_or(0);
      if (!flores.contains(seat)) continue;
      values.flor[seat] = pair_bonus + (best_flores.contains(seat) ? 1 : 0) + (seat == flor_winner ? 1 : 0);
    }
    return values;
  }

  bool operator==(const Told&) const = default;
};

Json write_senas(const Senas& senas) {
  Json json;
  for (const Seat seat : everybody) {
    json["gazes"].push_back(senas.gazes[seat] == mesa ? Json("mesa") : Json(senas.gazes[seat]));
    Json& names = json["signs"].emplace_back(Json::array());
    for (const Sign sign : senas.signs[seat]) names.push_back(name_of(sign));
  }
  if (senas.signing) json["open"] = true;
  return json;
}

Senas read_senas(const Json& json, Seat viewer) {
  check_keys(json, "senas", {"gazes", "signs", "open"});
  Senas senas;
  expect(!json.contains("open") || json["open"].is_boolean(), "'open' must be true or false");
  senas.open = senas.signing = json.value("open", false);
  for (Seat seat = 0; const Json& gaze : as_list(member(json, "gazes"), "gazes", seats, seats)) {
    senas.gazes[seat] = gaze == "mesa" ? mesa : read_seat(gaze, "a gaze that is not \"mesa\"", seats);
    expect(Seat{senas.gazes[seat]} != seat, "seat ", seat, " cannot look at itself");
    ++seat;
  }
  if (!json.contains("signs")) return senas;
  for (Seat seat = 0; const Json& names : as_list(json["signs"], "signs", seats, seats)) {
    for (const Json& name : as_list(names, "a seat's signs", 0, sign_count)) {
      const bool seen = seat == viewer || (!senas.open && Seat{senas.gazes[viewer]} == seat);
      expect(seen, "seat ", viewer, " cannot have seen a sign of seat ", seat);
      senas.signs[seat] = senas.signs[seat].with(sign_named(as_text(name, "a sign")));
    }
    ++seat;
  }
  return senas;
}

/// The other seats are taken to hold whatever they play.
Hand play_through(const Rules& rules, const Values& values, Seat mano, std::span<const Said> moves, Seat viewer,
                  MoveSet dealt) {
  Hand hand(rules, values, mano);
  for (int number = 1; const Said said : moves) {
    const MoveSet cards = Seat{said.seat} == viewer ? dealt : MoveSet::every_card();
    if (const auto reason = hand.refusal(said.seat, cards, said.move)) {
      throw IllegalMove(concat("move ", number, ' ', quote(spelt(said)), ": ", *reason));
    }
    hand.play(rules, values, said.move);
    ++number;
  }
  return hand;
}

void check_is_due(const View& view) {
  for (const Sign sign : view.senas.signs[view.seat]) {
    expect(Signs::of(view.dealt).contains(sign), "the sign ", name_of(sign), " is not true of this hand");
  }
  if (view.senas.signing) {
    expect(view.hand.moves().empty(), "the window for señas cannot be open after a move");
    expect(!view.signs_left().empty(), "the window for señas cannot be open to a seat that has made all its signs");
    return;
  }
  expect(view.hand.due() != no_seat, "the hand is over");
  expect(view.hand.due() == view.seat, "it is seat ", view.hand.due(), "'s turn");
}

}  // namespace

Pairs::Start Pairs::Start::read(const Rules& rules, std::uint64_t seed, const Json& json) {
  check_keys(json, "start", {"scores", "mano", "hands"});
  Start start = from_seed(seed);
  if (json.contains("scores")) start.scores = read_scores(rules, json["scores"]);
  if (json.contains("mano")) start.mano = read_seat(json["mano"], "mano", seats);
  if (json.contains("hands")) {
    MoveSet taken;
    const Json& hands = as_list(json["hands"], "hands", seats, seats);
    for (const Seat seat : everybody) start.deal[seat] = read_cards(hands[seat], taken);
  }
  return start;
}

std::optional<std::string> Pairs::spell_to(Seat /*viewer*/, Seat mover, const Move& move) const {
  const bool is_sign = std::holds_alternative<Sign>(move);
  if (!is_sign && !std::holds_alternative<NoSign>(move)) return spelling_of(move);
  // Signs are made at once, and show in the scene when the last seat has finished.
  const bool closes = to_sign_.without(mover).empty() && (!is_sign || signs_left(mover).size() == 1);
  return closes ? std::optional<std::string>("") : std::nullopt;
}

std::vector<std::string> Pairs::legal_moves(Seat seat) const {
  const View seen = view(seat);
  std::vector<std::string> legal;
  for (const truco::Move move : seen.legal()) legal.push_back(spelling_of(move));
  if (!seen.senas.signing) return legal;
  legal.push_back(spelling_of(NoSign{}));
  for (const Sign sign : seen.signs_left()) legal.push_back(spelling_of(sign));
  for (Seat at = 0; at <= mesa; ++at) {
    if (!refusal(seat, Look{at})) legal.push_back(spelling_of(Look{at}));
  }
  return legal;
}

Json Pairs::report() const {
  Json legal = Json::object();
  for (const Seat seat : due()) legal[std::to_string(seat)] = legal_moves(seat);
  return {{"scores", scores_}, {"legal", legal}};
}

Json Pairs::write_view(const View& view) {
  Json json = {{"seat", view.seat}, {"mano", view.hand.mano()}, {"scores", view.scores}, {"moves", Json::array()}};
  for (const Card card : view.dealt) json["hand"].push_back(truco::name_of(card));
  for (const Said said : view.hand.moves()) json["moves"].push_back(spelt(said));
  if (view.rules.varied != 0) json["in_force"] = settings_to_json(view.rules.options());
  if (view.rules.senas) json["senas"] = write_senas(view.senas);
  json.update(Told::by(view.hand).written());
  return json;
}

// Plays the hand again from what was announced, and then looks for a deal that fits.
View Pairs::read_view(const Rules& given, const Json& json) {
  check_keys(json, "view",
             {"rules", "in_force", "seat", "mano", "scores", "hand", "moves", "envido", "flor", "flor_best",
              "flor_winner", "senas"});
  const bool drawn = given.varied != 0 || json.contains("in_force");
  const Rules rules = drawn ? given.in_force(settings_from_json(member(json, "in_force"), "in_force")) : given;
  const Seat seat = read_seat(member(json, "seat"), "seat", seats);
  const Seat mano = read_seat(member(json, "mano"), "mano", seats);
  const Scores scores = read_scores(rules, member(json, "scores"));
  const std::vector<Said> moves = read_moves(json, seats, Hand::most_moves);
  const Told told = Told::read(json);
  expect(rules.flor || told.flores.empty(), "these rules have no flor to declare");
  expect(rules.senas || !json.contains("senas"), "these rules have no señas");
  const Senas senas = rules.senas ? read_senas(member(json, "senas"), seat) : Senas();

  MoveSet taken;
  const Cards dealt = read_cards(member(json, "hand"), taken);
  for (const Seat each : everybody.without(seat)) cards_played(moves, each, taken);
  const Hand hand = play_through(rules, told.values(), mano, moves, seat, MoveSet::of(dealt));
  const View view{rules, seat, scores, dealt, senas, hand};

  if (const Told due = Told::by(hand); due != told) {
    throw std::runtime_error(concat("the announcements ", to_line(told.written()),
                                    " do not fit the moves, which need something like ", to_line(due.written())));
  }
  check_is_due(view);
  if (!Unseen(view).possible()) {
    throw std::runtime_error(
        concat("no deal fits the cards, the signs and the announcements ", to_line(told.written())));
  }
  check_side_bet_was_scored(rules, scores, hand.side_bet(), "team");
  return view;
}

}  // namespace palestra::truco::pairs
