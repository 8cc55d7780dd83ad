// What a network sees of Mus. Seats are counted from its own: itself, the next rival, its partner, the other rival.
// A quantity is a level from off to on, or a thermometer code (an input for each threshold reached), or both.
#include "engine/input_writer.hpp"
#include "engine/mus/mus.hpp"

namespace palestra::mus {
namespace {

constexpr auto rank_scale = thresholds(2, 4, 5, 6, 7, sota, caballo, king);
constexpr auto percentile_scale = thresholds(26, 51, 77, 102, 128, 150, 170, 188, 204, 217, 228, 237, 244, 250, 253);
constexpr auto rough_percentile_scale = thresholds(128, 192, 230);
constexpr auto chance_scale = thresholds(32, 64, 102, 140, 180, 215, 242);
constexpr auto need_scale = thresholds(2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32);
constexpr auto lead_scale =
    thresholds(most_target - 14, most_target - 5, most_target + 1, most_target + 6, most_target + 15);
constexpr auto stake_scale = thresholds(3, 4, 5, 7, 10, 15, 25);
constexpr auto forfeit_scale = thresholds(2, 3, 5, 9);
constexpr int large_stake = 40;

std::array<Seat, seats> seats_from(Seat seat) { return {seat, after(seat, 1), after(seat, 2), after(seat, 3)}; }
std::array<Seat, seats - 1> others_than(Seat seat) { return {after(seat, 1), after(seat, 2), after(seat, 3)}; }

std::uint8_t percentile_now(const Holding& holding, const Hand& hand) {
  return hand.in_lances() ? holding.percentile[hand.lance()] : 0;
}

void add_own_cards(const View& view, InputWriter& inputs) {
  const Holding& holding = *view.holding;
  for (const int rank : holding.ranks) inputs.thermometer(rank, rank_scale);
  for (int i = 0; i + 1 < cards_each; ++i) inputs.flag(holding.ranks[i] == holding.ranks[i + 1]);
  inputs.thermometer(holding.value(Lance::pares), thresholds(1, 2, 3));
  inputs.thermometer(holding.value(Lance::juego), thresholds(2, 3));
  for (const Lance lance : lances) {
    inputs.byte(holding.percentile[lance]);
    if (lance != Lance::punto) inputs.thermometer(holding.percentile[lance], rough_percentile_scale);
  }
  inputs.thermometer(percentile_now(holding, view.hand), percentile_scale);
}

/// The chance that its own cards beat random ones of each rival in this lance, with ties going as the seats decide.
void add_chance(const View& view, InputWriter& inputs) {
  const Hand& hand = view.hand;
  const SeatSet players = hand.betting().players;
  const int percentile = view.holding->percentile[hand.lance()];
  const int margin = view.holding->tie_margin[hand.lance()];
  int chance = players.contains(view.seat) ? full_scale : 0;
  for (const Seat rival : rivals_of(view.seat)) {
    if (!players.contains(rival)) continue;
    const bool wins_ties = position_of(view.seat, hand.mano()) < position_of(rival, hand.mano());
    chance = chance * std::min<int>(full_scale, percentile + (wins_ties ? margin : -margin)) / full_scale;
  }
  inputs.byte(chance);
  inputs.thermometer(chance, chance_scale);
}

void add_scores(const View& view, InputWriter& inputs) {
  int pending = 0;
  for (const Lance lance : lances) {
    const Betting& betting = view.hand.betting(lance);
    if (betting.state == Betting::State::accepted) pending += betting.stake;
  }
  inputs.level(pending, large_stake);
  for (const int need : {view.need(), view.rivals_need()}) {
    inputs.level(need, most_target);
    inputs.thermometer(need, need_scale);
    inputs.flag(pending >= need);
  }
  inputs.thermometer(most_target + view.rivals_need() - view.need(), lead_scale);
}

void add_stage(const View& view, InputWriter& inputs) {
  const Hand& hand = view.hand;
  for (const Seat seat : seats_from(view.seat)) inputs.flag(seat == hand.mano());
  for (const Phase phase : {Phase::mus, Phase::discard, Phase::senas}) inputs.flag(hand.phase() == phase);
  for (const Lance lance : lances) inputs.flag(hand.in_lances() && hand.lance() == lance);
}

void add_mus(const View& view, InputWriter& inputs) {
  inputs.thermometer(view.hand.discard_rounds(), thresholds(1, 2));
  for (const Seat seat : seats_from(view.seat)) {
    inputs.flag(view.hand.cutter() == seat);
    inputs.level(view.hand.last_thrown(seat), cards_each);
  }
}

void add_announcements(const View& view, InputWriter& inputs) {
  for (const Seat seat : others_than(view.seat)) {
    for (const Lance lance : {Lance::pares, Lance::juego}) inputs.flag(view.hand.betting(lance).players.contains(seat));
  }
}

void add_standing_bet(const View& view, InputWriter& inputs) {
  const Betting& betting = view.hand.betting();
  const int stake = betting.stake;
  const int forfeit = betting.forfeit;
  inputs.flag(betting.facing_bet());
  inputs.flag(betting.ordago);
  inputs.flag(Seat{betting.bettor} == after(view.seat));
  inputs.flag(betting.to_ask.contains(partner_of(view.seat)));
  inputs.level(stake, large_stake);
  inputs.thermometer(stake, stake_scale);
  inputs.flag(stake >= view.need());
  inputs.flag(stake >= view.rivals_need());
  inputs.level(forfeit, large_stake);
  inputs.thermometer(forfeit, forfeit_scale);
  inputs.flag(forfeit >= view.rivals_need());
}

void add_speakers(const View& view, InputWriter& inputs) {
  const Betting& betting = view.hand.betting();
  for (const Seat seat : seats_from(view.seat)) {
    if (seat != view.seat) inputs.flag(betting.players.contains(seat));
    inputs.flag(betting.passed.contains(seat));
    inputs.flag(betting.refused.contains(seat));
    inputs.thermometer(betting.bets[seat], thresholds(1, 2));
  }
}

void add_earlier_lances(const View& view, InputWriter& inputs) {
  static constexpr Betting not_yet;
  for (const Lance lance : {Lance::grande, Lance::chica, Lance::pares}) {
    const Betting& betting = lance < view.hand.lance() ? view.hand.betting(lance) : not_yet;
    const bool accepted = betting.state == Betting::State::accepted;
    const bool refused = betting.state == Betting::State::refused;
    // Half on for having only accepted.
    for (const Seat seat : seats_from(view.seat)) {
      inputs.level(betting.bets[seat] > 0 ? 2 : static_cast<int>(Seat{betting.taker} == seat), 2);
    }
    inputs.flag(accepted);
    inputs.flag(accepted && betting.stake >= 5);
    inputs.level(accepted ? betting.stake : 0, large_stake);
    inputs.flag(refused && team_of(betting.bettor) == view.team());
    inputs.flag(refused && team_of(betting.bettor) != view.team());
    inputs.flag(betting.ordago);
  }
}

void add_signs_seen(Signs signs, InputWriter& inputs) {
  const bool medias = signs.pares >= Sign::medias_reyes && signs.pares <= Sign::medias;
  inputs.flag(signs.pares != Sign::none);
  inputs.flag(signs.pares == Sign::dos_reyes || signs.pares == Sign::medias_reyes);
  inputs.flag(signs.pares == Sign::dos_ases || signs.pares == Sign::medias_ases);
  inputs.flag(medias);
  inputs.flag(signs.pares == Sign::duples);
  inputs.flag(signs.total == Sign::treinta_y_una);
  inputs.flag(signs.total == Sign::juego);
  inputs.level(signs.total == Sign::treinta ? 2 : static_cast<int>(signs.total == Sign::veintinueve), 2);
  inputs.flag(signs.total == Sign::ciego);
}

/// How far a seat's signs put it above the middle hand of this lance, and how far below.
void add_meaning_of_signs(const View& view, Seat signer, InputWriter& inputs) {
  constexpr int middle = 128;
  const Signs signs = view.signs.by(signer);
  const bool telling = !signs.empty() && view.hand.betting().players.contains(signer);
  const int mean = telling ? Ranking::under(view.house).mean_percentile(signs, view.hand.lance()) : middle;
  inputs.level(std::max(0, mean - middle), middle - 1);
  inputs.level(std::max(0, middle - mean), middle - 1);
}

/// Whether it made each of its two signs, and who saw that.
void add_signs_made(const View& view, InputWriter& inputs) {
  for (const Sign sign : {view.holding->signs.pares, view.holding->signs.total}) {
    const auto made_in = [&](Lance lance) { return sign != Sign::none && view.signs[lance][view.seat] == sign; };
    const auto lance = std::ranges::find_if(lances, made_in);
    const SeatSet watchers = lance == lances.end() ? SeatSet() : watchers_of(view.seat, view.hand.gazes(*lance));
    inputs.flag(lance != lances.end());
    inputs.flag(watchers.contains(partner_of(view.seat)));
    inputs.flag(!without_team(watchers, view.team()).empty());
  }
}

/// In windows that have closed. It tells something that a watched seat made no sign.
int times_watched(const View& view, Seat watched) {
  int times = 0;
  for (const Lance lance : lances) {
    const bool closed = lance < view.hand.lance() || view.hand.phase() != Phase::senas;
    times += static_cast<int>(closed && Seat{view.hand.gazes(lance)[view.seat]} == watched);
  }
  return times;
}

void add_senas(const View& view, InputWriter& inputs) {
  add_signs_made(view, inputs);
  for (const Seat seat : others_than(view.seat)) {
    inputs.flag(view.watchers().contains(seat));
    inputs.level(times_watched(view, seat), 2);
    add_signs_seen(view.signs.by(seat), inputs);
    add_meaning_of_signs(view, seat, inputs);
  }
}

/// The standing of a vaca is left out: each of its games is played to win, whatever came before.
void add_house_rules(const View& view, InputWriter& inputs) {
  const HouseRules& house = view.house;
  inputs.flag(house.kings == 4);
  inputs.level(house.target - least_target, most_target - least_target);
  inputs.flag(view.hand.corrido());
  inputs.flag(house.real31);
  inputs.flag(house.deje);
  inputs.flag(house.answer_order == AnswerOrder::from_mano);
  inputs.flag(house.discard_order == DiscardOrder::from_postre);
  inputs.flag(house.senas);
}

void add_view(const View& view, InputWriter& inputs) {
  add_own_cards(view, inputs);
  add_chance(view, inputs);
  add_scores(view, inputs);
  add_stage(view, inputs);
  add_mus(view, inputs);
  add_announcements(view, inputs);
  add_standing_bet(view, inputs);
  add_speakers(view, inputs);
  add_earlier_lances(view, inputs);
  add_house_rules(view, inputs);
  if (view.house.senas) add_senas(view, inputs);  // last, so that it can be left off
}

void add_other_cards(Seat seat, const Holdings& holdings, const Hand& hand, InputWriter& inputs) {
  for (const Seat holder : others_than(seat)) {
    const Holding& holding = *holdings[holder];
    for (const Lance lance : lances) inputs.byte(holding.percentile[lance]);
    for (const Lance lance : {Lance::pares, Lance::juego}) inputs.level(holding.value(lance), 3);
    inputs.byte(percentile_now(holding, hand));
  }
}

/// Which team has the best cards: in each lance, in this one, and in this one if an órdago is waiting.
void add_best_teams(Team team, const Holdings& holdings, const Hand& hand, InputWriter& inputs) {
  const auto is_best = [&](Team which, Lance lance) {
    const Seat best = best_seat(lance, holdings, hand.mano());
    return best != nobody && team_of(best) == which;
  };
  const Lance last = holders_among(holdings).juego.empty() ? Lance::punto : Lance::juego;
  for (const Lance lance : {Lance::grande, Lance::chica, Lance::pares, last}) inputs.flag(is_best(team, lance));
  inputs.flag(is_best(other(team), Lance::pares));
  for (const Team which : {team, other(team)}) {
    const bool best_now = hand.in_lances() && is_best(which, hand.lance());
    inputs.flag(best_now);
    inputs.level(best_now ? hand.betting().stake : 0, large_stake);
    inputs.flag(best_now && hand.betting().ordago);
  }
}

/// What each team would still need after the count, if nothing more were bet.
void add_outlook(Team team, Scores counted, int target, InputWriter& inputs) {
  for (const Team which : {team, other(team)}) {
    inputs.level(target - counted[which], most_target);
    inputs.thermometer(target - counted[which], thresholds(1, 5, 12));
  }
}

constexpr int hidden_width = 3 * 8 + 11 + 2 * 4;

void add_standing(const View& view, InputWriter& inputs) {
  for (const Seat seat : seats_from(view.seat)) inputs.flag(seat == view.hand.mano());
  for (const Team team : {view.team(), other(view.team())}) {
    inputs.level(view.house.target - view.scores[team], most_target);
    inputs.thermometer(view.house.target - view.scores[team], need_scale);
    inputs.level(view.games_won[team], view.house.games_to_win);
  }
  inputs.thermometer(most_target + view.rivals_need() - view.need(), lead_scale);
  add_house_rules(view, inputs);
}

int width_of(void (*add)(const View&, InputWriter&)) {
  std::array<std::uint8_t, 512> room{};
  InputWriter inputs(room);
  add(Mus({.house = {.senas = true}}, 0).view(0), inputs);
  return static_cast<int>(inputs.next() - room.data());
}

}  // namespace

Encoding Mus::encoding(const Rules& /*rules*/) {
  Encoding encoding{
      .dense = width_of(add_view), .hidden = hidden_width, .choices = choices, .standing = width_of(add_standing)};
  encoding.observed_rules = {"games_to_win"};  // each game of a vaca is best played as if it were the only one
  describe_choices(encoding);
  return encoding;
}

void Mus::observe_standing(Seat seat, std::span<std::uint8_t> bytes) const {
  InputWriter inputs(bytes);
  add_standing(view(seat), inputs);
}

void Mus::observe(const View& view, std::span<std::uint8_t> bytes) {
  InputWriter inputs(bytes);
  add_view(view, inputs);
}

void Mus::observe_hidden(Seat seat, std::span<std::uint8_t> bytes) const {
  InputWriter inputs(bytes);
  add_other_cards(seat, holdings_, hand_, inputs);
  add_best_teams(team_of(seat), holdings_, hand_, inputs);
  add_outlook(team_of(seat), after_count(scores_, house_.target, hand_, holdings_), house_.target, inputs);
}

}  // namespace palestra::mus
