// The bots as wholes.
#include "policies/bots/mus/orchestrator.hpp"
#include "policies/bots/mus/scripts.hpp"
#include "policies/bots/mus/signing.hpp"
#include "tests/engine/mus/position.hpp"
#include "tests/policies/bots/mus/table.hpp"

namespace palestra::test {
namespace {

using namespace mus;

constexpr const char* any_table =
    "vary = ['kings', 'target', 'games_to_win', 'mus_corrido', 'real31', 'deje', 'answer_order', 'discard_order', "
    "'senas']";

double share_of(const std::string& move, const auto& choose) {
  constexpr int draws = 10'000;
  Random random(1);
  double count = 0;
  for (int draw = 0; draw < draws; ++draw) count += name_of(choose(random)) == move ? 1 : 0;
  return count / draws;
}

TEST(Sencillo, CutsWithGoodCardsAndBetsByThresholds) {
  const auto share = [](const char* move, const Deal& deal) {
    return share_of(move, [view = deal.view()](Random& random) { return Sencillo::choose(view, random); });
  };
  EXPECT_EQ(share("corto", {}), 1);
  EXPECT_EQ(share("mus", {.moves = "0:mus"}), 1);
  EXPECT_NEAR(share("envido 2", {.moves = "0:corto, 0:paso"}), 0.05, 0.01);
  // Its 0.73 in grande reaches 0.85 only when misjudged by 0.12 or more of the 0.25 either way.
  EXPECT_NEAR(share("quiero", {.moves = "0:corto, 0:paso, 1:paso, 2:paso, 3:ordago"}), 0.15 * 0.13 / 0.5, 0.01);
}

TEST(Bettor, AlwaysCutsAndOpensButAcceptsOnlyWithTheBestCards) {
  const auto move = [](const Deal& deal) {
    Random random(1);
    return name_of(Bettor::choose(deal.view(), random));
  };
  EXPECT_EQ(move({.moves = "0:mus"}), "corto");
  EXPECT_EQ(move({.moves = "0:corto, 0:paso"}), "envido 2");
  Deal facing{.moves = "0:corto, 0:paso, 1:paso, 2:paso, 3:envido 2"};
  EXPECT_EQ(move(facing), "no_quiero");
  facing.hands[0] = "12o 12e 3o 1o";
  EXPECT_EQ(move(facing), "quiero");
}

TEST(Signing, DependsOnWhoIsLooking) {
  const auto window = [](const std::string& gazes) {
    return Deal{.moves = "0:corto, 3:mira mesa," + gazes, .house = {.senas = true}}.view();
  };
  const View partner_alone = window("1:mira mesa, 2:mira 0");
  const View both = window("1:mira 0, 2:mira 0");
  const View rival_alone = window("1:mira 0, 2:mira mesa");
  EXPECT_EQ(sign_to_partner(partner_alone, true), Sign::treinta_y_una);
  EXPECT_EQ(sign_to_partner(both, true), Sign::none);
  EXPECT_EQ(sign_to_partner(both, false), Sign::treinta_y_una);
  EXPECT_EQ(sign_to_partner(rival_alone, false), Sign::none);
  EXPECT_NEAR(share_of("sena 31", [&](Random& random) { return Move::sena(careless_sign(both, random)); }), 0.25, 0.02);
  EXPECT_EQ(share_of("sin_sena", [&](Random& random) { return Move::sena(careless_sign(rival_alone, random)); }), 1);
}

TEST(MusBots, BeatEachOtherAtTheirKnownRates) {
  EXPECT_NEAR(win_rate(Seated("sencillo"), Seated("random"), 4000), 0.84, 0.03);
  EXPECT_NEAR(win_rate(Seated("medio"), Seated("sencillo"), 4000), 0.55, 0.03);
  EXPECT_NEAR(win_rate(Seated("bettor"), Seated("sencillo"), 4000), 0.60, 0.03);
}

TEST(MusBots, PlayLegallyAtAnyTableAndExplainTheMovesThatTheyGoOnToMake) {
  for (const std::string& bot : mus_entry().bot_names()) {
    SCOPED_TRACE(bot);
    std::optional<std::pair<std::size_t, std::string>> announced;
    int checked = 0;
    win_rate(Seated(bot), Seated("random"), 60, any_table, [&](VectorEnv& env, const Turn& turn, Player& player) {
      if (announced && announced->first < env.moves(0).size()) {
        EXPECT_EQ(env.moves(0)[announced->first].text, announced->second);
        ++checked;
      }
      announced = {env.moves(0).size(), player.explain(env, turn)["move"]};
    });
    EXPECT_GT(checked, 300);
  }
}

Json explanation(const Level& level, const Deal& deal) {
  Random random(1);
  Json reasons;
  Orchestrator(level).explain(deal.view(), random, reasons);
  return reasons;
}

TEST(MusExplanations, ACutRestsOnTheCardsAlone) {
  const Json reasons = explanation(profesional, {});
  EXPECT_EQ(reasons["decision"], "CUT");
  EXPECT_EQ(reasons["confidence"], 0.6);
  EXPECT_EQ(reasons["agents_consulted"], Json({"cartas"}));
}

TEST(MusExplanations, ASureWinnerAcceptsAnOrdagoAndSaysWhy) {
  Deal deal{.moves = "0:corto, 0:paso, 1:paso, 2:paso, 3:ordago"};
  deal.hands[0] = "12o 12e 3o 3e";
  // Accepting is worth (1 − 0.55) × 80 tantos, at a utility of 1 + 3/40.
  Json of_medio = explanation(medio, deal);
  of_medio.erase("factors");
  EXPECT_EQ(of_medio, parse_json(R"json({
      "decision": "ACCEPT", "confidence": 0.99, "agents_consulted": ["cartas", "probabilidad", "marcador"],
      "alternatives": [{"action": "ACCEPT", "ev": 38.7, "risk": 40.0}, {"action": "REJECT", "ev": 0.0, "risk": 0.0}],
      "narrative": "EV(ACCEPT)=+38.70; EV(REJECT)=+0.00"})json"));
  const Json reasons = explanation(profesional, deal);
  EXPECT_EQ(reasons["factors"]["p_win"], 1);
  EXPECT_EQ(reasons["factors"]["ev"], 38.7);
  EXPECT_GT(reasons["factors"]["p_bluff"], 0);
  EXPECT_EQ(reasons["agents_consulted"].size(), 7);
}

TEST(MusExplanations, ABetGivesItsChanceOnceAcceptedAndNarratesTheBestThree) {
  Deal deal{.moves = "0:corto"};
  deal.hands[0] = "12o 12e 3o 3e";
  const Json reasons = explanation(profesional, deal);
  EXPECT_EQ(reasons["factors"]["p_win_if_accept"], 1);
  EXPECT_FALSE(reasons["factors"].contains("p_bluff"));
  EXPECT_EQ(reasons["alternatives"].size(), 5);
  EXPECT_EQ(reasons["alternatives"][0]["action"], reasons["decision"]);
  EXPECT_EQ(split(reasons["narrative"], ';').size(), 3);
}

}  // namespace
}  // namespace palestra::test
