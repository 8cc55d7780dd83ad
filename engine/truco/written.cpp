// Truco as JSON: a record's start, the report of a position, and a view.
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "engine/truco/json_parts.hpp"
#include "engine/truco/truco.hpp"

namespace palestra::truco {
namespace {

constexpr int seats = 2;

/// What the players have told each other of their cards, which the moves do not show.
struct Announcements {
  std::array<std::optional<int>, 2> envido;
  std::array<bool, 2> flor{};
  Seat flor_winner = nobody;  ///< Of two flores that were compared.

  static Announcements of(const Hand& hand) {
    const SideBet& bet = hand.side_bet();
    return {{hand.announced_envido(0), hand.announced_envido(1)},
            {hand.declared_flor(0), hand.declared_flor(1)},
            bet.of_flores && bet.state == SideBet::State::accepted ? bet.winner : nobody};
  }

  static Announcements read(const Json& view) {
    Announcements told;
    if (view.contains("envido")) {
      for (Seat seat = 0; const Json& value : as_list(view["envido"], "envido", 2, 2)) {
        if (!value.is_null()) told.envido[seat] = static_cast<int>(as_integer(value, "envido", 0, top_envido));
        ++seat;
      }
    }
    if (view.contains("flor")) {
      for (const Json& seat : as_list(view["flor"], "flor", 0, 2)) told.flor[read_seat(seat, "flor", seats)] = true;
    }
    if (view.contains("flor_winner")) told.flor_winner = read_seat(view["flor_winner"], "flor_winner", seats);
    return told;
  }

  Json written() const {
    Json json = Json::object();
    for (const Seat seat : {0, 1}) {
      if (envido[0] || envido[1]) json["envido"].push_back(envido[seat] ? Json(*envido[seat]) : Json());
      if (flor[seat]) json["flor"].push_back(seat);
    }
    if (flor_winner != nobody) json["flor_winner"] = flor_winner;
    return json;
  }

  /// Whether the opponent of `seat` could have said this with these cards.
  bool fit(const Rules& rules, const Deal& deal, Seat seat, Seat mano) const {
    const Cards& theirs = deal[other(seat)];
    if (flor[other(seat)] != (rules.flor && is_flor(theirs))) return false;
    if (flor_winner != nobody) {
      return flor_winner == (flor_value(deal[other(mano)]) > flor_value(deal[mano]) ? other(mano) : mano);
    }
    if (envido[other(seat)]) return envido[other(seat)] == envido_value(theirs);
    const bool son_buenas = envido[seat] && seat == mano;
    return !son_buenas || envido_value(theirs) <= envido_value(deal[seat]);
  }

  bool operator==(const Announcements&) const = default;
};

/// Fills `cards` from place `known` on with some of `unseen`, so that `fits()` holds. False if nothing does.
bool complete(Cards& cards, std::size_t known, MoveSet unseen, const std::function<bool()>& fits) {
  if (known >= cards_each) return fits();
  for (const Move card : unseen) {
    cards[known] = card_of(card);
    unseen = unseen.without({card});
    if (complete(cards, known + 1, unseen, fits)) return true;
  }
  return false;
}

Hand play_through(const Rules& rules, const Deal& deal, Seat mano, std::span<const Said> moves) {
  Hand hand(rules, deal, mano);
  for (int number = 1; const Said said : moves) {
    if (const auto reason = refusal(hand, said.seat, deal[said.seat], said.move)) {
      throw IllegalMove(concat("move ", number, ' ', quote(spelt(said)), ": ", *reason));
    }
    hand.play(rules, deal, said.move);
    ++number;
  }
  return hand;
}

}  // namespace

Truco::Start Truco::Start::read(const Rules& rules, std::uint64_t seed, const Json& json) {
  check_keys(json, "start", {"scores", "mano", "hands"});
  Start start = from_seed(seed);
  if (json.contains("scores")) start.scores = read_scores(rules, json["scores"]);
  if (json.contains("mano")) start.mano = read_seat(json["mano"], "mano", seats);
  if (json.contains("hands")) {
    MoveSet taken;
    for (const Seat seat : {0, 1}) start.deal[seat] = read_cards(as_list(json["hands"], "hands", 2, 2)[seat], taken);
  }
  return start;
}

Json Truco::report() const {
  Json legal = Json::object();
  for (const Seat seat : due()) {
    for (const Move move : view(seat).legal()) legal[std::to_string(seat)].push_back(name_of(move));
  }
  return {{"scores", scores_}, {"legal", legal}};
}

Json Truco::write_view(const View& view) {
  Json json = {{"seat", view.seat}, {"mano", view.hand.mano()}, {"scores", view.scores}, {"moves", Json::array()}};
  for (const Card card : view.dealt) json["hand"].push_back(name_of(card));
  for (const Said said : view.hand.moves()) json["moves"].push_back(spelt(said));
  if (view.rules->varied != 0) json["in_force"] = settings_to_json(view.rules->options());
  json.update(Announcements::of(view.hand).written());
  return json;
}

// Finds cards for the opponent that fit the view, and plays the hand again with them. Any that fit give the same view.
View Truco::read_view(const Rules& given, const Json& json) {
  check_keys(json, "view",
             {"rules", "in_force", "seat", "mano", "scores", "hand", "moves", "envido", "flor", "flor_winner"});
  const bool drawn = given.varied != 0 || json.contains("in_force");
  const Rules& rules = drawn ? given.in_force(settings_from_json(member(json, "in_force"), "in_force")) : given;
  const Seat seat = read_seat(member(json, "seat"), "seat", seats);
  const Seat mano = read_seat(member(json, "mano"), "mano", seats);
  const Scores scores = read_scores(rules, member(json, "scores"));
  const std::vector<Said> moves = read_moves(json, seats, Hand::most_moves);
  const Announcements told = Announcements::read(json);
  if (!rules.flor && (told.flor[0] || told.flor[1])) throw std::runtime_error("these rules have no flor to declare");

  Deal deal{};
  MoveSet taken;
  deal[seat] = read_cards(member(json, "hand"), taken);
  const std::vector<Card> shown = cards_played(moves, other(seat), taken);
  std::ranges::copy(shown, deal[other(seat)].begin());
  const auto fits = [&] { return told.fit(rules, deal, seat, mano); };
  if (!complete(deal[other(seat)], shown.size(), MoveSet::every_card().without(taken), fits)) {
    throw std::runtime_error(
        concat("no cards of seat ", other(seat), " fit the announcements ", to_line(told.written())));
  }

  const View view{&rules, seat, scores, deal[seat], play_through(rules, deal, mano, moves)};
  if (const Announcements due = Announcements::of(view.hand); due != told) {
    throw std::runtime_error(concat("the announcements ", to_line(told.written()),
                                    " do not fit the cards and moves, which need ", "something like ",
                                    to_line(due.written())));
  }
  if (view.hand.due() == nobody) throw std::runtime_error("the hand is over");
  if (view.hand.due() != seat) throw std::runtime_error(concat("it is seat ", other(seat), "'s turn"));
  check_side_bet_was_scored(rules, scores, view.hand.side_bet(), "seat");
  return view;
}

}  // namespace palestra::truco
