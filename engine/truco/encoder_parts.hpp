// The inputs and choices that two players and pairs have in common.
#pragma once

#include "engine/input_writer.hpp"
#include "engine/truco/bets.hpp"

namespace palestra::truco {

template <std::size_t count>
constexpr CodeTable<count> table_of(const std::array<std::size_t, count>& steps) {
  CodeTable<count> codes{};
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t value = steps[i]; value < codes.size(); ++value) codes[value][i] = full_scale;
  }
  return codes;
}

template <std::size_t... steps>
inline constexpr auto scale = table_of(std::array{steps...});

template <std::size_t top>
inline constexpr auto every_step_to = []<std::size_t... steps>(std::index_sequence<steps...>) {
  return scale<steps + 1 ...>;
}(std::make_index_sequence<top>());

inline constexpr auto rank_scale = every_step_to<top_rank>;
inline constexpr auto rough_rank_scale = scale<4, 7, 9, 10, 11>;
inline constexpr auto envido_scale = scale<6, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 35>;
inline constexpr auto announced_scale = scale<20, 23, 25, 27, 29, 31, 33>;
inline constexpr auto need_scale = scale<2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 15, 22>;

/// The strongest card first. A slot with no card holds nothing.
inline std::array<std::optional<Move>, cards_each> slots_of(MoveSet held) {
  std::array<std::optional<Move>, cards_each> slots;
  for (auto& slot : slots) {
    if (held.empty()) break;
    slot = held.highest();
    held = held.without({*slot});
  }
  return slots;
}

/// [card][pips]: the other cards of its suit with which it has that many pips.
inline constexpr auto suit_mates = [] {
  std::array<std::array<MoveSet, 16>, deck_size> table{};
  for (const Move one : MoveSet::every_card()) {
    for (const Move other : MoveSet::every_card().without({one})) {
      if (!same_suit(card_of(one), card_of(other))) continue;
      MoveSet& cards = table[static_cast<int>(one)][pips(card_of(one)) + pips(card_of(other))];
      cards = cards.with(other);
    }
  }
  return table;
}();

/// The highest rank that would pair with a card `played` to make `envido`, of those not `seen`; 0 if none would.
inline int best_suit_mate(std::span<const Card> played, int envido, MoveSet seen) {
  MoveSet unseen;
  for (const Card shown : played) unseen = unseen | suit_mates[static_cast<int>(shown)].at(envido - pair_bonus);
  unseen = unseen.without(seen);
  return unseen.empty() ? 0 : rank(card_of(unseen.highest()));
}

/// A loop of two that is sure to be unrolled, so that every input's place is a constant.
void each_of(int first, int second, const auto& add) {
  add(first);
  add(second);
}

/// The scores and the bets, as one team faces them.
struct Stakes {
  const Rules& rules;
  const Scores& scores;
  Team team;
  const TrucoBet& truco;
  const SideBet& side_bet;

  int need(Team whose) const { return rules.target - scores[whose]; }
  /// What accepting the side bet that is waiting would give its winner.
  int prize_for(Team winner) const { return side_bet.if_accepted.value(rules, scores, winner); }
};

/// What each side needs, and whether the bets on the table would give it that.
inline void add_scores(const Stakes& stakes, InputWriter& inputs) {
  const SideBet& bet = stakes.side_bet;
  each_of(stakes.team, other(stakes.team), [&](Team team) {
    const int need = stakes.need(team);
    inputs.thermometer(need, need_scale);
    inputs.flag(need < stakes.need(other(team)));
    inputs.flag(int{stakes.truco.stake} >= need);
    inputs.flag(stakes.truco.stake + 1 >= need);
    inputs.flag(bet.waiting(), stakes.prize_for(team) >= need);
  });
  inputs.flag(bet.waiting(), bet.if_declined.points >= stakes.need(other(stakes.team)));
}

inline void add_bets(const Stakes& stakes, bool envido_open, InputWriter& inputs) {
  const TrucoBet& truco = stakes.truco;
  const SideBet& bet = stakes.side_bet;
  inputs.thermometer(truco.stake, scale<2, 3, 4>);
  inputs.flag(truco.waiting);
  inputs.flag(envido_open);
  inputs.flag(bet.waiting());
  inputs.flag(bet.state == SideBet::State::accepted);
  inputs.flag(bet.waiting(), bet.if_accepted.falta);
  inputs.thermometer(stakes.prize_for(other(stakes.team)) * int{bet.waiting()}, scale<3, 4, 5, 7, 11>);
  inputs.thermometer(bet.if_declined.points * int{bet.waiting()}, scale<2, 3, 5>);
  each_of(stakes.team, other(stakes.team), [&](Team team) {
    inputs.flag(!truco.raises(team).empty());
    inputs.flag(bet.won_by(team));
  });
}

/// Beyond what each side needs, the target matters only through the malas.
inline void add_options(const Rules& rules, InputWriter& inputs) {
  inputs.flag(rules.malas() > 0);
  inputs.flag(rules.flor);
  for (const Falta falta : {Falta::malas_match, Falta::malas_15, Falta::match}) inputs.flag(rules.falta == falta);
  inputs.flag(rules.fold_bonus);
  inputs.flag(rules.envido_first == EnvidoFirst::any);
}

/// Counts the inputs that `add(source, inputs)` writes, so that no constant has to be kept in step with it.
int width_of(const auto& source, const auto& add) {
  std::array<std::uint8_t, 1024> room{};
  InputWriter inputs(room);
  add(source, inputs);
  return static_cast<int>(inputs.next() - room.data());
}

/// The first choices: the cards held, from the strongest down, and then the calls.
inline constexpr int cards_and_calls = cards_each + call_count;

inline void add_choice(Encoding& encoding, std::string name, float boldness) {
  ++encoding.choices;
  encoding.choice_names.push_back(std::move(name));
  encoding.boldness.push_back(boldness);
}

/// Throwing in a hand unasked is as rash as a bet.
inline void describe_cards_and_calls(Encoding& encoding) {
  for (int slot = 0; slot < cards_each; ++slot) add_choice(encoding, "card", 0);
  for (const Move call : every_call) {
    const float answer = call == Move::quiero ? 0.5F : 0;
    add_choice(encoding, name_of(call), answers.contains(call) ? answer : 1);
  }
}

inline void mask_cards_and_calls(MoveSet legal, std::span<std::uint8_t> mask) {
  MoveSet cards = legal & MoveSet::every_card();
  for (int slot = 0; slot < cards_each; ++slot, ++cards) mask[slot] = cards.empty() ? 0 : 1;
  for (int call = 0; call < call_count; ++call) mask[cards_each + call] = legal.contains(call_at(call)) ? 1 : 0;
}

inline std::optional<Move> card_or_call(MoveSet held, int choice) {
  if (choice < cards_each) {
    for (int slot = 0; slot < cards_each - 1; ++slot) {
      const MoveSet rest = held.without({held.with(Move::weakest_card).highest()});
      held = slot < choice ? rest : held;
    }
    return held.empty() ? std::nullopt : std::optional(held.highest());
  }
  if (choice < cards_and_calls) return call_at(choice - cards_each);
  return std::nullopt;
}

}  // namespace palestra::truco
