// It replaces `operator new`, which the sanitizers do too, so it is a program of its own and is not built with them.
#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include "engine/clash/ladder/read_rules.hpp"
#include "tests/engine/clash/ladder/random_play.hpp"

namespace palestra::clash::ladder {
namespace {

thread_local int allocations = 0;

TEST(LadderProperty, AMatchAllocatesNothing) {
  const Rules rules = load_rules();
  Random random(3);
  const int before = allocations;
  ASSERT_GT(before, 0);
  for (int i = 0; i < 30; ++i) {
    Match match(rules, {random_deck(rules, random), random_deck(rules, random)});
    for (; !match.battle().over; match.run(10)) tap_at_random(match, random.below(2), random);
  }
  EXPECT_EQ(allocations, before);
}

}  // namespace
}  // namespace palestra::clash::ladder

[[gnu::noinline]] void* operator new(std::size_t size) {
  ++palestra::clash::ladder::allocations;
  if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
