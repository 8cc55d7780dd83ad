#include "policies/adaptation.hpp"

#include "policies/act.hpp"
#include "tests/policies/views.hpp"
#include "tests/support/support.hpp"

namespace palestra::test {
namespace {

const Catalogue catalogue = builtin_catalogue();

Adaptation read(std::string_view json) { return Adaptation::read(parse_json(json)); }

TEST(Adaptation, StepsUpWhenThePersonWinsAndDownWhenTheyLose) {
  EXPECT_DOUBLE_EQ(read(R"({"results": ["win"]})").level, 0.7);
  EXPECT_DOUBLE_EQ(read(R"({"results": ["LOSS"]})").level, 0.1);
  EXPECT_DOUBLE_EQ(read(R"({"level": 0.5, "matches": 6, "results": ["win"]})").level, 0.65);
  EXPECT_DOUBLE_EQ(read(R"({"level": 0.5, "matches": 1000000000, "results": ["win"]})").level, 0.55);
  EXPECT_EQ(read(R"({"level": 0.2, "results": ["draw"]})").write(),
            parse_json(R"({"level": 0.2, "matches": 1, "results": []})"));
}

TEST(Adaptation, WhatItWritesItCanAlwaysRead) {
  for (const MatchOutcome outcome : {MatchOutcome::win, MatchOutcome::loss}) {
    Adaptation adaptation{.matches = Adaptation::most_matches - 1};
    for (int match = 0; match < 100; ++match) adaptation.add(outcome);
    EXPECT_EQ(Adaptation::read(adaptation.write()).level, static_cast<double>(outcome));
  }
}

TEST(Adaptation, ABadOneIsRefusedWithItsCause) {
  const auto refusal_of = [](const char* text) { return error_of<std::runtime_error>([&] { read(text); }); };
  for (const auto& [json, cause] : {std::pair("[]", "object"),
                                    {R"({"level": 1.01})", "from -1 to 1"},
                                    {R"({"level": "easy"})", "from -1 to 1"},
                                    {R"({"matches": -1})", "adaptation.matches"},
                                    {R"({"results": "win"})", "adaptation.results"},
                                    {R"({"results": ["won"]})", "'won'"},
                                    {R"({"wins": 1})", "'wins'"}}) {
    EXPECT_THAT(refusal_of(json), HasSubstr(cause)) << json;
  }
}

/// The stand-in's share of the wins, against the champion asked as a game would ask it.
double share_won_by(const std::string& stand_in, const Json& level) {
  constexpr int matches = 200;
  const GameEntry& game = catalogue.game("truco");
  const auto ruleset = game.read_rules(config::Reader());
  const auto person = make_runtime_player(Contestant::find(stand_in, game, *ruleset), game, *ruleset);
  const OfferedPlayer champion(game, Contestant::find("champion", game, *ruleset));
  Random seeds(1);
  Json request = {{"level", level}};
  double won = 0;
  for (int number = 0; number < matches; ++number) {
    const auto match = ruleset->host(number);
    while (!match->due().empty()) {
      const auto turn = match->turn_of(match->due().first());
      if (turn && turn->seat == 0) person->play(match->env(), {&*turn, 1});
      if (!turn || turn->seat == 0) continue;
      request["view"] = match->show(1)["view"];
      const Json answer = act(champion, ruleset, ActRequest::read(request), seeds.next());
      if (answer.contains("adaptation")) request["adaptation"] = answer["adaptation"];
      match->play(1, answer["move"].get<std::string>());
    }
    won += match->winner() == 0 ? 1 : 0;
    if (level == "adaptive") request["adaptation"]["results"].push_back(match->winner() == 0 ? "win" : "loss");
  }
  return won / matches;
}

TEST(Adaptation, BringsWeakAndStrongPlayersTowardsAnEvenMatchWhereItsFirstLevelDoesNot) {
  EXPECT_LT(share_won_by("random", Adaptation().level), 0.22);
  EXPECT_GT(share_won_by("random", "adaptive"), 0.3);  // the guard keeps even the lowest level a little better
  EXPECT_GT(share_won_by("champion:0.8", Adaptation().level), 0.62);
  EXPECT_NEAR(share_won_by("champion:0.8", "adaptive"), 0.5, 0.07);
}

}  // namespace
}  // namespace palestra::test
