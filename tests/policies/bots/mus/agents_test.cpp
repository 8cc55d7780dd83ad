// Each agent by itself.
#include "policies/bots/mus/bluff_agent.hpp"
#include "policies/bots/mus/cards_agent.hpp"
#include "policies/bots/mus/counting_agent.hpp"
#include "policies/bots/mus/orchestrator.hpp"
#include "policies/bots/mus/partner_agent.hpp"
#include "policies/bots/mus/worlds.hpp"
#include "tests/engine/mus/position.hpp"

namespace palestra::test {
namespace {

using namespace mus;

constexpr double exact = 1e-9;

Deal holding(const std::string& cards, const std::string& moves = "") {
  return {.hands = {cards, "1b 2b 4b 5b", "10b 7b 6b 5c", "11b 10c 6c 4c"}, .moves = moves};
}

std::string names_of(CardSet cards) { return name_of(Move::descarte(cards)); }

TEST(CardsAgent, StrengthsFollowTheirFormulas) {
  const auto of = [](const char* cards, Lance lance) { return strength(holding_of(cards), lance); };
  EXPECT_NEAR(of("12o 11o 4o 1o", Lance::grande), 0.15 + 0.25 + 0.08, exact);
  EXPECT_NEAR(of("12o 3o 12e 3e", Lance::grande), 1, exact);
  EXPECT_NEAR(of("1o 2o 4o 7o", Lance::chica), 0.10 + 2 * 0.25 + 3 * 0.06, exact);
  EXPECT_NEAR(of("6o 6e 4o 7o", Lance::pares), 0.25 + 0.35 / 2, exact);
  EXPECT_NEAR(of("6o 6e 6c 7o", Lance::pares), 0.60 + 0.25 / 2, exact);
  EXPECT_NEAR(of("6o 6e 1o 2o", Lance::pares), 0.85 + 0.15 / 2, exact);
  EXPECT_NEAR(of("12o 11o 10o 10e", Lance::juego), 1 - 2 * 0.11, exact);
  EXPECT_NEAR(of("12o 11o 7o 6o", Lance::juego), 1 - 7 * 0.11, exact);
  EXPECT_NEAR(of("12o 7o 6o 4o", Lance::punto), 0.7, exact);
  EXPECT_NEAR(hand_value(holding_of("12o 12e 11o 1o")), 0.3 * 0.73 + 0.15 * 0.41 + 0.3 * 0.6 + 0.35, exact);
}

TEST(CardsAgent, AStrengthOnAThresholdReachesIt) {
  EXPECT_FALSE(is_weak(strength(holding_of("12o 7o 5o 4o"), Lance::grande)));
  EXPECT_TRUE(is_strong(0.65 - 1e-12));
}

TEST(CardsAgent, EveryLanceHasRoomForItsLevels) {
  for (const int kings : {4, 8}) {
    const HouseRules house{.kings = kings};
    for (const auto& levels : Strengths::under(house).levels) EXPECT_LE(levels.size(), Strengths::most_levels);
  }
}

TEST(CardsAgent, TheHeuristicKeepsKingsAndPairsButAlwaysThrowsACard) {
  const auto thrown = [](const char* cards) { return names_of(heuristic_discard(holding(cards).view())); };
  EXPECT_EQ(thrown("12o 7o 7e 4o"), "descarte 4o");
  EXPECT_EQ(thrown("12o 11o 7e 4o"), "descarte 4o 7e 11o");
  EXPECT_EQ(thrown("12o 7o 7e 7c"), "descarte 12o");
  EXPECT_THAT(thrown("7o 7e 4o 4e"), ::testing::AnyOf("descarte 4o", "descarte 4e"));
}

TEST(CardsAgent, TheSimulationDrawsToTheCardsThatAreLeft) {
  Random random(1);
  // Only aces are left, and three figures with an ace make 31.
  const CardSet aces = CardSet::of(cards_of("1o 1c 1e 2o"));
  EXPECT_EQ(names_of(simulated_discard(holding("12o 12e 11o 5o").view(), aces, random)), "descarte 5o");
}

TEST(CountingAgent, RulesOutItsOwnDiscards) {
  const View view = Deal{.moves = all_mus + "0:descarte 11o 1o, 1:descarte 5o, 2:descarte 6o, 3:descarte 4e"}.view();
  EXPECT_EQ(unseen_cards(view, false).size(), 36);
  EXPECT_EQ(unseen_cards(view, true), unseen_cards(view, false).without(CardSet::of(cards_of("11o 1o 11o 1o"))));
}

TEST(CountingAgent, TheFewerCardsARivalDrewTheBetterItsHand) {
  EXPECT_NEAR(drawing_weight(1, 1), 1.4, exact);
  EXPECT_NEAR(drawing_weight(1, 0), 0.6, exact);
  EXPECT_NEAR(drawing_weight(0, 1), 1, exact);
  EXPECT_NEAR(drawing_weight(6, 1), 1, exact);
}

TEST(BehaviourAgent, AStrangersBetMeansCardsOrARareBluff) {
  EXPECT_NEAR(Habits{}.likelihood({.bets = 1}, 0.7), 0.5 * 0.15 + 0.85 / 2, exact);
  EXPECT_NEAR(Habits{}.likelihood({.bets = 2}, 0.8), 0.5 * 0.15 * 0.15 + 0.85 / 2, exact);
  EXPECT_NEAR(Habits{}.likelihood({}, 0.1), 1, exact);
}

TEST(BehaviourAgent, ThresholdsFollowTheRates) {
  const Habits loose{.aggression = {0.8, 0.5}, .acceptance = {0.7}};
  EXPECT_NEAR(loose.bet_threshold(), 0.7 - 0.8 * 0.5 * 0.5, exact);
  EXPECT_NEAR(Rivals({loose, loose}).bet_accepted_from(), 0.4, exact);
  EXPECT_NEAR(Rivals({loose, loose}).ordago_accepted_from(), 0.65, exact);
}

TEST(BehaviourAgent, ConductSeparatesOpeningsBySizeFromRaises) {
  const View view = Deal{.moves = "0:corto, 0:paso, 1:envido 4, 2:no_quiero, 0:envido 2, 1:ordago"}.view();
  using ::testing::ElementsAre;
  EXPECT_THAT(Conduct::of(0, view.hand).shown, ElementsAre(1, 0, 0, 0, 1, 0, 0, 0, 0));
  EXPECT_THAT(Conduct::of(1, view.hand).shown, ElementsAre(0, 0, 1, 0, 0, 1, 0, 0, 0));
  EXPECT_EQ(Conduct::of(1, view.hand).bets, 2);
}

/// Seen a thousand times in every band to open low, and to refuse whatever it is offered.
Habits paper_tiger() {
  Habits habits;
  for (Tell& tell : habits.tells) tell.by_band.fill({0, 1000});
  habits.tells[static_cast<int>(Tendency::opens_low)].by_band.fill({1000, 1000});
  return habits;
}

TEST(BehaviourAgent, ABetSaysNothingOfOneWhoAlwaysBets) {
  const Conduct opened = Conduct::of(0, Deal{.moves = "0:corto, 0:envido 2"}.view().hand);
  EXPECT_NEAR(paper_tiger().likelihood(opened, 0.15) / paper_tiger().likelihood(opened, 0.98), 1, 0.01);
  EXPECT_LT(Habits{}.likelihood(opened, 0.15) / Habits{}.likelihood(opened, 0.98), 0.1);
}

TEST(BehaviourAgent, AMoveNeverSeenIsStillPossible) {
  Habits honest = paper_tiger();
  honest.bluff = {0, 1};
  const Conduct passed = Conduct::of(0, Deal{.moves = "0:corto, 0:paso"}.view().hand);
  for (const double held : {0.0, 0.5, 1.0}) EXPECT_GT(honest.likelihood(passed, held), 0) << held;
}

TEST(Worlds, AgreeWithAnnouncementsAndSigns) {
  const std::string unsigned_lance = no_signs + all_pass;
  const View view = Deal{.moves = "0:corto, 0:mira 2, 0:sin_sena, 1:sin_sena, 2:sena ciego, 3:sin_sena," + all_pass +
                                  unsigned_lance + no_signs,
                         .house = {.senas = true}}
                        .view();
  const auto holdings = Ranking::under(view.house).holdings();
  Worlds worlds(view, unseen_cards(view, true));
  Random random(1);
  for (int sample = 0; sample < 2000; ++sample) {
    World world{};
    ASSERT_TRUE(worlds.draw(world, random));
    ASSERT_TRUE(holdings[world[1]].has_pares() && !holdings[world[3]].has_pares());
    ASSERT_EQ(holdings[world[2]].signs.total, Sign::ciego);
    int kings = 0;
    for (const int index : world) kings += static_cast<int>(std::ranges::count(holdings[index].ranks, king));
    ASSERT_LE(kings, 8);
  }
}

TEST(Worlds, AreGivenUpWhenNoDealFits) {
  View view = holding("12o 12e 12c 12b").view();
  view.house.kings = 4;
  view.signs[Lance::grande][1] = Sign::dos_reyes;
  World world{};
  Random random(1);
  EXPECT_FALSE(Worlds(view, unseen_cards(view, true)).draw(world, random));
}

TEST(ProbabilityAgent, MatchesACountOfTheRivalsHands) {
  // Seat 0 and seat 1 alone have pares. The chance is that of a hand with pares, from the other 36 cards, being no
  // better.
  const View view = Deal{.moves = "0:corto," + all_pass + all_pass}.view();
  const Ranking& ranking = Ranking::under(view.house);
  std::vector<Card> rest;
  for (const Card card : unseen_cards(view, false)) rest.push_back(card);
  Count beaten;
  for (std::size_t a = 0; a < rest.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      for (std::size_t c = 0; c < b; ++c) {
        for (std::size_t d = 0; d < c; ++d) {
          const int order = ranking.of({rest[a], rest[b], rest[c], rest[d]}).order[Lance::pares];
          if (order > 0) beaten.add({order <= int{view.holding->order[Lance::pares]} ? 1.0 : 0.0, 1});
        }
      }
    }
  }
  Random random(1);
  EXPECT_NEAR(estimate_odds(view, {}, 20'000, false, random).win, beaten.successes / beaten.trials, 0.012);
}

TEST(ProbabilityAgent, TheManoCannotLoseWithFourKings) {
  Random random(1);
  EXPECT_EQ(estimate_odds(holding("12o 12e 3o 3e", "0:corto").view(), {}, 500, false, random).win, 1);
}

TEST(ProbabilityAgent, RivalsWhoAcceptOrBetHaveBetterCards) {
  Random random(1);
  const auto odds = [&](const std::string& moves, const Rivals& rivals = {}) {
    return estimate_odds(holding("12o 12e 7o 4o", moves).view(), rivals, 20'000, false, random);
  };
  const Odds opening = odds("0:corto");
  EXPECT_LT(opening.bet.win_if_accepted, opening.win - 0.2);
  EXPECT_LT(opening.ordago.win_if_accepted, opening.bet.win_if_accepted);
  EXPECT_LT(opening.ordago.accepted, opening.bet.accepted);

  const std::string bet = "0:corto, 0:paso, 1:paso, 2:paso, 3:envido 2";
  EXPECT_LT(odds(bet).win, opening.win - 0.15);
  const Odds against_tiger = odds(bet, {{Habits{}, paper_tiger()}});
  EXPECT_NEAR(against_tiger.win, opening.win, 0.02);
  EXPECT_LT(odds(bet, {{paper_tiger(), paper_tiger()}}).bet.accepted, 0.01);
}

TEST(ProbabilityAgent, ConfidenceGrowsWithTheSamples) {
  EXPECT_NEAR(sampling_confidence(0.5, 100), 0.8, exact);
  EXPECT_NEAR(sampling_confidence(0.5, 400), 0.9, exact);
  EXPECT_NEAR(sampling_confidence(0.5, 1), 0, exact);
}

TEST(BluffAgent, WeighsBluffsAgainstHonestBets) {
  EXPECT_NEAR(bluff_chance({}, 0.5), 0.15 / (0.15 + 0.6), exact);
  EXPECT_NEAR(bluff_chance({}, 0), 0, exact);
  EXPECT_NEAR(bluff_chance({}, 1), 1, exact);
}

TEST(BluffAgent, AWeakGrandeIsOneWithNoKing) {
  const View view = Deal{.moves = "0:corto, 0:envido 2"}.view();  // seat 1 holds none of the 8
  Random random(1);
  double mean = 0;
  for (int round = 0; round < 100; ++round) mean += weak_share_of_bettor(view, random) / 100;
  EXPECT_NEAR(mean, 28.0 / 36 * 27 / 35 * 26 / 34 * 25 / 33, 0.02);
}

TEST(ScoreAgent, FollowsItsFormulas) {
  constexpr Standing behind{.need = 30, .rivals_need = 10, .target = 40};
  EXPECT_NEAR(behind.appetite(), 0.75, exact);
  EXPECT_NEAR(behind.ordago_threshold(), 0.55 - 20.0 / 120, exact);
  EXPECT_NEAR(behind.game_value(), 40, exact);
  EXPECT_NEAR(behind.tanto_utility(), 1.1, exact);
  EXPECT_FALSE(behind.leading());
  EXPECT_TRUE(Standing({10, 30, 40}).leading());
  EXPECT_FALSE(Standing({2, 5, 40}).leading());
}

TEST(PartnerAgent, CoversOnlyWhileThePartnerIsStillToBeAsked) {
  const Habits partner{.acceptance = {0.7}};
  EXPECT_EQ(partner_cover(Deal{.moves = "0:corto, 0:envido 2"}.view(), partner), 0.7);
  EXPECT_EQ(partner_cover(Deal{.moves = "0:corto, 0:envido 2, 1:no_quiero"}.view(), partner), 0);
  EXPECT_EQ(partner_cover(Deal{.moves = "0:corto"}.view(), partner), 0);
}

/// In grande. A bet is accepted half of the time, and then won with the chance `win` less 0.2.
Situation situation(double win, const Standing& standing, const std::string& bets = "") {
  return {.lance = Lance::grande,
          .betting = Deal{.moves = "0:corto," + bets}.view().hand.betting(),
          .standing = standing,
          .odds = {.win = win, .bet = {0.5, win - 0.2}, .ordago = {0.5, win - 0.2}}};
}

constexpr Standing level{.need = 30, .rivals_need = 30, .target = 40};

std::map<std::string, Candidate> candidates(const Situation& now) {
  std::map<std::string, Candidate> by_name;
  for (const Candidate& candidate : candidates_for(now)) by_name[name_of(candidate.move)] = candidate;
  return by_name;
}

std::string best_of(const Situation& now) {
  Random random(1);
  return name_of(profesional.judge.rule(candidates_for(now), now.standing.appetite(), 0.9, random).choice().move);
}

TEST(StrategyAgent, ValuesOpenings) {
  const auto found = candidates(situation(0.8, level));
  EXPECT_EQ(found.size(), 4);
  EXPECT_NEAR(found.at("paso").ev, 1.1 * 0.8, exact);
  EXPECT_NEAR(found.at("envido 2").ev, 1.1 * (0.5 + 0.5 * 0.2 * 2), exact);
  EXPECT_NEAR(found.at("envido 2").risk, std::sqrt(0.6 * 0.4), exact);
  EXPECT_NEAR(found.at("envido 8").ev, 1.1 * (0.75 + 0.25 * (2 * 0.42 - 1) * 8), exact);
}

TEST(StrategyAgent, ValuesAnswers) {
  Situation now = situation(0.8, level, "0:envido 4");
  now.partner_cover = 0.5;
  const auto found = candidates(now);
  EXPECT_NEAR(found.at("quiero").ev, 1.1 * 0.6 * 4, exact);
  EXPECT_NEAR(found.at("no_quiero").ev, 1.1 * (-0.5 + 0.5 * 0.6 * 4), exact);
  EXPECT_NEAR(found.at("envido 5").ev, 1.1 * (0.3 * 4 + 0.7 * 0.2 * 9), exact);
  now.acceptance_confidence = 1;
  EXPECT_NEAR(candidates(now).at("envido 5").ev, 1.1 * (0.5 * 4 + 0.5 * 0.2 * 9), exact);
}

TEST(StrategyAgent, WithNoCardsItBetsOnlyAsASmallBluff) {
  Situation now = situation(0.3, level);
  EXPECT_EQ(candidates(now).size(), 1);
  now.bluffing = true;
  EXPECT_EQ(candidates(now).size(), 2);
  EXPECT_TRUE(candidates(now).contains("envido 2"));
}

TEST(StrategyAgent, ALeaderAcceptsAnOrdagoOnlyWhenNearlySure) {
  EXPECT_EQ(best_of(situation(0.8, level, "0:ordago")), "quiero");
  EXPECT_EQ(best_of(situation(0.8, {10, 30, 40}, "0:ordago")), "no_quiero");
  EXPECT_EQ(best_of(situation(0.9, {10, 30, 40}, "0:ordago")), "quiero");
}

TEST(ScoreRules, ItCallsOrdagoWhenARefusalWouldFinishTheGame) {
  EXPECT_EQ(best_of(situation(0.6, {1, 20, 40})), "ordago");
  EXPECT_EQ(best_of(situation(0.6, {4, 20, 40}, "0:envido 4")), "ordago");
  EXPECT_FALSE(may_ordago(situation(0.6, {2, 20, 40})));
  EXPECT_FALSE(may_ordago(situation(0.45, {1, 20, 40})));
}

TEST(ScoreRules, ItIsMoreAggressiveWhenTheRivalsAreClose) {
  const auto bluffs = [](int rivals_need) {
    Random random(1);
    double share = 0;
    for (int draw = 0; draw < 20'000; ++draw) share += draw_bluff(0.1, {6, rivals_need, 40}, random) ? 1 / 20'000.0 : 0;
    return share;
  };
  EXPECT_NEAR(bluffs(6), 0.1, 0.01);
  EXPECT_NEAR(bluffs(5), 0.19, 0.01);
  EXPECT_NEAR(Standing({6, 6, 40}).appetite(), 0.5, exact);
  EXPECT_NEAR(Standing({6, 5, 40}).appetite(), 0.8, exact);
  EXPECT_FALSE(may_ordago(situation(0.65, {6, 6, 40})));
  EXPECT_TRUE(may_ordago(situation(0.65, {6, 3, 40})));
}

TEST(ScoreRules, ItNeverRefusesWhenThatGivesTheGameAway) {
  // Seat 3 has no chance in grande, and its refusal would be the team's last word.
  const auto refusals = [](const Level& bot, int rivals_score, const std::string& bets) {
    const View view = Deal{.hands = {"12o 12e 11o 1o", "10o 7o 6o 5b", "11e 10e 6e 4e", "1c 2o 4o 5o"},
                           .moves = "0:corto," + bets,
                           .scores = {rivals_score, 38}}
                          .view();
    Random random(1);
    int count = 0;
    for (int draw = 0; draw < 200; ++draw)
      count += Orchestrator(bot).choose(view, random).act == Act::no_quiero ? 1 : 0;
    return count;
  };
  for (const Level& bot : {medio, profesional}) {
    for (const char* bets : {"0:envido 20, 1:no_quiero", "0:ordago, 1:no_quiero"}) {
      EXPECT_EQ(refusals(bot, 39, bets), 0) << bets;
      EXPECT_GT(refusals(bot, 20, bets), 150) << bets;
    }
  }
}

Candidates safe_and_bold(double bold_ev) {
  Candidates two;
  two.push_back({{Act::paso}, 1, 0});
  two.push_back({Move::envido(2), bold_ev, 4});
  return two;
}

TEST(Judge, ChargesForRiskAsFarAsTheOddsAreInDoubt) {
  const Judge judge{.risk_aversion = 0.25, .slip_rate = 0};
  Random random(1);
  const Ruling doubtful = judge.rule(safe_and_bold(1.2), 0.5, 0.5, random);
  EXPECT_EQ(doubtful.choice().move.act, Act::paso);
  EXPECT_NEAR(doubtful.ranked.begin()[1].merit, 1.2 - 0.25 * 4 * 0.5, exact);
  EXPECT_NEAR(doubtful.confidence, 0.25 + 0.5 * 0.3 / 3, exact);
  EXPECT_EQ(judge.rule(safe_and_bold(1.2), 0.5, 1, random).choice().move.act, Act::envido);
  EXPECT_EQ(judge.rule(safe_and_bold(1), 0.5, 1, random).choice().move.act, Act::paso) << "a tie";
}

TEST(Judge, MedioSlipsOnlyInCloseDecisions) {
  const auto slips = [](double bold_ev) {
    Random random(1);
    int count = 0;
    for (int draw = 0; draw < 10'000; ++draw) count += medio.judge.rule(safe_and_bold(bold_ev), 0.5, 1, random).chosen;
    return count;
  };
  EXPECT_NEAR(slips(2.4), 3000, 200);
  EXPECT_EQ(slips(2.5), 0);
}

TEST(Orchestrator, NeedsABetterHandToCutWhenFarBehind) {
  // Two kings and no juego: 0.3 × 0.73 + 0.15 × 0.16 + 0.3 × 0.6 + 0.05 × 0.9 = 0.468.
  Deal deal = holding("12o 12e 5o 4o");
  deal.scores = {0, 10};
  EXPECT_TRUE(Orchestrator::should_cut(deal.view()));
  deal.scores = {0, 11};
  EXPECT_FALSE(Orchestrator::should_cut(deal.view()));
}

TEST(Orchestrator, AnalysesDeeplyWhenMuchIsAtStake) {
  const auto deep = [](const std::string& bet, const Scores& scores) {
    return Orchestrator::needs_deep_analysis(Deal{.moves = "0:corto," + bet, .scores = scores}.view());
  };
  EXPECT_FALSE(deep("0:envido 7", {31, 31}));
  EXPECT_TRUE(deep("0:envido 8", {}));
  EXPECT_TRUE(deep("0:ordago", {}));
  EXPECT_TRUE(deep("0:envido 2", {32, 0}));
}

}  // namespace
}  // namespace palestra::test
