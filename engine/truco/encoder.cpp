// What a network sees of Truco, always from its own side. Every input is off or on, and a quantity is a thermometer
// code: one input for each threshold, on where the quantity reaches it.
#include "engine/truco/encoder_parts.hpp"
#include "engine/truco/truco.hpp"

namespace palestra::truco {
namespace {

/// The ranks still held, how they compare with a card that the opponent has led, and the envido or flor.
void add_own_cards(const View& view, InputWriter& inputs) {
  const Tricks& tricks = view.hand.tricks();
  const int led = tricks.rank_in(tricks.current(), view.opponent());
  MoveSet left = view.held();
  const auto add_slot = [&](const auto& ranks) {
    const Move best = left.with(Move::weakest_card).highest();
    const int held = rank(card_of(best)) * int{!left.empty()};
    left = left.without({best});
    inputs.thermometer(held, ranks);
    inputs.flag(led > 0, held >= led);
    inputs.flag(led > 0, held > led);
  };
  // The strongest first. The top ranks have one card each, so the weaker slots cannot reach them.
  add_slot(rank_scale);
  add_slot(every_step_to<top_rank - 1>);
  add_slot(every_step_to<top_rank - 2>);
  const bool flor = view.rules->flor && is_flor(view.dealt);
  inputs.thermometer(flor ? flor_value(view.dealt) : envido_value(view.dealt), envido_scale);
}

/// The trick being played in full, and the finished ones roughly.
void add_tricks(const View& view, InputWriter& inputs) {
  const Tricks& tricks = view.hand.tricks();
  inputs.flag(tricks.mano() == view.seat);
  each_of(view.seat, view.opponent(),
          [&](Seat seat) { inputs.thermometer(tricks.rank_in(tricks.current(), seat), rank_scale); });
  each_of(0, 1, [&](int trick) {
    const bool finished = trick < tricks.current();
    inputs.flag(finished);
    each_of(view.seat, view.opponent(), [&](Seat seat) {
      inputs.flag(finished, tricks.taker(trick) == seat);
      inputs.thermometer(tricks.rank_in(trick, seat) * int{finished}, rough_rank_scale);
    });
  });
}

/// Who made which calls, and in which trick they called truco.
void add_calls(const View& view, InputWriter& inputs) {
  std::array<MoveSet, 2> made;
  unsigned raised_in = 0;  // a bit for each trick and seat
  for (int cards = 0; const Said said : view.hand.moves()) {
    made = {made[0] | (said.seat == 0 ? MoveSet{said.move} : MoveSet()),
            made[1] | (said.seat == 1 ? MoveSet{said.move} : MoveSet())};
    raised_in |= unsigned{truco_calls.contains(said.move)} << (cards / 2 * 2 + said.seat);
    cards += is_card(said.move) ? 1 : 0;
  }
  each_of(view.seat, view.opponent(), [&](Seat seat) {
    inputs.flag(made[seat].contains(Move::envido));
    inputs.flag(made[seat].contains(Move::real_envido) || made[seat].contains(Move::contraflor));
    inputs.flag(made[seat].contains(Move::falta_envido) || made[seat].contains(Move::contraflor_al_resto));
    inputs.flag(view.hand.declared_flor(seat));
    for (int trick = 0; trick < cards_each; ++trick) inputs.flag(raised_in >> (2 * trick + seat) & 1U);
  });
}

/// While envido may be bet, the opponent's card hints at their envido. Once announced, that hints at their cards.
void add_opponents_envido(const View& view, InputWriter& inputs) {
  const auto played = view.hand.tricks().played(view.opponent());
  const auto announced = view.hand.announced_envido(view.opponent());
  const bool pair_unseen = announced >= pair_bonus && announced != envido_value(played);
  inputs.thermometer(played.empty() ? 0 : pips(played[0]), scale<1, 4, 6, 7>);
  inputs.flag(announced.has_value());
  inputs.thermometer(announced.value_or(0), announced_scale);
  inputs.flag(pair_unseen);
  inputs.thermometer(pair_unseen ? best_suit_mate(played, *announced, MoveSet::of(view.dealt)) : 0, scale<1, 5, 9, 11>);
}

void add_view(const View& view, InputWriter& inputs) {
  const Stakes stakes{*view.rules, view.scores, view.seat, view.hand.truco(), view.hand.side_bet()};
  add_own_cards(view, inputs);
  add_tricks(view, inputs);
  add_scores(stakes, inputs);
  add_calls(view, inputs);
  add_bets(stakes, view.hand.envido_open(), inputs);
  add_opponents_envido(view, inputs);
  add_options(*view.rules, inputs);
}

/// A flor may have scored before anybody moves.
void add_standing(const View& view, InputWriter& inputs) {
  inputs.flag(view.hand.mano() == view.seat);
  for (const Seat seat : {view.seat, view.opponent()}) {
    inputs.thermometer(view.need(seat), every_step_to<long_match>);
    inputs.flag(view.hand.declared_flor(seat));
  }
  add_options(*view.rules, inputs);
}

}  // namespace

Encoding Truco::encoding(const Rules& rules) {
  const View any = Truco(rules, 0).view(0);
  Encoding encoding{.dense = width_of(any, add_view),
                    .hidden = width_of(any, add_own_cards),
                    .standing = width_of(any, add_standing)};
  describe_cards_and_calls(encoding);
  return encoding;
}

[[gnu::flatten]] void Truco::observe(const View& view, std::span<std::uint8_t> bytes) {
  // A byte written could be any part of the caller's view, which would then be read again after each. Not so a copy.
  const View copy = view;
  InputWriter inputs(bytes);
  add_view(copy, inputs);
}

void Truco::observe_hidden(Seat seat, std::span<std::uint8_t> bytes) const {
  InputWriter inputs(bytes);
  add_own_cards(view(other(seat)), inputs);
}

void Truco::observe_standing(Seat seat, std::span<std::uint8_t> bytes) const {
  InputWriter inputs(bytes);
  add_standing(view(seat), inputs);
}

void Truco::mask_choices(const View& view, std::span<std::uint8_t> mask) { mask_cards_and_calls(view.legal(), mask); }

std::optional<Move> Truco::move_of(const View& view, Action action) { return card_or_call(view.held(), action.choice); }

std::optional<Action> Truco::action_of(const View& view, Move move) {
  for (Action action; action.choice < cards_and_calls; ++action.choice) {
    if (move_of(view, action) == move) return action;
  }
  return std::nullopt;
}

}  // namespace palestra::truco
