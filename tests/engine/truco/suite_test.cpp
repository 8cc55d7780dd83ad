#include "engine/truco/truco.hpp"
#include "tests/engine/game_suite.hpp"

namespace palestra::test {

struct PlainTruco : SuiteDefaults {
  using Game = truco::Truco;
};

struct TrucoWithFlor : PlainTruco {
  static constexpr const char* rules = "flor = true \n target = 30 \n falta = 'malas_15'";
  static constexpr int matches = 200;  // two flores meet once in about 400 hands
};

struct StrictTruco : PlainTruco {
  static constexpr const char* rules = "fold_bonus = false \n envido_first = 'unplayed' \n falta = 'match'";
};

struct VariedTruco : PlainTruco {
  static constexpr const char* rules = "vary = ['target', 'Flor', 'falta', 'fold_bonus', 'envido_first']";
};

using TrucoRules = ::testing::Types<PlainTruco, VariedTruco, TrucoWithFlor, StrictTruco>;
INSTANTIATE_TYPED_TEST_SUITE_P(Truco, GameSuite, TrucoRules);

}  // namespace palestra::test
