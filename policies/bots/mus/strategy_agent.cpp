#include "policies/bots/mus/strategy_agent.hpp"

#include <cmath>

#include "policies/bots/mus/cards_agent.hpp"

namespace palestra::mus {
namespace {

constexpr double honest_bet_from = 0.35;
constexpr double ordago_when_leading = 0.85;
constexpr double ordago_otherwise = 0.8;
constexpr double ordago_to_finish = 0.3;

double deviation(double chance) { return std::sqrt(std::max(0.0, chance * (1 - chance))); }
/// The mean gain on a stake of one.
double edge(double chance) { return 2 * chance - 1; }

bool has_a_hand(const Situation& now) { return reaches(now.odds.win, honest_bet_from); }
bool may_bet(const Situation& now) { return has_a_hand(now) || now.bluffing; }

Candidate pass(const Situation& now) {
  return {{Act::paso}, now.odds.win * (now.bonus + (now.lance <= Lance::chica ? 1 : 0)), 0};
}

/// A larger bet is accepted less often, and by better hands.
Candidate open(const Situation& now, int tantos) {
  const double accepted = now.bet_accepted() * std::max(0.3, 1 - (tantos - least_bet) / 12.0);
  const double win = now.odds.bet.win_if_accepted * std::max(0.6, 1 - (tantos - least_bet) / 20.0);
  return {Move::envido(tantos),
          (1 - accepted) * (1 + now.odds.win * now.bonus) + accepted * (edge(win) * tantos + win * now.bonus),
          accepted * tantos * deviation(win)};
}

Candidate raise(const Situation& now, int tantos) {
  const Betting& betting = now.betting;
  const int rivals_bets = betting.bets[betting.bettor] + betting.bets[partner_of(betting.bettor)];
  const double by_strangers = 1 - 0.3 * std::pow(0.4, rivals_bets - 1);
  const double accepted = std::max(now.bet_accepted(), by_strangers * (1 - now.acceptance_confidence));
  const double win = now.odds.bet.win_if_accepted;
  const int raised = betting.stake + tantos;
  return {Move::envido(tantos),
          (1 - accepted) * betting.stake + accepted * edge(win) * raised + now.odds.win * now.bonus,
          accepted * raised * deviation(win)};
}

Candidate ordago(const Situation& now) {
  const bool answering = now.betting.facing_bet();
  const double game = now.standing.game_value();
  const double accepted = std::max(now.ordago_accepted(), answering ? 0.4 : 0);
  const double forfeit = answering ? now.betting.stake : 1 + now.odds.win * now.bonus;
  const double if_refused = now.standing.finishing(now.betting.stake) ? game : forfeit;
  return {{Act::ordago},
          (1 - accepted) * if_refused + accepted * edge(now.odds.ordago.win_if_accepted) * game,
          accepted * game};
}

Candidate accept(const Situation& now) {
  const double win = now.odds.win;
  if (!now.betting.ordago) {
    return {{Act::quiero}, edge(win) * now.betting.stake + win * now.bonus, now.betting.stake * deviation(win)};
  }
  const double threshold = now.standing.leading() ? ordago_when_leading : now.standing.ordago_threshold();
  return {{Act::quiero}, (win - threshold) * now.standing.game_value(), now.standing.game_value() / 2};
}

Candidate refuse(const Situation& now) {
  const double cover = now.partner_cover;
  const double ev = -(1 - cover) * now.betting.forfeit + cover * edge(now.odds.win) * now.betting.stake;
  return {{Act::no_quiero}, now.betting.ordago ? 0 : ev, 0};
}

void add_openings(const Situation& now, Candidates& candidates) {
  candidates.push_back(pass(now));
  if (may_bet(now)) candidates.push_back(open(now, least_bet));
  if (!has_a_hand(now)) return;
  for (const int tantos : {4, 8}) candidates.push_back(open(now, tantos));
}

void add_answers(const Situation& now, Candidates& candidates) {
  candidates.push_back(accept(now));
  if (now.standing.rivals_need > int{now.betting.forfeit}) candidates.push_back(refuse(now));
  for (const int tantos : {least_bet, 5}) {
    if (may_bet(now) && now.betting.may_add(tantos)) candidates.push_back(raise(now, tantos));
  }
}

}  // namespace

bool draw_bluff(double bluff_rate, const Standing& standing, Random& random) {
  return random.chance(bluff_rate) || (standing.rivals_are_close() && random.chance(bluff_rate));
}

bool may_ordago(const Situation& situation) {
  const Standing& standing = situation.standing;
  const double win = situation.odds.ordago.win_if_accepted;
  if (situation.betting.ordago) return false;
  if (standing.finishing(situation.betting.stake) && reaches(win, ordago_to_finish)) return true;
  if (standing.leading()) return reaches(win, ordago_when_leading);
  const bool desperate = !reaches(standing.ordago_threshold(), 0.5);
  return reaches(win, desperate ? standing.ordago_threshold() : ordago_otherwise);
}

Candidates candidates_for(const Situation& situation) {
  Candidates candidates;
  (situation.betting.facing_bet() ? add_answers : add_openings)(situation, candidates);
  if (may_ordago(situation)) candidates.push_back(ordago(situation));
  for (Candidate& candidate : candidates) candidate.ev *= situation.standing.tanto_utility();
  return candidates;
}

}  // namespace palestra::mus
