#include "tests/engine/truco/pairs/position.hpp"

namespace palestra::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;
using truco::Scores;

// The usual hands have envidos of 33, 29, 2 and 24.
using At = PairsPosition;

Seat due(const At& position) { return position.game().due().first(); }
Scores scores(const At& position) { return position.view().scores; }
Json scene(const At& position, Seat seat = 0) { return position.game().scene(seat); }

std::vector<std::string> legal(const At& position) { return position.game().legal_moves(due(position)); }

std::string refusal(const At& position) {
  return error_of<IllegalMove>([&] { position.game(); });
}

TEST(PairsTricks, TheHighestCardTakesTheTrickAndItsPlayerLeads) {
  const At position{.moves = "0:6o, 1:12b, 2:2b, 3:3b"};
  EXPECT_EQ(due(position), 3);
  EXPECT_EQ(scene(position)["takers"], Json::array({1}));
  EXPECT_EQ(scores({.moves = position.moves + ", 3:1b, 0:7o, 1:4e, 2:10c"}), (Scores{0, 1}));
}

TEST(PairsTricks, OfPartnersEqualCardsTheFirstPlayedLeads) {
  const At position{
      .hands = {"3e 4e 4b", "5e 5b 5o", "3b 4o 4c", "6e 6b 6o"}, .moves = "2:3b, 3:6e, 0:3e, 1:5e", .mano = 2};
  EXPECT_EQ(due(position), 2);
}

TEST(PairsTricks, AfterATieTheManoLeadsOrTheNextSeatStillIn) {
  At position{.hands = {"4e 4b 4o", "3e 5b 5o", "3b 6e 6b", "5e 5c 6o"}, .moves = "0:4e, 1:3e, 2:3b, 3:5e"};
  EXPECT_EQ(due(position), 0);
  position.moves = "0:mazo, 1:3e, 2:3b, 3:5e";
  EXPECT_EQ(due(position), 1);
  EXPECT_EQ(scene(position)["takers"], parse_json("[null]"));
}

TEST(PairsTricks, ThreeTiesGoToTheManosTeam) {
  EXPECT_EQ(scores({.hands = {"3e 2e 12e", "3b 2b 12b", "4e 5e 6e", "4b 5b 6b"},
                    .moves = "1:3b, 2:4e, 3:4b, 0:3e, 1:2b, 2:5e, 3:5b, 0:2e, 1:12b, 2:6e, 3:6b, 0:12e",
                    .mano = 1}),
            (Scores{0, 1}));
}

TEST(PairsTricks, TheManoMovesOnOneSeatEachHand) {
  EXPECT_EQ(scene({.moves = "3:truco, 0:no_quiero", .mano = 3})["mano"], 0);
}

TEST(PairsTruco, TheNextRivalAnswersAndRaisesPassBetweenThoseTwo) {
  EXPECT_EQ(due({.moves = "0:3c, 1:truco"}), 2);
  EXPECT_EQ(due({.moves = "0:3c, 1:truco, 2:retruco"}), 1);
  EXPECT_EQ(due({.moves = "0:3c, 1:truco, 2:retruco, 1:vale_cuatro"}), 2);
  EXPECT_EQ(due({.moves = "0:3c, 1:truco, 2:retruco, 1:vale_cuatro, 2:quiero"}), 1);
  EXPECT_EQ(scores({.moves = "0:3c, 1:truco, 2:retruco, 1:no_quiero"}), (Scores{2, 0}));
}

TEST(PairsTruco, EitherOfTheTeamThatWasCalledMayRaiseLater) {
  EXPECT_THAT(legal({.moves = "0:truco, 1:quiero, 0:3c, 1:4e"}), Not(Contains("retruco")));
  EXPECT_THAT(legal({.moves = "0:truco, 1:quiero, 0:3c, 1:4e, 2:10c"}), Contains("retruco"));
  EXPECT_EQ(due({.moves = "0:truco, 1:quiero, 0:3c, 1:4e, 2:10c, 3:retruco"}), 0);
}

TEST(PairsTruco, ARivalWhoIsOutDoesNotAnswer) { EXPECT_EQ(due({.moves = "0:mazo, 1:4e, 2:10c, 3:truco"}), 2); }

TEST(PairsEnvido, OnlyThePiesOpenItUnlessAnyoneMay) {
  EXPECT_THAT(refusal({.moves = "0:envido"}), HasSubstr("only the pies"));
  EXPECT_THAT(refusal({.moves = "0:3c, 1:envido"}), HasSubstr("only the pies"));
  EXPECT_EQ(due({.moves = "0:3c, 1:4e, 2:envido"}), 3);
  EXPECT_EQ(due({.moves = "0:3c, 1:4e, 2:10c, 3:envido"}), 0);
  EXPECT_EQ(due({.moves = "0:3c, 1:4e, 2:10c, 3:envido, 0:real_envido"}), 3);
  EXPECT_EQ(due({.moves = "0:envido", .rules = "envido_by = 'any'"}), 1);
}

TEST(PairsEnvido, WhoeverAnswersATrucoMayPutItFirst) {
  EXPECT_EQ(due({.moves = "0:truco, 1:envido"}), 0);
  EXPECT_THAT(legal({.moves = "0:truco, 1:envido, 0:no_quiero"}),
              UnorderedElementsAre("quiero", "no_quiero", "retruco"));
  EXPECT_EQ(due({.moves = "0:truco, 1:envido, 0:no_quiero"}), 1);
  const std::string to_the_mano = "0:3c, 1:4e, 2:10c, 3:truco";
  EXPECT_THAT(legal({.moves = to_the_mano}), Contains("envido"));
  EXPECT_THAT(legal({.moves = to_the_mano, .rules = "envido_first = 'unplayed'"}), Not(Contains("envido")));
}

/// Who says what, as in "0:27 1:buenas", and the team that wins.
std::string announced(const std::array<std::string, 4>& hands, const std::string& moves = "0:envido, 1:quiero") {
  const Json seen = scene({.hands = hands, .moves = moves, .rules = "envido_by = 'any'"});
  std::string words;
  for (const Json& said : seen["announcements"]) {
    words += said["seat"].dump() + ':' + (said["envido"].is_null() ? "buenas" : said["envido"].dump()) + ' ';
  }
  return words + "to " + seen["side_bet"]["winner"].dump();
}

TEST(PairsEnvido, IsAnnouncedInOrderAndAPartnerOfTheBestStaysSilent) {
  const std::string of_21 = "1e 10e 4b";
  const std::string of_25 = "5o 10o 4c";
  const std::string of_27 = "7c 10c 4e";
  const std::string also_27 = "7b 10b 4o";
  EXPECT_EQ(announced({of_27, of_21, "7e 6e 1b", of_25}), "0:27 1:buenas 3:buenas to 0");
  EXPECT_EQ(announced({of_21, of_27, of_25, "7e 6e 1b"}), "0:21 1:27 2:buenas to 1");
  EXPECT_EQ(announced({of_21, of_25, of_27, "7e 6e 1b"}), "0:21 1:25 2:27 3:33 to 1");
  // The lead changes teams, so seat 2 speaks again, and it wins a tie by being nearer the mano.
  EXPECT_EQ(announced({of_25, of_21, of_27, also_27}), "0:25 1:buenas 3:27 2:27 to 0");
  EXPECT_EQ(announced({of_27, also_27, of_21, of_25}), "0:27 1:buenas 3:buenas to 0");
  // A seat that is out has no envido.
  EXPECT_EQ(announced({"7e 6e 1b", of_25, of_21, of_27}, "0:mazo, 1:envido, 2:quiero"), "1:25 2:buenas to 1");
}

TEST(PairsEnvido, ItsWinnerAloneShowsTheCardsWhenTheHandEnds) {
  At position{.moves = "0:6o, 1:4e, 2:envido, 3:quiero"};
  EXPECT_THAT(scene(position, 1).dump(), Not(HasSubstr("7o")));
  position.moves += ", 2:truco, 3:no_quiero";
  const Json last = scene(position, 1)["last"];
  EXPECT_EQ(last["seats"][0]["shown"], Json::array({"7o"}));
  EXPECT_THAT(last.dump(), Not(::testing::ContainsRegex("3c|5e|12b|1e|2b|10c|1b|3b|6c")));
  EXPECT_EQ(scores(position), (Scores{3, 0}));
}

TEST(PairsFold, TakesOnlyThatSeatOut) {
  const At position{.moves = "0:mazo, 1:4e, 2:1e, 3:6c, 2:2b"};
  EXPECT_EQ(due(position), 3);
  EXPECT_EQ(due({.moves = position.moves + ", 3:3b"}), 1);
  EXPECT_THAT(scene(position)["hand"], IsEmpty());
  EXPECT_EQ(scene(position)["seats"][0]["out"], true);
}

TEST(PairsFold, OfBothPartnersEndsTheHandWithTheBonusWhileEnvidoIsOpen) {
  EXPECT_EQ(scores({.moves = "0:mazo, 1:4e, 2:mazo"}), (Scores{0, 2}));
  EXPECT_EQ(scores({.moves = "0:3c, 1:mazo, 2:10c, 3:mazo"}), (Scores{2, 0}));
  EXPECT_EQ(scores({.moves = "0:mazo, 1:4e, 2:mazo", .rules = "fold_bonus = false"}), (Scores{0, 1}));
  EXPECT_EQ(scores({.moves = "0:mazo, 1:4e, 2:1e, 3:6c, 2:mazo"}), (Scores{0, 1}));
}

TEST(PairsFold, ByTheLastToPlayFinishesTheTrick) { EXPECT_EQ(due({.moves = "0:6o, 1:12b, 2:10c, 3:mazo"}), 1); }

const std::string with_flor = "flor = true \n envido_by = 'any'";

TEST(PairsFlor, OfOneTeamScoresThreeForEachJustBeforeTheFirstHolderActs) {
  At position{.hands = {"4e 5b 6o", "1c 2c 3c", "4b 5o 6e", "1b 2b 3b"}, .rules = with_flor};
  EXPECT_EQ(scores(position), (Scores{0, 0}));
  position.moves = "0:4e";
  EXPECT_EQ(scores(position), (Scores{0, 6}));
  position.moves = "0:4e, 1:truco, 2:no_quiero";
  const Json seats = scene(position)["last"]["seats"];
  EXPECT_THAT(seats[1]["shown"], ElementsAre("1c", "2c", "3c"));
  EXPECT_THAT(seats[3]["shown"], ElementsAre("1b", "2b", "3b"));
}

TEST(PairsFlor, IsDeclaredBeforeACallCanPassItsHolderBy) {
  At position{.hands = {"4e 5b 6o", "1c 2e 3o", "4b 5o 6e", "1b 2b 3b"}, .moves = "0:4e, 1:1c", .rules = with_flor};
  EXPECT_EQ(scores(position), (Scores{0, 0}));
  position.moves = "0:envido";
  EXPECT_EQ(scores(position), (Scores{0, 3}));
  EXPECT_THAT(legal(position), UnorderedElementsAre("4e", "5b", "6o", "truco", "mazo"));
  position.moves = "0:truco, 1:no_quiero";
  EXPECT_EQ(scene(position)["last"]["side_bet"]["winner"], 1);
}

TEST(PairsFlor, EachTeamsBestStandsForIt) {
  // 26, 35, 38 and none.
  At position{.hands = {"1c 2c 3c", "4b 5b 6b", "5o 6o 7o", "1e 2b 3o"}, .rules = with_flor};
  EXPECT_EQ(due(position), 2);
  position.moves = "2:contraflor";
  EXPECT_EQ(due(position), 1);
  EXPECT_EQ(scores({position.hands, "2:contraflor, 1:quiero", with_flor}), (Scores{6, 0}));
  EXPECT_EQ(scores({position.hands, "2:quiero", with_flor}), (Scores{4, 0}));
  EXPECT_EQ(scores({position.hands, "2:no_quiero", with_flor}), (Scores{0, 3}));
  EXPECT_EQ(due({position.hands, "2:quiero", with_flor}), 0);
}

const std::string with_senas = "senas = true";
const std::string gazes = "0:mira 2, 1:mira 2, 2:mira 0, 3:mira mesa";

TEST(PairsSenas, AreThoseThatAreTrueOfTheHand) {
  const Pairs game =
      At{.hands = {"7o 6o 3c", "7b 4b 12e", "1e 2b 1c", "1b 7e 4c"}, .moves = gazes, .rules = with_senas}.game();
  EXPECT_THAT(game.legal_moves(0), ElementsAre("sin_sena", "sena 7o", "sena tres", "sena envido"));
  EXPECT_THAT(game.legal_moves(1), ElementsAre("sin_sena", "sena ciego", "sena envido"));
  EXPECT_THAT(game.legal_moves(2), ElementsAre("sin_sena", "sena 1e", "sena dos", "sena ancho_falso"));
  EXPECT_THAT(game.legal_moves(3), ElementsAre("sin_sena", "sena 1b", "sena 7e"));
}

TEST(PairsSenas, AreSeenOnlyByThoseWhoLookAndOnlyWhenAllHaveFinished) {
  At position{.moves = gazes + ", 2:sena 1e, 2:sena dos, 0:sena tres, 0:sin_sena, 1:sin_sena", .rules = with_senas};
  const auto seen = [&](Seat viewer, Seat signer) { return scene(position, viewer)["seats"][signer]["signs"]; };
  EXPECT_EQ(position.game().due(), SeatSet::only(3));
  EXPECT_THAT(seen(0, 2), IsEmpty());
  position.moves += ", 3:sin_sena";
  EXPECT_THAT(seen(0, 2), ElementsAre("1e", "dos"));
  EXPECT_THAT(seen(1, 2), ElementsAre("1e", "dos"));
  EXPECT_THAT(seen(2, 0), ElementsAre("tres"));
  EXPECT_THAT(seen(3, 2), IsEmpty());
  EXPECT_THAT(seen(1, 0), IsEmpty());
  EXPECT_THAT(legal(position), Contains("7o"));
}

TEST(PairsSenas, RefusalsSayWhy) {
  const auto why = [](const std::string& moves) { return refusal({.moves = moves, .rules = with_senas}); };
  EXPECT_THAT(why("0:sena 1e"), HasSubstr("not true of this hand"));
  EXPECT_THAT(why("0:sena 7o, 0:sena 7o"), HasSubstr("already been made"));
  EXPECT_THAT(why("0:sena duples"), HasSubstr("'duples' is not a sign"));
  EXPECT_THAT(why("0:7o"), HasSubstr("señas come first"));
  EXPECT_THAT(why("0:mira 0"), HasSubstr("another seat"));
  EXPECT_THAT(why("0:sena 7o, 1:mira 0"), HasSubstr("before anybody has signed"));
  EXPECT_THAT(why("0:sin_sena, 0:sena 7o"), HasSubstr("has finished"));
  EXPECT_THAT(refusal({.moves = "0:sin_sena"}), HasSubstr("no señas"));
}

TEST(PairsSenas, LeaveTheDealsAsTheyAre) {
  for (int seed = 0; seed < 20; ++seed) {
    EXPECT_EQ(Pairs(rules_of<Pairs>(with_senas), seed).view(2).dealt, Pairs(rules_of<Pairs>(), seed).view(2).dealt);
  }
}

TEST(PairsMatch, EndsAtAnyTargetAndBothPartnersEarnIt) {
  const Pairs game = At{.moves = "0:3c, 1:4e, 2:real_envido, 3:quiero", .rules = "target = 7", .scores = {5, 6}}.game();
  EXPECT_EQ(game.winner(), 0);
  EXPECT_EQ(game.report()["scores"], Json({7, 6}));
  EXPECT_THAT((std::array{game.earned(0), game.earned(1), game.earned(2), game.earned(3)}), ElementsAre(1, -1, 1, -1));
  EXPECT_EQ(game.scene(1)["seats"][0]["shown"], Json::array({"7o", "6o"}));
}

}  // namespace
}  // namespace palestra::test
