#include "engine/truco/pairs/pairs.hpp"
#include "tests/engine/game_suite.hpp"

namespace palestra::test {

struct PlainPairs : SuiteDefaults {
  using Game = truco::pairs::Pairs;
  static constexpr int matches = 15;
};

struct PairsWithEverything : PlainPairs {
  static constexpr const char* rules = "flor = true \n senas = true \n envido_by = 'any' \n target = 21";
};

struct VariedPairs : PlainPairs {
  static constexpr const char* rules =
      "vary = ['target', 'flor', 'falta', 'fold_bonus', 'envido_first', 'envido_by', 'senas']";
};

using PairsRules = ::testing::Types<PlainPairs, PairsWithEverything, VariedPairs>;
INSTANTIATE_TYPED_TEST_SUITE_P(TrucoPairs, GameSuite, PairsRules);

}  // namespace palestra::test
