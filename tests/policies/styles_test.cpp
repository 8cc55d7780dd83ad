#include "policies/game_styles.hpp"
#include "policies/style_bias.hpp"
#include "tests/policies/views.hpp"
#include "tests/support/support.hpp"

namespace palestra::test {
namespace {

using ::testing::ElementsAre;

const Catalogue catalogue = builtin_catalogue();

struct Playing {
  explicit Playing(const std::string& name)
      : game(catalogue.game_or_variant(name)), ruleset(game.read_rules(config::Reader())) {}

  std::unique_ptr<Player> player(const std::string& name) const {
    return make_runtime_player(Contestant::find(name, game, *ruleset), game, *ruleset);
  }

  /// The first of the game's habits, which is how often it opens the betting, from the worst hands to the best.
  Habit openings(const std::string& name) const {
    const auto everybody = player(name);
    std::vector<Record> records;
    for (int seed = 0; seed < 200; ++seed) {
      const auto match = ruleset->host(seed);
      while (!match->due().empty()) {
        if (const auto turn = match->turn_of(match->due().first())) everybody->play(match->env(), {&*turn, 1});
      }
      records.push_back(match->record());
    }
    return game.habits(*ruleset, records).front();
  }

  const GameEntry& game;
  std::shared_ptr<const Ruleset> ruleset;
};

double rate(std::span<const Habit::Situation> situations) {
  double chances = 0;
  double taken = 0;
  for (const Habit::Situation& situation : situations) {
    chances += situation.chances;
    taken += situation.taken;
  }
  return taken / chances;
}

class CardStyles : public ::testing::TestWithParam<std::string> {};

TEST_P(CardStyles, ChangeHowOftenTheChampionBetsAndWithWhat) {
  const Playing playing(GetParam());
  std::map<std::string, double> weak;
  std::map<std::string, double> others;
  for (const std::string style : {"none", "bold", "cautious", "bluffer"}) {
    const Habit habit = playing.openings("champion:" + style);
    weak[style] = rate(std::span(habit.situations).first(2));
    others[style] = rate(std::span(habit.situations).subspan(2));
    RecordProperty(style, concat(weak[style], " with weak cards, and ", others[style], " with others"));
  }
  EXPECT_GT(others["bold"], 1.2 * others["none"]);
  EXPECT_LT(others["cautious"], others["none"] / 1.2);
  EXPECT_GT(weak["bluffer"], 1.5 * weak["none"]);
  EXPECT_GT(weak["bluffer"] / others["bluffer"], 1.2 * weak["bold"] / others["bold"]);
}

TEST_P(CardStyles, PlayAlikeInAMatchAndFromAView) {
  const Playing playing(GetParam());
  for (const char* name : {"champion:hard:bluffer", "champion:bold"}) {
    const auto player = playing.player(name);
    for (int seed = 0; seed < 5; ++seed) {
      for (const auto match = playing.ruleset->host(seed); !match->due().empty();) {
        const auto turn = match->turn_of(match->due().first());
        if (!turn) continue;
        const auto view = match->view_of(turn->seat);
        Question question{view.get(), match->env().random(*turn)};
        player->answer({&question, 1});
        ASSERT_EQ(player->explain(match->env(), *turn)["move"], question.move);
        player->play(match->env(), {&*turn, 1});
        ASSERT_EQ(match->record().moves.back().text, question.move);
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Games, CardStyles, ::testing::Values("truco", "truco-pairs", "mus"));

TEST(Styles, ABoldPlayerOfTheLadderHoldsLessElixirThanACautiousOne) {
  const Playing ladder("clash-ladder");
  const auto mean_elixir = [&](const std::string& name) {
    const std::vector<Json> views = views_of(*ladder.ruleset, *ladder.player(name), 1000);
    double mean = 0;
    for (const Json& view : views) mean += view["elixir"].get<double>() / static_cast<double>(views.size());
    return mean;
  };
  EXPECT_GT(mean_elixir("champion:cautious"), 1.1 * mean_elixir("champion:bold"));
}

TEST(Styles, AGameThatSaysNothingLeansByItsBoldnessAndHasNoBluffs) {
  const GameEntry game{"dice"};
  const Encoding encoding{.choices = 3, .boldness = {0, 0.5, 1}};
  std::array<float, 3> logits = {1, 1, 1};
  StyleBias(Style::cautious, game, encoding).add_to_choices(nullptr, std::array<std::uint8_t, 3>{1, 1, 1}, logits);
  EXPECT_THAT(logits, ElementsAre(1, 0, -1));
  EXPECT_THAT(error_of<UsageError>([&] { expect_style(Style::bluffer, game, encoding); }),
              HasSubstr("dice has no style 'bluffer'; it has bold, cautious"));
  EXPECT_THAT(error_of<UsageError>([&] { expect_style(Style::bold, game, {.choices = 3}); }),
              HasSubstr("dice has no styles"));
}

TEST(Styles, ANameHasAtMostOneLevelAndOneStyleInEitherOrder) {
  const Playing truco("truco");
  const auto find = [&](const std::string& name) { return Contestant::find(name, truco.game, *truco.ruleset); };
  for (const char* name : {"champion:hard:bluffer", "Champion:BLUFFER:0.7"}) {
    EXPECT_EQ(find(name).level, 0.7);
    EXPECT_EQ(find(name).style, Style::bluffer);
  }
  const auto refusal_of = [&](const char* word) { return error_of<UsageError>([&] { find(word); }); };
  for (const auto& [name, cause] : {std::pair("champion:bold:cautious", "has a style already"),
                                    {"champion:adaptive:hard", "has a level already"},
                                    {"champion:hard:adaptive", "has a level already"},
                                    {"champion:brave", "a style is bold, cautious or bluffer"},
                                    {"bully:bold", "only a policy has styles"},
                                    {"bully:adaptive", "only a policy has levels"}}) {
    EXPECT_THAT(refusal_of(name), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace palestra::test
