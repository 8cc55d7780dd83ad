// What `profesional` learns, and how it is kept.
#include "core/text.hpp"
#include "policies/bots/mus/profiles.hpp"
#include "policies/memory_file.hpp"
#include "tests/engine/mus/position.hpp"
#include "tests/policies/bots/mus/table.hpp"

namespace palestra::test {
namespace {

using namespace mus;

constexpr double exact = 1e-9;
const MemoryOwner owner{"mus", "profesional"};

std::vector<Deed> openings(int count, Act act, double strength = 0.15) {
  return std::vector<Deed>(count, {.act = act, .amount = act == Act::envido ? 2 : 0, .strength = strength});
}

TEST(Deeds, CarryWhatWasWaitingTheScoreAndTheCardsShown) {
  const Deal deal{.moves = "0:corto, 0:envido 6, 1:envido 2, 2:no_quiero, 0:no_quiero, 0:ordago, 1:quiero"};
  std::vector<Deed> deeds;
  add_deeds(*deal.game().showdown(), 40, deeds);
  ASSERT_EQ(deeds.size(), 7);
  EXPECT_FALSE(deeds[0].in_betting());
  EXPECT_FALSE(deeds[1].waiting.exists());
  EXPECT_NEAR(deeds[1].strength, 0.73, exact);
  EXPECT_EQ(deeds[3].waiting.stake, 8);
  EXPECT_EQ(deeds[3].waiting.stake_before, 6);
  EXPECT_TRUE(deeds[3].best_cards && !deeds[2].best_cards);
  EXPECT_EQ(deeds[4].context, ScoreContext::even);
  EXPECT_EQ(deeds[5].context, ScoreContext::behind) << "the refusal has paid 6";
  EXPECT_EQ(deeds[6].context, ScoreContext::ahead);
  EXPECT_TRUE(deeds[6].waiting.ordago && deeds[6].best_cards);
  EXPECT_EQ(score_context({0, 32}, 0, 40), ScoreContext::close);
}

TEST(PlayerModel, EstimatesNarrowFromThePriorToTheLanceAndTheScore) {
  Observations seen;
  for (const Deed& deed : openings(6, Act::envido)) seen.add(deed);
  // Six bets in six turns halve the distance to 1 at each step.
  EXPECT_NEAR(seen.estimate(Rate::aggression, Lance::chica, ScoreContext::even).value, 1 - 0.7 / 2, exact);
  EXPECT_NEAR(seen.estimate(Rate::aggression, Lance::grande, ScoreContext::close).value, 1 - 0.7 / 4, exact);
  EXPECT_NEAR(seen.estimate(Rate::aggression, Lance::grande, ScoreContext::even).value, 1 - 0.7 / 8, exact);
  EXPECT_NEAR(seen.estimate(Rate::aggression).confidence, 0.5, exact);
  EXPECT_EQ(seen.overall(Rate::bluff_frequency), Count({6, 6}));
  EXPECT_EQ(seen.overall(Rate::bet_with_weak), Count({6, 6}));
  EXPECT_EQ(seen.estimate(Rate::bet_with_strong).value, 0.7);
  EXPECT_EQ(seen.estimate(Rate::bet_with_strong).confidence, 0);
}

TEST(PlayerModel, AnswersAreCountedByWhatTheyAnswered) {
  Observations seen;
  seen.add({.act = Act::quiero, .waiting = {2, 0}, .strength = 0.15});
  seen.add({.act = Act::no_quiero, .waiting = {4, 2}, .strength = 0.9});
  seen.add({.act = Act::no_quiero, .waiting = {.ordago = true}, .strength = 0.9});
  const auto count = [&](Tendency habit, int band) {
    return seen.tells[static_cast<int>(habit)][Lance::grande].by_band[band];
  };
  EXPECT_EQ(seen.overall(Rate::acceptance_rate), Count({1, 3}));
  EXPECT_EQ(seen.overall(Rate::accept_with_weak), Count({1, 1}));
  EXPECT_EQ(count(Tendency::stays_on_bet, 0), Count({1, 1}));
  EXPECT_EQ(count(Tendency::stays_on_bet, 5), Count({0, 0}));
  EXPECT_EQ(count(Tendency::stays_on_raise, 5), Count({0, 1}));
}

TEST(PlayerModel, OldGamesFadeAndAChangeOfStyleHalvesThem) {
  PlayerModel model;
  const auto trials = [&] { return model.lasting().overall(Rate::aggression).trials; };
  for (int game = 0; game < 30; ++game) model.add_game(openings(20, Act::paso));
  const double steady = 20 * (1 - std::pow(0.98, 30)) / 0.02;
  EXPECT_NEAR(trials(), steady, 1e-6);
  model.add_game(openings(20, Act::envido));
  EXPECT_NEAR(trials(), (0.98 * steady + 20) / 2, 1e-6);
  EXPECT_GT(model.habits(Lance::grande, ScoreContext::even).aggression.value, 0.15) << "the long memory says 0.04";
}

TEST(SelfCritique, CorrectsForecastsLikeThoseThatWentWrong) {
  SelfCritique critique;
  for (int i = 0; i < 30; ++i) critique.add(0.85, {.act = Act::quiero, .best_cards = i < 15});
  EXPECT_NEAR(critique.corrected(0.82, Lance::grande), 0.82 - 0.35 / 2, exact);
  EXPECT_EQ(critique.corrected(0.75, Lance::grande), 0.75);
  EXPECT_EQ(critique.corrected(0.82, Lance::chica), 0.82);
  EXPECT_EQ(critique.losing_acceptances, 15);
  EXPECT_EQ(critique.losing_bets + critique.winning_refusals, 0);
}

TEST(Profesional, ItsMemoryPaysAgainstAHabit) {
  const Seated remembering("profesional");
  const Seated forgetful("profesional", "remember = false");
  EXPECT_EQ(forgetful.player->memory(), nullptr);
  EXPECT_GT(win_rate(remembering, Seated("bettor"), 300), win_rate(forgetful, Seated("bettor"), 300) + 0.15);
  const Json profile = remembering.player->memory()->profile("bettor");
  EXPECT_EQ(profile["games"], 300);
  EXPECT_GT(profile["rates"]["aggression"]["value"], 0.99);
  EXPECT_EQ(profile["tells"]["stays_on_raise"]["grande"][0], 0);
}

TEST(Profesional, CriticisesEachOfItsBettingDecisionsOnce) {
  const Seated bot("profesional");
  int decisions = 0;
  win_rate(bot, Seated("sencillo"), 10, "games_to_win = 2", [&](VectorEnv& env, const Turn& turn, Player& player) {
    if (&player == bot.player.get() && player.explain(env, turn)["factors"].contains("p_win")) ++decisions;
  });
  const Json summary = bot.player->memory()->summary();
  for (const Json& lance : summary["forecasts"]) decisions -= lance["decisions"].get<int>();
  EXPECT_EQ(decisions, 0);
  EXPECT_GE(summary["players"]["sencillo"]["games"], 20) << "each game of a vaca counts";
}

TEST(Profesional, CountsAGameThatEndedBeforeASeatsFirstTurn) {
  const auto ruleset = mus_entry().read_rules(reader_of(""));
  const auto match = ruleset->host(1);
  for (const char* move : {"corto", "ordago", "quiero"}) match->play(match->due().first(), move);
  ASSERT_TRUE(match->winner().has_value());
  const Seated bot("profesional");
  bot.player->begin_game(0, std::vector<std::string>{"Ana", "Bea", "Cruz", ""});
  bot.player->end_game(0, match->record());
  const Json once = {{"games", 1}};
  EXPECT_EQ(bot.player->memory()->summary()["players"], Json({{"Ana", once}, {"Bea", once}, {"Cruz", once}}));
}

TEST(MemoryFile, KeepsEverythingAndTakesANameAsText) {
  const ScratchFolder folder;
  const Seated bot("profesional");
  Seated rival("medio");
  rival.name = "../\"Año\"\n/x";
  win_rate(bot, rival, 5);
  save_memory(folder / "profiles.json", owner, *bot.player->memory());
  EXPECT_EQ(std::ranges::distance(std::filesystem::recursive_directory_iterator(folder / "")), 1);

  Profiles loaded;
  load_memory(folder / "profiles.json", owner, loaded);
  const auto& saved = dynamic_cast<const Profiles&>(*bot.player->memory());
  EXPECT_TRUE(loaded.players.at(rival.name).lasting() == saved.players.at(rival.name).lasting());
  EXPECT_EQ(loaded.players.at(rival.name).games(), 5);
  EXPECT_TRUE(loaded.critique == saved.critique);
  EXPECT_TRUE(loaded.profile("medio").is_null());
}

const std::filesystem::path sample = source_file("tests/data/format-1/profiles.json");

TEST(MemoryFile, TheSampleOfFormatOneOpens) {
  Catalogue catalogue;
  catalogue.add(mus_entry());
  const Json profile = read_memory(sample, catalogue)->profile("bettor");
  EXPECT_EQ(profile["games"], 20);
  EXPECT_GT(profile["rates"]["aggression"]["value"], 0.95);
  EXPECT_LT(profile["rates"]["mus_rate"]["value"], 0.1);
}

TEST(MemoryFile, WhatAnotherWriterSavedMeanwhileIsNotReplaced) {
  const ScratchFolder folder;
  const auto file = folder / "profiles.json";
  std::filesystem::copy_file(sample, file);
  std::array<Profiles, 2> writers;
  for (Profiles& profiles : writers) load_memory(file, owner, profiles);
  writers[0].players["first"].add_game({});
  writers[1].players["second"].add_game({});
  for (int again = 0; again < 2; ++again) save_memory(file, owner, writers[0]);
  const std::string message = error_of([&] { save_memory(file, owner, writers[1]); });
  EXPECT_THAT(message, HasSubstr("another process has written"));

  std::array<Profiles, 2> stored;
  load_memory(file, owner, stored[0]);
  load_memory(message.substr(message.find(file.string() + ".conflict")), owner, stored[1]);
  for (const int writer : {0, 1}) EXPECT_EQ(stored[writer].write(), writers[writer].write());
}

TEST(MemoryFile, DamageIsNamedAndNothingIsLoaded) {
  const ScratchFolder folder;
  const std::string whole = read_file(sample, 1 << 20);
  const auto complaint = [&](const std::string& text) {
    write_file(folder / "profiles.json", text);
    Profiles profiles;
    const std::string message = error_of([&] { load_memory(folder / "profiles.json", owner, profiles); });
    EXPECT_THAT(message, HasSubstr("profiles.json"));
    EXPECT_EQ(profiles.write(), Profiles().write());
    return message;
  };
  const auto with = [&](const char* pointer, const Json& value) {
    Json json = parse_json(whole);
    json[Json::json_pointer(pointer)] = value;
    return complaint(json.dump());
  };
  EXPECT_THAT(complaint(""), HasSubstr("not valid JSON"));
  EXPECT_THAT(complaint(whole.substr(0, whole.size() / 2)), HasSubstr("not valid JSON"));
  EXPECT_THAT(complaint("[1]"), HasSubstr("not a file of profiles"));
  EXPECT_THAT(with("/format_version", 2), HasSubstr("version 2"));
  EXPECT_THAT(with("/game", "truco"), HasSubstr("belong to 'profesional' of 'truco'"));
  EXPECT_THAT(with("/memory/players/bettor/rates/aggression/chica/0", {5, 4}),
              AllOf(HasSubstr("player 'bettor'"), HasSubstr("impossible")));
  EXPECT_THAT(with("/memory/players/bettor/tells/raises/punto/1", {-1, 4}), HasSubstr("impossible"));
  EXPECT_THAT(with("/memory/players/bettor/tells/raises/punto/1/0", nullptr), HasSubstr("not a number"));
  EXPECT_THAT(with("/memory/players/bettor/rates", 3), HasSubstr("'rates'"));
  EXPECT_THAT(with("/memory/forecasts/grande", Json::array()), HasSubstr("'forecasts'"));
}

}  // namespace
}  // namespace palestra::test
