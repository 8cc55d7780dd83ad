// What a network sees of Truco in pairs, always from its own seat: the others are the next seat, the partner and the
// previous seat. Every input is off or on, and a quantity is a thermometer code.
#include "engine/truco/encoder_parts.hpp"
#include "engine/truco/pairs/pairs.hpp"

namespace palestra::truco::pairs {
namespace {

constexpr int no_sign_choice = cards_and_calls;
constexpr int first_sign_choice = no_sign_choice + 1;
constexpr int choices = first_sign_choice + sign_count;

constexpr auto middle_rank_scale = scale<1, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13>;
constexpr auto worst_rank_scale = scale<1, 3, 5, 7, 8, 9, 10, 11>;
constexpr auto played_rank_scale = scale<1, 3, 5, 7, 8, 9, 10, 11, 13>;

/// [rank]: the cards that outrank it.
constexpr auto outranking = [] {
  std::array<MoveSet, top_rank + 1> table{};
  for (const Move card : MoveSet::every_card()) {
    for (int lower = 0; lower < rank(card_of(card)); ++lower) table[lower] = table[lower].with(card);
  }
  return table;
}();

std::array<Seat, 3> others_of(Seat seat) { return {after(seat, 1), after(seat, 2), after(seat, 3)}; }

/// The strongest first, and 0 where there is no card.
std::array<int, cards_each> ranks_of(MoveSet held) {
  std::array<int, cards_each> ranks{};
  for (int slot = 0; !held.empty(); held = held.without({held.highest()}))
    ranks[slot++] = rank(card_of(held.highest()));
  return ranks;
}

/// How near a rank is to being the highest left: on for few unseen cards above it.
void add_mastery(const View& view, int rank, InputWriter& inputs) {
  constexpr int many = 6;
  inputs.thermometer(std::max(0, many - (outranking[rank] & view.unseen()).size()), scale<2, 4, 5, 6>);
}

/// The ranks still held, what each would do to the trick, and the envido or flor.
void add_own_cards(const View& view, InputWriter& inputs) {
  const auto ranks = ranks_of(view.held());
  inputs.thermometer(ranks[0], rank_scale);
  inputs.thermometer(ranks[1], middle_rank_scale);
  inputs.thermometer(ranks[2], worst_rank_scale);
  add_mastery(view, ranks[0], inputs);

  const Tricks& tricks = view.hand.tricks();
  const bool to_play = tricks.to_play().contains(view.seat);
  const int rivals = tricks.best_of(view.rivals());
  const int own = tricks.best_of(view.team());
  for (const int held : ranks) inputs.flag(to_play && rivals > 0 && held >= rivals);
  for (const int held : ranks) inputs.flag(to_play && rivals > 0 && held > rivals);
  for (const int held : ranks) inputs.flag(to_play && own > 0 && held > own);

  const bool flor = view.rules.flor && is_flor(view.dealt);
  const bool matters = view.hand.envido_open() || view.hand.side_bet().waiting();
  const int value = flor ? flor_value(view.dealt) : envido_value(view.dealt);
  inputs.thermometer(matters ? value : 0, envido_scale);
}

/// Where the seat sits, who is still to play, and each team's best card so far.
void add_current_trick(const View& view, InputWriter& inputs) {
  const Tricks& tricks = view.hand.tricks();
  inputs.thermometer(position_of(view.seat, tricks.mano()), scale<1, 2, 3>);
  inputs.flag(team_of(tricks.mano()) == view.team());
  inputs.flag(tricks.turn() == view.seat);
  inputs.flag(tricks.to_play().contains(view.seat));
  for (const Seat seat : others_of(view.seat)) inputs.flag(tricks.to_play().contains(seat));
  for (const Seat seat : others_of(view.seat)) inputs.flag(!tricks.in_hand().contains(seat));
  inputs.flag(partners::without_team(tricks.to_play(), view.team()).empty());

  const int own = tricks.best_of(view.team());
  const int rivals = tricks.best_of(view.rivals());
  inputs.thermometer(own, rank_scale);
  inputs.thermometer(rivals, rank_scale);
  inputs.flag(own > rivals);
  inputs.flag(own > 0 && own == rivals);
  inputs.flag(own < rivals);
  add_mastery(view, std::max(own, rivals), inputs);

  // Whether the hand would be decided, if the trick went to each team or were tied.
  for (const Team taker : {view.team(), nobody, view.rivals()}) {
    Takers takers = tricks.takers();
    const int trick = std::min(tricks.current(), cards_each - 1);
    takers[trick] = taker;
    const Team winner = hand_winner(takers, trick + 1, team_of(tricks.mano()));
    if (taker != view.rivals()) inputs.flag(winner == view.team());
    if (taker != view.team()) inputs.flag(winner == view.rivals());
  }
}

/// Who took the finished tricks, and the cards that each seat has played, which hint at those that it kept.
void add_past_tricks(const View& view, InputWriter& inputs) {
  const Tricks& tricks = view.hand.tricks();
  for (int trick = 0; trick < 2; ++trick) {
    const bool finished = trick < tricks.current();
    inputs.flag(finished);
    inputs.flag(finished && tricks.taker(trick) == view.team());
    inputs.flag(finished && tricks.taker(trick) == view.rivals());
    inputs.thermometer(tricks.rank_in(trick, view.seat), rough_rank_scale);
    for (const Seat seat : others_of(view.seat)) inputs.thermometer(tricks.rank_in(trick, seat), played_rank_scale);
  }
}

/// Which calls each seat has made, and how many cards it had played when it called truco.
void add_calls(const View& view, InputWriter& inputs) {
  std::array<MoveSet, seats> made;
  std::array<std::array<bool, cards_each>, seats> raised_in{};
  std::array<int, seats> cards{};
  for (const Said said : view.hand.moves()) {
    made[said.seat] = made[said.seat].with(said.move);
    if (is_card(said.move)) ++cards[said.seat];
    if (truco_calls.contains(said.move)) raised_in[said.seat][std::min(cards[said.seat], cards_each - 1)] = true;
  }
  for (int steps = 0; steps < seats; ++steps) {
    const Seat seat = after(view.seat, steps);
    inputs.flag(made[seat].contains(Move::envido));
    inputs.flag(made[seat].contains(Move::real_envido) || made[seat].contains(Move::contraflor));
    inputs.flag(made[seat].contains(Move::falta_envido) || made[seat].contains(Move::contraflor_al_resto));
    inputs.flag(made[seat].contains(Move::no_quiero));
    inputs.flag(view.hand.flores().contains(seat));
    for (const bool raised : raised_in[seat]) inputs.flag(raised);
  }
  inputs.flag(view.hand.call_waiting() && view.hand.caller() == after(view.seat));
}

/// While envido may be bet, a seat's card hints at its envido. Once announced, that hints at its cards.
void add_others_envidos(const View& view, InputWriter& inputs) {
  const bool matters = view.hand.envido_open() || view.hand.side_bet().waiting();
  for (const Seat seat : others_of(view.seat)) {
    const auto played = view.hand.tricks().played(seat);
    const auto announced = view.hand.announced_envido(seat);
    const bool pair_unseen = announced >= pair_bonus && announced != envido_value(played);
    const MoveSet seen = MoveSet::of(view.dealt) | view.hand.on_table();
    inputs.thermometer(played.empty() || !matters ? 0 : pips(played[0]), scale<1, 4, 6, 7>);
    inputs.thermometer(announced.value_or(0), scale<20, 24, 27, 29, 31>);
    inputs.flag(pair_unseen);
    inputs.thermometer(pair_unseen ? best_suit_mate(played, *announced, seen) : 0, scale<1, 5, 9, 11>);
  }
}

/// The two best cards that a seat has signed and not yet played, and its other signs.
void add_signs(const View& view, Seat signer, InputWriter& inputs) {
  std::array<int, sign_count> ranks{};
  const Signs signs = signer == mesa ? Signs() : view.signs_standing(signer);
  for (int slot = 0; const Sign sign : signs) ranks[slot++] = tells_a_card(sign) ? rank_told(sign) : 0;
  inputs.thermometer(ranks[0], scale<8, 9, 10, 11, 12, 13, 14>);
  inputs.thermometer(ranks[1], scale<8, 10, 11>);
  inputs.flag(signs.contains(Sign::ciego));
  inputs.flag(signs.contains(Sign::envido));
}

/// Who looks at whom, the seat's own signs, and those that it saw. A seat sees at most one other's.
void add_senas(const View& view, InputWriter& inputs) {
  const Gazes& gazes = view.senas.gazes;
  const auto rival_watches = [&](Seat seat) {
    return !partners::without_team(partners::watchers_of(seat, gazes), team_of(seat)).empty();
  };
  const Seat watched = gazes[view.seat];
  inputs.flag(view.senas.signing);
  inputs.flag(Seat{gazes[view.partner()]} == view.seat);
  inputs.flag(rival_watches(view.seat));
  inputs.flag(rival_watches(view.partner()));
  for (const Seat seat : others_of(view.seat)) inputs.flag(watched == seat);
  add_signs(view, view.seat, inputs);
  add_signs(view, view.partner(), inputs);
  add_signs(view, watched == view.partner() ? mesa : watched, inputs);
}

void add_all_options(const Rules& rules, InputWriter& inputs) {
  add_options(rules, inputs);
  inputs.flag(rules.envido_by == EnvidoBy::any);
  inputs.flag(rules.senas);
}

void add_view(const View& view, InputWriter& inputs) {
  const Stakes stakes{view.rules, view.scores, view.team(), view.hand.truco(), view.hand.side_bet()};
  add_own_cards(view, inputs);
  add_current_trick(view, inputs);
  add_past_tricks(view, inputs);
  add_scores(stakes, inputs);
  const int lead = view.scores[view.team()] - view.scores[view.rivals()];
  inputs.thermometer(std::max(0, lead), scale<3, 6, 10>);
  inputs.thermometer(std::max(0, -lead), scale<3, 6, 10>);
  inputs.flag(std::ranges::max(view.scores) < view.rules.malas());
  add_bets(stakes, view.hand.envido_open(), inputs);
  add_calls(view, inputs);
  add_others_envidos(view, inputs);
  add_senas(view, inputs);
  add_all_options(view.rules, inputs);
}

/// A flor may have scored before anybody moves.
void add_standing(const View& view, InputWriter& inputs) {
  inputs.flag(team_of(view.hand.mano()) == view.team());
  for (const Team team : {view.team(), view.rivals()}) {
    inputs.thermometer(view.need(team), every_step_to<long_match>);
    inputs.thermometer(std::max(0, view.need(team) - long_match), scale<2, 4, 6, 8, 10>);
    inputs.flag(!partners::without_team(view.hand.flores(), other(team)).empty());
  }
  add_all_options(view.rules, inputs);
}

using Held = std::array<MoveSet, seats>;

/// Who takes the hand if all four play with their cards face up (double dummy), and nobody folds.
Team winner_in_the_open(const Tricks& tricks, Held& held) {
  if (const Team winner = tricks.winner(); winner != nobody) return winner;
  const Seat seat = tricks.turn();
  const MoveSet cards = held[seat];
  // Of the cards that cannot change the trick, only the lowest is worth playing.
  const int least_that_counts = std::max(tricks.best_of(other(team_of(seat))), tricks.best_of(team_of(seat)) + 1);
  Team winner = other(team_of(seat));
  for (int tried = 0; const Move card : cards) {
    const int value = rank(card_of(card));
    if (tried != 0 && (value == tried || value < least_that_counts)) continue;
    tried = value;
    Tricks next = tricks;
    next.play(card_of(card));
    held[seat] = cards.without({card});
    winner = winner_in_the_open(next, held);
    if (winner == team_of(seat)) break;
  }
  held[seat] = cards;
  return winner;
}

/// What a critic sees besides.
struct Secrets {
  Seat seat;
  const Hand& hand;
  const Deal& deal;
  const Values& values;
  const std::array<Signs, seats>& signs;
};

/// The others' cards and envidos, whether they signed, and who would win the tricks and the side bet.
void add_secrets(const Secrets& secrets, InputWriter& inputs) {
  const auto& [seat, hand, deal, values, signs] = secrets;
  Held held;
  for (const Seat each : hand.tricks().in_hand()) held[each] = MoveSet::of(deal[each]).without(hand.on_table());
  const bool matters = hand.envido_open() || hand.side_bet().waiting();
  const auto& side_values = hand.side_bet().of_flores ? values.flor : values.envido;
  for (const Seat each : others_of(seat)) {
    const auto ranks = ranks_of(held[each]);
    inputs.thermometer(ranks[0], scale<3, 5, 7, 8, 9, 10, 11, 12, 13, 14>);
    inputs.thermometer(ranks[1], rough_rank_scale);
    inputs.thermometer(ranks[2], scale<7, 9>);
    inputs.thermometer(matters ? side_values[each] : 0, scale<20, 23, 25, 26, 27, 28, 29, 31, 33>);
    inputs.flag(values.flor[each] != 0);
    inputs.flag(!signs[each].empty());
  }
  Seat best = first_from(seat, hand.tricks().in_hand());
  for (const Seat each : hand.tricks().in_hand()) {
    if (hand.beats(each, side_values[each], best, side_values[best])) best = each;
  }
  inputs.flag(matters && team_of(best) == team_of(seat));
  inputs.flag(matters && team_of(best) != team_of(seat));

  // For each card that the seat could play now, or else as the cards lie.
  const bool to_play = hand.winner() == nobody && hand.tricks().turn() == seat;
  bool wins = !to_play && winner_in_the_open(hand.tricks(), held) == team_of(seat);
  const MoveSet own = held[seat];
  for (const auto slot : slots_of(to_play ? own : MoveSet())) {
    Tricks next = hand.tricks();
    if (slot) {
      next.play(card_of(*slot));
      held[seat] = own.without({*slot});
    }
    const bool card_wins = slot && winner_in_the_open(next, held) == team_of(seat);
    inputs.flag(card_wins);
    wins = wins || card_wins;
  }
  inputs.flag(wins);
}

}  // namespace

Encoding Pairs::encoding(const Rules& rules) {
  const Pairs any(rules, 0);
  Encoding encoding{.dense = width_of(any.view(0), add_view),
                    .hidden = width_of(Secrets{0, any.hand_, any.deal_, any.values_, any.signs_}, add_secrets),
                    .standing = width_of(any.view(0), add_standing)};
  describe_cards_and_calls(encoding);
  add_choice(encoding, "sin_sena", 0);
  while (encoding.choices < choices) add_choice(encoding, "sena", 0);
  return encoding;
}

[[gnu::flatten]] void Pairs::observe(const View& view, std::span<std::uint8_t> bytes) {
  // A byte written could be any part of the caller's view, which would then be read again after each. Not so a copy.
  const View copy = view;
  InputWriter inputs(bytes);
  add_view(copy, inputs);
}

void Pairs::observe_hidden(Seat seat, std::span<std::uint8_t> bytes) const {
  InputWriter inputs(bytes);
  add_secrets({seat, hand_, deal_, values_, signs_}, inputs);
}

void Pairs::observe_standing(Seat seat, std::span<std::uint8_t> bytes) const {
  InputWriter inputs(bytes);
  add_standing(view(seat), inputs);
}

void Pairs::mask_choices(const View& view, std::span<std::uint8_t> mask) {
  mask_cards_and_calls(view.legal(), mask);
  if (view.senas.signing) mask[no_sign_choice] = 1;
  for (const Sign sign : view.signs_left()) mask[first_sign_choice + static_cast<int>(sign)] = 1;
}

std::optional<AnyMove> Pairs::move_of(const View& view, Action action) {
  if (action.choice >= choices) return std::nullopt;
  if (action.choice >= first_sign_choice) return static_cast<Sign>(action.choice - first_sign_choice);
  if (action.choice == no_sign_choice) return NoSign{};
  return card_or_call(view.held(), action.choice);
}

std::optional<Action> Pairs::action_of(const View& view, const Move& move) {
  for (Action action; action.choice < choices; ++action.choice) {
    if (move_of(view, action) == move) return action;
  }
  return std::nullopt;
}

AnyMove Pairs::random_move(const View& view, Random& random) {
  if (!view.senas.signing) return view.legal().draw(random);
  const Signs signs = view.signs_left();
  for (int skip = random.below(signs.size() + 1); const Sign sign : signs) {
    if (skip-- == 0) return sign;
  }
  return NoSign{};
}

}  // namespace palestra::truco::pairs
