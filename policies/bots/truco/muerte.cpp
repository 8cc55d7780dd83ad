#include "policies/bots/truco/muerte.hpp"

#include <numeric>

#include <nlohmann/json.hpp>

namespace palestra::truco {
namespace {

Pressure pressure_on(const Situation& now, int near_need, int behind_deficit) {
  return {.near = now.need <= near_need, .behind = now.deficit() >= behind_deficit};
}

/// Bands count from the highest.
std::size_t band_of(int value, const std::vector<int>& starts) {
  return std::ranges::count_if(starts, [&](int start) { return value < start; });
}

Muerte::Verdict accept_or_decline(const MuerteStyle::Odds& odds, Pressure pressure, Random& random) {
  return {random.chance(odds.under(pressure)) ? Move::quiero : Move::no_quiero, odds.rule};
}

/// The lowest card in hand that outranks `floor`. Among equals it is the one dealt first.
std::optional<Card> lowest_above(const Situation& now, int floor) {
  std::optional<Card> lowest;
  for (const Card card : now.dealt) {
    if (!now.held.contains(playing(card)) || rank(card) <= floor) continue;
    if (!lowest || rank(card) < rank(*lowest)) lowest = card;
  }
  return lowest;
}

Card lowest_card(const Situation& now) { return *lowest_above(now, 0); }
Card highest_card(const Situation& now) { return *lowest_above(now, rank(card_of(now.held.highest())) - 1); }

Card middle_card(Cards cards) {
  std::ranges::stable_sort(cards, {}, rank);
  return cards[1];
}

const std::vector<MuerteStyle::EnvidoAnswer>& answers_to(const SideBet& bet, const MuerteStyle::EnvidoAnswers& table) {
  if (bet.last_call == Move::falta_envido) return table.to_falta_envido;
  if (bet.last_call == Move::real_envido) return table.to_real_envido;
  return bet.raises().contains(Move::envido) ? table.to_envido : table.to_second_envido;
}

bool fits(const MuerteStyle::TrucoAnswer& row, int strength, Pressure pressure) {
  if (row.when == MuerteStyle::When::near && !pressure.near) return false;
  if (row.when == MuerteStyle::When::behind && !pressure.behind) return false;
  return row.from <= strength && strength <= row.to;
}

/// Adds a card of each rank that the signs tell.
MoveSet with_signed(MoveSet cards, pairs::Signs signs) {
  for (const pairs::Sign sign : signs) {
    for (const Move card : MoveSet::every_card().without(cards)) {
      if (!pairs::tells_a_card(sign) || rank(card_of(card)) != pairs::rank_told(sign)) continue;
      cards = cards.with(card);
      break;
    }
  }
  return cards;
}

pairs::AnyMove sign(const pairs::View& view) {
  const bool is_safe = partners::watchers_of(view.seat, view.senas.gazes) == SeatSet::only(view.partner());
  if (is_safe) return *view.signs_left();
  return pairs::NoSign{};
}

}  // namespace

Muerte::Verdict Muerte::decide(const Situation& now, Random& random) const {
  const SideBet& side_bet = now.side_bet;
  if (side_bet.waiting()) return side_bet.of_flores ? answer_flor(now) : answer_envido(now, random);
  if (style_.cards.press_sure_win && now.highest_wins_hand) return press_sure_win(now);
  if (now.truco.waiting) return answer_truco(now, random);
  if (const auto verdict = open_envido(now, random)) return *verdict;
  if (const auto verdict = call_truco(now, random)) return *verdict;
  if (const auto verdict = fold(now, random)) return *verdict;
  return play_card(now);
}

Move Muerte::explain(const View& view, Random& random, Json& reasons) const {
  const Situation now(view);
  const auto [move, rule] = decide(now, random);
  give_reasons(now, rule, reasons);
  return move;
}

pairs::AnyMove Muerte::choose(const pairs::View& view, Random& random) const {
  return view.senas.signing ? sign(view) : decide(Situation(view), random).move;
}

pairs::AnyMove Muerte::explain(const pairs::View& view, Random& random, Json& reasons) const {
  const Situation now(view);
  if (view.senas.signing) {
    give_reasons(now, "senas", reasons);
    return sign(view);
  }
  const auto [move, rule] = decide(now, random);
  give_reasons(now, rule, reasons);
  return move;
}

void Muerte::give_reasons(const Situation& now, std::string_view rule, Json& reasons) const {
  const int held = betting_strength(now);
  const int weight = std::max(1, std::reduce(style_.weights.begin(), style_.weights.end()));
  reasons["strength"] = rounded(100.0 * held / (top_rank * weight));
  reasons["category"] = MuerteStyle::categories[band_of(held, style_.strength_bands)];
  reasons["envido"] = envido_value(now.dealt);
  reasons["rule"] = rule;
}

int Muerte::strength(MoveSet cards) const {
  int sum = 0;
  for (const int weight : style_.weights) {
    if (cards.empty()) break;
    sum += weight * rank(card_of(cards.highest()));
    cards = cards.without({cards.highest()});
  }
  return sum;
}

int Muerte::betting_strength(const Situation& now, bool with_partner) const {
  const bool rescales = style_.rescale && now.trick > 0;
  MoveSet cards = rescales ? now.held | now.unanswered : now.held;
  if (with_partner) {
    cards = with_signed(cards, now.partner_holds);
    if (rescales) cards = with_signed(cards, now.partner_unanswered);
  }
  if (!rescales) return strength(cards);
  const std::vector<int>& weights = style_.weights;
  return strength(cards) * std::reduce(weights.begin(), weights.end()) /
         std::reduce(weights.begin(), weights.begin() + std::min(cards.size(), cards_each));
}

std::optional<Muerte::Verdict> Muerte::open_envido(const Situation& now, Random& random) const {
  if (!now.legal.contains(Move::envido)) return std::nullopt;
  const auto& [near_need, behind_deficit, by_band] = style_.open_envido;
  const int envido = envido_value(now.dealt);
  const auto& odds = by_band[band_of(envido, style_.envido_bands)];
  if (!random.chance(odds.under(pressure_on(now, near_need, behind_deficit)))) return std::nullopt;

  const auto& falta = style_.open_falta;
  if (envido >= falta.from && -now.deficit() >= falta.lead && random.chance(falta.chance)) {
    return Verdict{Move::falta_envido, "open_envido.falta"};
  }
  return Verdict{Move::envido, odds.rule};
}

std::optional<Muerte::Verdict> Muerte::call_truco(const Situation& now, Random& random) const {
  if (now.truco.stake > 1 || now.trick >= style_.last_trick_to_call) return std::nullopt;
  const auto& [near_need, behind_deficit, by_band] = style_.call_truco;
  const auto& odds = by_band[band_of(betting_strength(now), style_.strength_bands)];
  if (!random.chance(odds.under(pressure_on(now, near_need, behind_deficit)))) return std::nullopt;
  return Verdict{Move::truco, odds.rule};
}

std::optional<Muerte::Verdict> Muerte::fold(const Situation& now, Random& random) const {
  const auto& [least_stake, least_need, first_trick, second_trick] = style_.fold;
  const int stake = now.truco.stake;
  if (stake < least_stake || now.need < least_need) return std::nullopt;
  const auto gives_up = [&](const MuerteStyle::FoldInTrick& rule) {
    return betting_strength(now, false) < rule.below && random.chance(rule.chance);
  };
  if (now.trick == 0 && gives_up(first_trick)) return Verdict{Move::mazo, "fold.first_trick"};
  if (now.trick == 1 && now.lost_first && gives_up(second_trick)) {
    return Verdict{Move::mazo, "fold.second_trick"};
  }
  return std::nullopt;
}

Muerte::Verdict Muerte::play_card(const Situation& now) const {
  if (now.partner_wins) return {playing(lowest_card(now)), "cards"};
  const int led = now.led;
  const std::optional<Card> cheapest_winner = led > 0 ? lowest_above(now, led) : std::nullopt;

  if (now.trick == 0 && led == 0) {
    const bool weak = strength(now.held) < style_.cards.lead_low_below;
    return {playing(weak ? lowest_card(now) : middle_card(now.dealt)), "cards.lead_low_below"};
  }
  if (now.trick == 0) {
    const bool worth_it = cheapest_winner && rank(*cheapest_winner) - led <= style_.cards.widest_gap;
    return {playing(worth_it ? *cheapest_winner : lowest_card(now)), "cards.widest_gap"};
  }
  if (now.won_first) return {playing(lowest_card(now)), "cards"};
  if (style_.cards.win_second_cheaply && cheapest_winner)
    return {playing(*cheapest_winner), "cards.win_second_cheaply"};
  return {playing(highest_card(now)), "cards"};
}

Muerte::Verdict Muerte::answer_envido(const Situation& now, Random& random) const {
  const SideBet& bet = now.side_bet;
  const auto& table = style_.answer_envido;
  const auto& answer = answers_to(bet, table)[band_of(envido_value(now.dealt), style_.envido_bands)];
  const int pot = bet.if_accepted.points;
  const Pressure pressure = pressure_on(now, pot + table.near_margin, table.behind_deficit);
  const double falta = pressure.near && now.rivals_need > pot ? answer.falta_when_near : 0;

  const double draw = random.uniform();
  if (draw < answer.envido) return {Move::envido, answer.accept.rule};
  if (draw < answer.envido + answer.real_envido) return {Move::real_envido, answer.accept.rule};
  if (draw < answer.envido + answer.real_envido + falta) return {Move::falta_envido, answer.accept.rule};
  return accept_or_decline(answer.accept, pressure, random);
}

Muerte::Verdict Muerte::answer_flor(const Situation& now) const {
  const int least = now.side_bet.is_plain_flor() ? style_.answer_flor.plain_from : style_.answer_flor.raised_from;
  return {flor_value(now.dealt) >= least ? Move::quiero : Move::no_quiero, "answer_flor"};
}

Muerte::Verdict Muerte::answer_truco(const Situation& now, Random& random) const {
  const auto& table = style_.answer_truco;
  const Pressure pressure = pressure_on(now, now.truco.stake + table.near_margin, table.behind_deficit);
  const int hand_strength = betting_strength(now);
  for (const auto& row : table.rows) {
    if (!fits(row, hand_strength, pressure)) continue;
    for (const Move raise : now.legal& truco_calls) {
      if (random.chance(raise == Move::retruco ? row.retruco : row.vale_cuatro)) return {raise, row.accept.rule};
    }
    return accept_or_decline(row.accept, pressure, random);
  }
  return {Move::no_quiero, "answer_truco"};
}

Muerte::Verdict Muerte::press_sure_win(const Situation& now) const {
  const MoveSet raise = now.legal & truco_calls;
  if (raise.empty() && !now.truco.waiting) return play_card(now);
  return {raise.empty() ? Move::quiero : raise.lowest(), "cards.press_sure_win"};
}

}  // namespace palestra::truco
