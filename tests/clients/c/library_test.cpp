#include <palestra.h>
#include <set>
#include <thread>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/text.hpp"
#include "tests/policies/views.hpp"

namespace palestra::test {
namespace {

using ::testing::HasSubstr;

struct Reply {
  palestra_status status;
  std::string text;

  bool operator==(const Reply&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const Reply& reply) {
    return out << reply.status << ' ' << reply.text;
  }
};

auto refusal(palestra_status status, const std::string& cause) {
  return ::testing::FieldsAre(status, HasSubstr(cause));
}

template <class Function>
Reply call(Function function, auto... arguments) {
  std::array<char, PALESTRA_REPLY_SIZE> text{};
  const palestra_status status = function(arguments..., text.data(), text.size());
  return {status, text.data()};
}

struct Opened {
  Opened(const char* game, const char* name, const char* level = nullptr)
      : reply(call(palestra_open, game, name, level, &player)) {}
  explicit Opened(std::string_view file, const char* level = nullptr)
      : reply(call(palestra_open_policy, file.data(), file.size(), level, &player)) {}
  Opened(const Opened&) = delete;
  Opened& operator=(const Opened&) = delete;
  ~Opened() { palestra_close(player); }

  Reply act(const std::string& view, std::uint64_t seed = 1) const {
    return call(palestra_act, player, view.c_str(), seed);
  }

  palestra_player* player = nullptr;
  Reply reply;
};

const Catalogue catalogue = builtin_catalogue();
const std::string_view truco_file = catalogue.game("truco").champion;

std::string truco_view(const std::string& changes = "{}") {
  Json view = Json::parse(R"({"seat": 1, "mano": 0, "scores": [3, 7], "hand": ["6b", "5b", "2o"], "moves": ["0:4c"]})");
  view.update(Json::parse(changes));
  return view.dump();
}

/// The library must answer each view as the player does in this process, from the same seed.
void expect_same_answers(const Opened& opened, const std::string& game_name, const std::string& name,
                         const std::string& rules = "{}") {
  ASSERT_EQ(opened.reply, (Reply{PALESTRA_OK, ""}));
  const GameEntry& game = catalogue.game(game_name);
  const auto ruleset = game.read_rules(config::Reader(settings_from_json(Json::parse(rules), "rules")));
  const auto player = make_runtime_player(Contestant::find(name, game, *ruleset), game, *ruleset);
  for (std::uint64_t seed = 0; const Json& view : views_of(*ruleset, *player, 100)) {
    const auto seen = ruleset->read_view(view);
    Json reasons = Json::object();
    Question question{seen.get(), Random(++seed), &reasons};
    player->answer({&question, 1});
    ASSERT_EQ(opened.act(view.dump(), seed), (Reply{PALESTRA_OK, question.move})) << view;
    reasons["move"] = question.move;
    seen->add_to_answer(question.move, reasons);
    ASSERT_EQ(call(palestra_explain, opened.player, view.dump().c_str(), seed), (Reply{PALESTRA_OK, to_line(reasons)}));
  }
}

TEST(CLibrary, BuiltInChampionsAnswerAtTheirLevelAndUnderTheViewsRules) {
  expect_same_answers({"truco", "champion"}, "truco", "champion");
  expect_same_answers({"Truco", "CHAMPION", "Easy"}, "truco", "champion:easy", R"({"target": 30, "flor": true})");
  expect_same_answers({"mus", "champion", "hard"}, "mus", "champion:hard", R"({"senas": true})");
}

TEST(CLibrary, APolicyFileSaysWhichGameItPlays) {
  for (const char* game : {"truco", "mus", "clash"}) {
    expect_same_answers(Opened(catalogue.game(game).champion, "normal"), game, "champion:normal");
  }
}

TEST(CLibrary, EveryBotAnswers) {
  for (const std::string& game : catalogue.names()) {
    for (const std::string& bot : catalogue.game(game).bot_names()) {
      SCOPED_TRACE(bot);
      expect_same_answers({game.c_str(), bot.c_str(), "expert"}, game, bot);
    }
  }
}

TEST(CLibrary, TheChampionAcceptsAFaltaThatItCannotLose) {
  const Opened champion("truco", "champion");
  const std::string view =
      truco_view(R"({"mano": 1, "hand": ["7o", "6o", "4e"], "moves": ["1:envido", "0:falta_envido"]})");
  EXPECT_EQ(champion.act(view), (Reply{PALESTRA_OK, "quiero"}));
}

TEST(CLibrary, AStyleMayFollowTheNameOrTheLevel) {
  expect_same_answers({"truco", "champion:bluffer", "hard"}, "truco", "champion:hard:bluffer");
  expect_same_answers(Opened(truco_file, "normal:bold"), "truco", "champion:normal:bold");
  EXPECT_THAT(Opened("truco", "bully:bold").reply, refusal(PALESTRA_UNKNOWN_NAME, "only a policy has styles"));
  EXPECT_THAT(Opened(catalogue.game("clash").champion, "bluffer").reply,
              refusal(PALESTRA_UNKNOWN_NAME, "clash has no style 'bluffer'"));
}

TEST(CLibrary, ARequestChoosesTheLevelAndStyleAndABadOneLeavesThePlayerUsable) {
  const Opened champion("truco", "champion");
  const Opened tuned("truco", "champion", "easy:bold");
  const auto ask = [&](const std::string& members, const Opened& opened) {
    return call(palestra_ask, opened.player, concat(R"({"view": )", truco_view(), ", ", members, '}').c_str());
  };
  EXPECT_THAT(ask(R"("player": "bully")", champion), refusal(PALESTRA_BAD_JSON, "'player'"));
  EXPECT_THAT(ask(R"("seed": -1)", champion), refusal(PALESTRA_BAD_ARGUMENT, "'seed'"));
  EXPECT_THAT(ask(R"("style": "rude")", champion), refusal(PALESTRA_UNKNOWN_NAME, "'rude'"));
  EXPECT_THAT(ask(R"("style": "cautious")", tuned), refusal(PALESTRA_UNKNOWN_NAME, "has a style already"));
  EXPECT_THAT(ask(R"("level": "adaptive", "adaptation": {"level": 2})", champion),
              refusal(PALESTRA_BAD_STATE, "from -1 to 1"));
  EXPECT_THAT(call(palestra_ask, champion.player, "{}"), refusal(PALESTRA_BAD_ARGUMENT, "'view'"));
  EXPECT_THAT(call(palestra_ask, champion.player, nullptr), refusal(PALESTRA_BAD_ARGUMENT, "'request' is null"));
  EXPECT_THAT(Opened("truco", "champion", "adaptive").act(truco_view()), refusal(PALESTRA_BAD_STATE, "palestra_ask"));
  for (int seed = 0; seed < 50; ++seed) {
    const Json answer = {{"move", tuned.act(truco_view(), seed).text}, {"player", "champion"}};
    ASSERT_EQ(ask(concat(R"("level": "easy", "style": "bold", "seed": )", seed), champion),
              (Reply{PALESTRA_OK, to_line(answer)}));
  }
}

TEST(CLibrary, ThreadsShareAPlayerAndGetTheMovesOfOneAlone) {
  const Opened champion("truco", "champion", "easy");
  const std::array views = {truco_view(), truco_view(R"({"rules": {"target": 30}})"), truco_view(R"({"seat": 0})")};
  const auto ask_all = [&](const Opened& opened) {
    std::vector<Reply> replies(600);
    for (std::size_t seed = 0; seed < replies.size(); ++seed)
      replies[seed] = opened.act(views[seed % views.size()], seed);
    return replies;
  };
  const std::vector<Reply> alone = ask_all(champion);
  std::set<std::string> distinct;
  for (const Reply& reply : alone) distinct.insert(reply.text);
  EXPECT_GT(distinct.size(), 2);

  std::array<std::jthread, 4> threads;
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      EXPECT_EQ(ask_all(champion), alone);
      EXPECT_EQ(ask_all({"truco", "champion", "easy"}), alone);
    });
  }
}

TEST(CLibrary, AnUnknownNameIsRefusedAndNeverTakenForAPath) {
  EXPECT_THAT(Opened("chess", "champion").reply, refusal(PALESTRA_UNKNOWN_NAME, "no game 'chess'"));
  EXPECT_THAT(Opened("truco", "muerte").reply, refusal(PALESTRA_UNKNOWN_NAME, "muerte-easy"));
  EXPECT_THAT(Opened("truco", "champion", "brutal").reply, refusal(PALESTRA_UNKNOWN_NAME, "'brutal'"));
  EXPECT_THAT(Opened("truco", "bully", "easy").reply, refusal(PALESTRA_UNKNOWN_NAME, "only a policy has levels"));
  EXPECT_THAT(Opened("kuhn", "champion").reply, refusal(PALESTRA_UNKNOWN_NAME, "no champion of kuhn"));
  const Opened file("truco", PALESTRA_SOURCE_DIR "/policies/trained/truco.safetensors");
  EXPECT_THAT(file.reply, refusal(PALESTRA_UNKNOWN_NAME, "is not 'champion' or a bot"));
  EXPECT_EQ(file.player, nullptr);
}

TEST(CLibrary, ADamagedOrForeignPolicyIsRefused) {
  EXPECT_EQ(Opened(truco_file.substr(0, 0)).reply.status, PALESTRA_BAD_POLICY);
  EXPECT_EQ(Opened(truco_file.substr(0, truco_file.size() - 1)).reply.status, PALESTRA_BAD_POLICY);
  std::string flipped(truco_file);
  flipped[flipped.size() / 2] ^= 1;
  EXPECT_THAT(Opened(flipped).reply, refusal(PALESTRA_BAD_POLICY, "checksum"));

  Policy policy = Policy::parse(truco_file);
  policy.encoder_version = 99;
  EXPECT_THAT(Opened(policy.to_bytes()).reply, refusal(PALESTRA_BAD_POLICY, "encoder version 99"));
  policy.game = "chess";
  EXPECT_THAT(Opened(policy.to_bytes()).reply, refusal(PALESTRA_BAD_POLICY, "no game 'chess'"));
}

TEST(CLibrary, BadViewsNameTheirCause) {
  const Opened champion("truco", "champion");
  EXPECT_THAT(champion.act(R"({"seat": )"), refusal(PALESTRA_BAD_JSON, "not valid JSON"));
  EXPECT_THAT(champion.act(std::string(100'000, '[')), refusal(PALESTRA_BAD_JSON, "nested"));
  EXPECT_THAT(champion.act(std::string(PALESTRA_MAX_VIEW_SIZE + 1, ' ')), refusal(PALESTRA_BAD_ARGUMENT, "larger"));
  EXPECT_THAT(champion.act("[]"), refusal(PALESTRA_BAD_VIEW, "must be an object"));
  EXPECT_THAT(champion.act(truco_view(R"({"moves": ["0:5b"]})")), refusal(PALESTRA_BAD_VIEW, "5b appears twice"));
  EXPECT_THAT(champion.act(truco_view(R"({"moves": ["0:quiero"]})")), refusal(PALESTRA_BAD_VIEW, "no call to answer"));
  EXPECT_THAT(champion.act(truco_view(R"({"scores": [15, 0]})")), refusal(PALESTRA_BAD_VIEW, "'scores'"));
  EXPECT_THAT(champion.act(truco_view(R"({"moves": []})")), refusal(PALESTRA_BAD_VIEW, "seat 0's turn"));
  EXPECT_THAT(champion.act(truco_view(R"({"rules": {"target": 4}})")), refusal(PALESTRA_BAD_RULES, "target"));
  EXPECT_EQ(champion.act(truco_view()).status, PALESTRA_OK);
}

TEST(CLibrary, RulesThatAPolicyNeverMetAreRefusedEachTime) {
  Policy policy = Policy::parse(truco_file);
  policy.rules = catalogue.game("truco").read_rules(config::Reader())->rules;
  const Opened narrow(policy.to_bytes());
  const std::string longer = truco_view(R"({"rules": {"target": 30}})");
  EXPECT_EQ(narrow.act(truco_view()).status, PALESTRA_OK);
  EXPECT_THAT(narrow.act(longer), refusal(PALESTRA_UNFAMILIAR_RULES, "target"));
  EXPECT_THAT(narrow.act(longer), refusal(PALESTRA_UNFAMILIAR_RULES, "target"));
}

TEST(CLibrary, NullPointersAreRefused) {
  const Opened champion("truco", "champion");
  const std::string view = truco_view();
  EXPECT_THAT(Opened(nullptr, "champion").reply, refusal(PALESTRA_BAD_ARGUMENT, "'game'"));
  EXPECT_THAT(Opened("truco", nullptr).reply, refusal(PALESTRA_BAD_ARGUMENT, "'name'"));
  EXPECT_THAT(Opened(std::string_view()).reply, refusal(PALESTRA_BAD_ARGUMENT, "'bytes'"));
  EXPECT_THAT(call(palestra_open, "truco", "bully", nullptr, nullptr), refusal(PALESTRA_BAD_ARGUMENT, "'player'"));
  EXPECT_THAT(call(palestra_act, nullptr, view.c_str(), 1), refusal(PALESTRA_BAD_ARGUMENT, "'player'"));
  EXPECT_THAT(call(palestra_act, champion.player, nullptr, 1), refusal(PALESTRA_BAD_ARGUMENT, "'view'"));
  EXPECT_EQ(palestra_act(champion.player, view.c_str(), 1, nullptr, 10), PALESTRA_BAD_ARGUMENT);
  EXPECT_EQ(palestra_act(champion.player, view.c_str(), 1, nullptr, 0), PALESTRA_REPLY_TOO_LONG);
}

TEST(CLibrary, AReplyNeverPassesItsCapacityOrSplitsACharacter) {
  const Opened champion("truco", "champion");
  const std::string view = truco_view();
  const std::string move = champion.act(view).text;
  std::string text(64, '#');
  EXPECT_EQ(palestra_act(champion.player, view.c_str(), 1, text.data(), move.size()), PALESTRA_REPLY_TOO_LONG);
  EXPECT_EQ(text.find('#'), move.size());
  EXPECT_EQ(palestra_act(champion.player, view.c_str(), 1, text.data(), move.size() + 1), PALESTRA_OK);
  EXPECT_STREQ(text.c_str(), move.c_str());

  palestra_player* player = nullptr;
  EXPECT_EQ(palestra_open("truco", "ñandú", nullptr, &player, text.data(), 3), PALESTRA_UNKNOWN_NAME);
  EXPECT_STREQ(text.c_str(), "'");
}

TEST(CLibrary, PlaysTheLadderWhenAViewsRulesSaySo) {
  const std::string ladder = R"({"rule_set": "ladder"})";
  expect_same_answers(Opened("clash", "strategist"), "clash", "strategist", ladder);
  expect_same_answers(Opened("clash", "random"), "clash", "random", ladder);
  expect_same_answers(Opened(catalogue.game_or_variant("clash-ladder").champion), "clash", "champion", ladder);
}

TEST(CLibrary, APlayerOfOneClashEngineRefusesAViewOfTheOther) {
  EXPECT_THAT(Opened("clash", "strategist").act("{}"), refusal(PALESTRA_UNFAMILIAR_RULES, "plays clash-ladder"));
  EXPECT_THAT(Opened("clash", "tactician").act(R"({"rules": {"rule_set": "ladder"}})"),
              refusal(PALESTRA_UNFAMILIAR_RULES, "are those of clash-ladder"));
}

}  // namespace
}  // namespace palestra::test
