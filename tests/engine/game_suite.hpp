// The tests that every game must pass. A game instantiates them once for each set of rules worth covering:
//
//     struct WithFlor : SuiteDefaults {
//       using Game = Truco;
//       static constexpr const char* rules = "flor = true";
//     };
//     INSTANTIATE_TYPED_TEST_SUITE_P(Truco, GameSuite, ::testing::Types<WithFlor>);
#pragma once

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "config/toml.hpp"
#include "engine/limits.hpp"
#include "engine/replay.hpp"
#include "engine/vector_env_of.hpp"

namespace palestra::test {

struct SuiteDefaults {
  static constexpr const char* rules = "";
  static constexpr int matches = 30;
  static constexpr int most_moves = 10'000;
  /// False where a network is kept from some legal moves, such as those that duplicate others.
  static constexpr bool masks_allow_every_legal_action = true;
  static constexpr bool has_chance = true;   ///< False where the seed decides nothing.
  static constexpr bool has_secrets = true;  ///< False where every seat sees the whole position.
};

template <class Case>
class GameSuite : public ::testing::Test {
 public:
  using G = Case::Game;
  static_assert(Game<G>);

  /// Plays at random, calling `check(game, seat)` before each move, and returns the finished match.
  G play_out(G game, Random random, const auto& check) const {
    for (int moves = 0; !game.due().empty() && !HasFailure(); ++moves) {
      EXPECT_LT(moves, Case::most_moves) << "the match does not end";
      const Seat seat = game.due().first();
      check(std::as_const(game), seat);
      game.play(seat, G::random_move(game.view(seat), random));
    }
    return game;
  }

  G play_out(G game, Random random) const {
    return play_out(std::move(game), random, [](const G& /*game*/, Seat /*seat*/) {});
  }

  void at_every_turn(const auto& check) const {
    for (int seed = 0; seed < Case::matches; ++seed) {
      SCOPED_TRACE(concat("seed ", seed));
      play_out(G(rules, seed), Random(seed), check);
    }
  }

  /// Every action, and whether the masks allow it.
  std::vector<std::pair<Action, bool>> actions(const G::View& view) const {
    std::vector<std::pair<Action, bool>> all;
    std::vector<std::uint8_t> choices(encoding.choices);
    G::mask_choices(view, choices);
    for (int choice = 0; choice < encoding.choices; ++choice) {
      std::vector<std::uint8_t> targets(1, 1);
      if (encoding.takes_target(choice)) {
        targets.assign(encoding.targets, 0);
        if (choices[choice] != 0) G::mask_targets(view, choice, targets);
      }
      for (std::size_t target = 0; target < targets.size(); ++target) {
        const Action action{static_cast<std::uint16_t>(choice), static_cast<std::uint16_t>(target)};
        all.emplace_back(action, choices[choice] != 0 && targets[target] != 0);
      }
    }
    return all;
  }

  /// All that a network gets from a view.
  auto inputs(const G::View& view) const {
    Batch decisions(encoding);
    add_observation<G>(view, decisions);
    for (const Feature feature : decisions.sparse.items) {
      EXPECT_LT(feature.index, encoding.sparse) << "a feature's index is out of range";
    }
    return std::pair(decisions, actions(view));
  }

  static Json snapshot(const G& game) {
    Json all = {game.report()};
    for (Seat seat = 0; seat < G::info.seats; ++seat)
      all.push_back({G::write_view(game.view(seat)), game.earned(seat)});
    return all;
  }

  static G::Rules read_rules() {
    config::Reader reader(config::parse_toml(Case::rules, "the suite's rules"));
    auto read = G::read_rules(reader);
    reader.finish();
    check_limits<G>(read);
    return read;
  }

  const G::Rules rules = read_rules();
  const Encoding encoding = G::encoding(rules);
};

TYPED_TEST_SUITE_P(GameSuite);

TYPED_TEST_P(GameSuite, PlayEndsWithReturnsThatSumToZeroAndFavourTheWinner) {
  using G = TypeParam::Game;
  const bool names_its_teams = NamesItsTeams<G> || G::info.seats == 1;  // such a game need not be zero-sum
  for (int seed = 0; seed < TypeParam::matches; ++seed) {
    const G game = this->play_out(G(this->rules, seed), Random(seed));
    double sum = 0;
    for (Seat seat = 0; seat < G::info.seats; ++seat) {
      sum += game.earned(seat);
      if (game.winner() || !names_its_teams) {
        EXPECT_EQ(game.earned(seat) > 0, game.winner() == team_in<G>(seat)) << "seed " << seed;
      }
    }
    EXPECT_TRUE(names_its_teams ? std::isfinite(sum) : std::abs(sum) < 1e-9) << sum << " with seed " << seed;
  }
}

TYPED_TEST_P(GameSuite, MasksAgreeWithTheRules) {
  using G = TypeParam::Game;
  Random random(1);
  this->at_every_turn([&](const G& game, Seat seat) {
    const auto view = game.view(seat);
    const auto drawn = G::action_of(view, G::random_move(view, random));
    int allowed_actions = 0;
    for (const auto& [action, allowed] : this->actions(view)) {
      const auto move = G::move_of(view, action);
      const bool legal = move && !game.refusal(seat, *move);
      if (allowed || TypeParam::masks_allow_every_legal_action) {
        ASSERT_EQ(allowed, legal) << "choice " << action.choice << ", target " << action.target;
      }
      ASSERT_TRUE(allowed ? G::action_of(view, *move) == action : drawn != action);
      allowed_actions += allowed ? 1 : 0;
    }
    ASSERT_TRUE(drawn && allowed_actions > 0);
    ASSERT_EQ(std::optional<typename G::Move>(game.forced_move(seat)).has_value(), allowed_actions == 1);
  });
}

TYPED_TEST_P(GameSuite, ASeatThatIsNotDueIsRefusedAndChangesNothing) {
  using G = TypeParam::Game;
  Random random(1);
  this->at_every_turn([&](const G& game, Seat due) {
    const auto move = G::random_move(game.view(due), random);
    for (Seat seat = 0; seat < G::info.seats; ++seat) {
      if (game.due().contains(seat)) continue;
      G copy = game;
      EXPECT_TRUE(game.refusal(seat, move));
      EXPECT_THROW(copy.play(seat, move), IllegalMove);
      EXPECT_EQ(this->snapshot(copy), this->snapshot(game));
    }
  });
}

TYPED_TEST_P(GameSuite, ASeedGivesOneGameAndOtherSeedsOthers) {
  using G = TypeParam::Game;
  const auto played = [&](int seed) { return this->snapshot(this->play_out(G(this->rules, seed), Random(0))); };
  const Json first = played(0);
  bool varied = false;
  for (int seed = 0; seed < TypeParam::matches; ++seed) {
    const Json match = played(seed);
    EXPECT_EQ(played(seed), match);
    varied = varied || match != first;
  }
  EXPECT_EQ(varied, TypeParam::has_chance);
}

TYPED_TEST_P(GameSuite, CopiesAreIndependent) {
  using G = TypeParam::Game;
  for (int seed = 0; seed < TypeParam::matches; ++seed) {
    const G original(this->rules, seed);
    const Json before = this->snapshot(original);
    const Json ending = this->snapshot(this->play_out(original, Random(1)));
    this->play_out(original, Random(2));
    EXPECT_EQ(this->snapshot(original), before);
    EXPECT_EQ(this->snapshot(this->play_out(original, Random(1))), ending);
  }
}

TYPED_TEST_P(GameSuite, ChangingHiddenCardsChangesNoViewButTheHoldersAndTheCritics) {
  using G = TypeParam::Game;
  Random random(1);
  bool holder_noticed = false;
  bool critic_noticed = false;
  const auto hidden = [&](const G& game, Seat seat) {
    std::vector<std::uint8_t> bytes(this->encoding.hidden);
    game.observe_hidden(seat, bytes);
    return bytes;
  };
  this->at_every_turn([&](const G& game, Seat /*due*/) {
    const Seat seat = random.below(G::info.seats);
    G changed = game;
    changed.resample_hidden(seat, random);
    ASSERT_EQ(G::write_view(changed.view(seat)), G::write_view(game.view(seat)));
    ASSERT_TRUE(this->inputs(changed.view(seat)) == this->inputs(game.view(seat)));
    holder_noticed = holder_noticed || this->snapshot(changed) != this->snapshot(game);
    critic_noticed = critic_noticed || hidden(changed, seat) != hidden(game, seat);
  });
  EXPECT_EQ(holder_noticed, TypeParam::has_secrets);
  EXPECT_EQ(critic_noticed, this->encoding.hidden > 0);
}

TYPED_TEST_P(GameSuite, AViewWrittenOutAndReadBackGivesTheSameObservationAndMasks) {
  using G = TypeParam::Game;
  this->at_every_turn([&](const G& game, Seat seat) {
    const Json written = G::write_view(game.view(seat));
    const auto read = G::read_view(this->rules, parse_json(written.dump()));
    ASSERT_TRUE(this->inputs(read) == this->inputs(game.view(seat))) << written;
    ASSERT_EQ(G::write_view(read), written);
  });
}

TYPED_TEST_P(GameSuite, ARecordReplaysToTheSameEnd) {
  using G = TypeParam::Game;
  for (int seed = 0; seed < TypeParam::matches; ++seed) {
    G game(this->rules, seed);
    Record record{.game = std::string(G::info.name), .seed = static_cast<std::uint64_t>(seed)};
    for (Random random(seed); !game.due().empty();) {
      const Seat seat = game.due().first();
      const auto move = G::random_move(game.view(seat), random);
      if (const std::string text = game.spell(seat, move); !text.empty()) record.moves.push_back({seat, text});
      game.play(seat, move);
    }
    EXPECT_EQ(this->snapshot(replay<G>(this->rules, Record::parse(record.to_line()))), this->snapshot(game));
  }
}

REGISTER_TYPED_TEST_SUITE_P(GameSuite, PlayEndsWithReturnsThatSumToZeroAndFavourTheWinner, MasksAgreeWithTheRules,
                            ASeatThatIsNotDueIsRefusedAndChangesNothing, ASeedGivesOneGameAndOtherSeedsOthers,
                            CopiesAreIndependent, ChangingHiddenCardsChangesNoViewButTheHoldersAndTheCritics,
                            AViewWrittenOutAndReadBackGivesTheSameObservationAndMasks, ARecordReplaysToTheSameEnd);

}  // namespace palestra::test
