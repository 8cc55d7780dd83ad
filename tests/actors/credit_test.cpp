#include "actors/wire/credit.hpp"

#include <gtest/gtest.h>

namespace palestra::wire {
namespace {

using Grants = std::map<std::string, int>;
constexpr Clock::time_point start{std::chrono::hours(1)};

TEST(Credit, CoversWhatIsWantedAndNoMore) {
  CreditLedger ledger;
  ledger.open("a", 8);
  EXPECT_EQ(ledger.grant(3, start), (Grants{{"a", 3}}));
  EXPECT_EQ(ledger.grant(3, start), Grants{});
  EXPECT_TRUE(ledger.spend("a", start));
  EXPECT_EQ(ledger.grant(2, start), Grants{});
}

TEST(Credit, IsLimitedByAProcessesWorkersAndCannotBeOverspent) {
  CreditLedger ledger;
  ledger.open("a", 1);
  EXPECT_EQ(ledger.grant(100, start), (Grants{{"a", 2}}));
  EXPECT_TRUE(ledger.spend("a", start) && ledger.spend("a", start));
  EXPECT_FALSE(ledger.spend("a", start));
}

TEST(Credit, GoesRoundInTurn) {
  CreditLedger ledger;
  for (const char* name : {"a", "b", "c"}) ledger.open(name, 4);
  for (const char* name : {"a", "b", "c", "a"}) {
    EXPECT_EQ(ledger.grant(1, start), (Grants{{name, 1}}));
    ledger.spend(name, start);
  }
}

TEST(Credit, HeldByAFrozenOrDepartedProcessIsGivenToAnother) {
  CreditLedger ledger;
  ledger.open("frozen", 1);
  ledger.grant(2, start);
  ledger.open("live", 4);
  EXPECT_EQ(ledger.grant(2, start), Grants{});
  EXPECT_EQ(ledger.grant(2, start + CreditLedger::patience), (Grants{{"live", 2}}));
  ledger.close("live");
  ledger.open("next", 4);
  EXPECT_EQ(ledger.grant(2, start + CreditLedger::patience), (Grants{{"next", 2}}));
}

}  // namespace
}  // namespace palestra::wire
