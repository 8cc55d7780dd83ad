#include "policies/advice.hpp"

#include "engine/mus/mus.hpp"
#include "engine/truco/pairs/pairs.hpp"
#include "engine/truco/truco.hpp"
#include "engine/vector_env_of.hpp"
#include "tests/policies/views.hpp"
#include "tests/support/support.hpp"

namespace palestra::test {
namespace {

const Catalogue catalogue = builtin_catalogue();

template <class G>
class Advice : public ::testing::Test {
 public:
  /// Calls `before` ahead of each decision.
  Record play(std::uint64_t seed, const std::array<Player*, 2>& teams, const auto& before) const {
    const auto match = ruleset->host(seed);
    while (!match->due().empty()) {
      const auto turn = match->turn_of(match->due().first());
      if (!turn) continue;
      before(*match, turn->seat);
      teams.at(ruleset->seat_teams[turn->seat])->play(match->env(), {&*turn, 1});
    }
    return match->record();
  }

  std::unique_ptr<Player> player(const std::string& name) const {
    return make_runtime_player(Contestant::find(name, game, *ruleset), game, *ruleset);
  }

  const GameEntry& game = catalogue.game_or_variant(
      GameEntry{.name = std::string(G::info.name), .variant = std::string(G::info.variant)}.full_name());
  std::shared_ptr<const Ruleset> ruleset = game.read_rules(config::Reader());
  std::unique_ptr<Player> champion = player("champion");
  std::unique_ptr<Player> random = player("random");
  Adviser adviser{*champion, true, game, *ruleset};
};

using CardGames = ::testing::Types<truco::Truco, truco::pairs::Pairs, mus::Mus>;
TYPED_TEST_SUITE(Advice, CardGames);

TYPED_TEST(Advice, AHintIsTheSameWhateverTheHiddenCardsAndTheSeed) {
  Random shuffler(1);
  for (int seed = 0; seed < 10; ++seed) {
    this->play(seed, {this->champion.get(), this->random.get()}, [&](HostedMatch& match, Seat seat) {
      TypeParam other = dynamic_cast<VectorEnvOf<TypeParam>&>(match.env()).game(0);
      other.resample_hidden(seat, shuffler);
      const auto elsewhere = this->ruleset->host(shuffler.next() >> 11);
      dynamic_cast<VectorEnvOf<TypeParam>&>(elsewhere->env()).set_game(0, other);
      ASSERT_EQ(this->adviser.hint(*elsewhere, seat), this->adviser.hint(match, seat));
    });
  }
}

TYPED_TEST(Advice, AReviewJudgesEachMoveAsTheHintDidBeforeAnythingLaterWasKnown) {
  for (int seed = 0; seed < 10; ++seed) {
    std::vector<Json> hints;
    const Record record =
        this->play(seed, {this->random.get(), this->champion.get()},
                   [&](HostedMatch& match, Seat seat) { hints.push_back(this->adviser.hint(match, seat)); });
    const std::vector<ReviewedMove> moves = this->adviser.review(record);
    ASSERT_EQ(moves.size(), hints.size());
    for (const ReviewedMove& move : moves) {
      const Json& hint = hints.at(move.decision);
      EXPECT_EQ(hint["best"], move.best);
      EXPECT_EQ(hint["moves"][0]["value"], move.best_value.value());
      for (const Json& listed : hint["moves"]) {
        if (listed["move"] == move.played) {
          EXPECT_EQ(listed["value"], move.value.value());
        }
      }
    }
  }
}

TYPED_TEST(Advice, TheChampionsValuesAreItsChancesOfWinning) {
  constexpr int bands = 5;
  std::array<double, bands> count{};
  std::array<double, bands> surplus{};  // of wins over what was forecast
  for (int seed = 0; seed < 600; ++seed) {
    const Record record = this->play(seed, {this->champion.get(), this->champion.get()}, [](auto&, auto) {});
    const Json winner = this->ruleset->replay(record)["winner"];
    for (const ReviewedMove& move : this->adviser.review(record, seed % this->ruleset->info.seats)) {
      const int band = std::min(bands - 1, static_cast<int>(move.value.value() * bands));
      count.at(band) += 1;
      surplus.at(band) += (winner == this->ruleset->seat_teams[move.seat] ? 1 : 0) - *move.value;
    }
  }
  for (int band = 0; band < bands; ++band) EXPECT_NEAR(surplus.at(band) / count.at(band), 0, 0.08) << band;
}

using MusAdvice = Advice<mus::Mus>;

TEST_F(MusAdvice, ADiscardOfAnEqualCardIsJudgedAndABetThatIsNoActionIsNot) {
  int discards = 0;
  for (int seed = 0; seed < 20; ++seed) {
    const auto match = ruleset->host(seed);
    while (!match->due().empty() && match->record().moves.size() < 12) {
      const Seat seat = match->due().first();
      const Json shown = match->show(seat);
      const std::string first = shown["legal"][0];
      if (first.starts_with("descarte")) {
        match->play(seat, "descarte " + shown["view"]["hand"].back().get<std::string>());
      } else {
        const bool may_bet = std::ranges::count(shown["legal"], "envido 7") > 0;
        match->play(seat, may_bet ? "envido 7" : (match->record().moves.size() < 4 ? "mus" : "corto"));
      }
    }
    for (const ReviewedMove& move : adviser.review(match->record())) {
      EXPECT_EQ(move.cost().has_value(), move.played != "envido 7") << move.played;
      discards += move.played.starts_with("descarte") ? 1 : 0;
    }
  }
  EXPECT_EQ(discards, 80);
}

}  // namespace
}  // namespace palestra::test
