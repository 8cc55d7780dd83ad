// The CPU time that the C library takes from a view in JSON to the champion's move, over views from its own matches.
#include <algorithm>
#include <chrono>
#include <ctime>
#include <iostream>
#include <palestra.h>

#include "policies/policy_player.hpp"
#include "tests/policies/views.hpp"

namespace palestra::test {
namespace {

constexpr int view_count = 5000;
constexpr int passes = 10;

/// The microseconds that the guard adds to an answer.
double guard_time(const GameEntry& game, const Ruleset& ruleset, std::span<const std::string> views) {
  const Policy policy = Policy::parse(game.champion);
  std::vector<std::unique_ptr<SeatView>> seen;
  for (const std::string& view : views) seen.push_back(ruleset.read_view(parse_json(view)));
  std::array best = {std::numeric_limits<std::clock_t>::max(), std::numeric_limits<std::clock_t>::max()};
  for (int pass = 0; pass < 2 * passes; ++pass) {
    const PolicyPlayer player(portable_executor(policy.graph, ruleset.encoding, policy.weights), ruleset.encoding,
                              {.guarded = pass % 2 == 1});
    const std::clock_t start = std::clock();
    for (std::uint64_t seed = 0; const auto& view : seen) {
      Question question{view.get(), Random(seed++)};
      player.answer({&question, 1});
    }
    best[pass % 2] = std::min(best[pass % 2], std::clock() - start);
  }
  return 1e6 * static_cast<double>(best[1] - best[0]) / CLOCKS_PER_SEC / view_count;
}

void measure(const GameEntry& game) {
  const auto ruleset = game.read_rules(config::Reader());
  const auto champion = make_runtime_player(Contestant::find("champion", game, *ruleset), game, *ruleset);
  std::vector<std::string> views;
  for (const Json& view : views_of(*ruleset, *champion, view_count)) views.push_back(view.dump());

  std::array<char, PALESTRA_REPLY_SIZE> reply{};
  const auto check = [&](palestra_status status) {
    if (status != PALESTRA_OK) throw std::runtime_error(reply.data());
  };
  palestra_player* player = nullptr;
  check(palestra_open_policy(game.champion.data(), game.champion.size(), nullptr, &player, reply.data(), reply.size()));

  // A view's best time over the passes leaves out the moments when another process had the core.
  using Microseconds = std::chrono::duration<double, std::micro>;
  std::vector<Microseconds> best(view_count, Microseconds::max());
  const std::clock_t start = std::clock();
  for (int move = 0; move < passes * view_count; ++move) {
    const auto before = std::chrono::steady_clock::now();
    check(palestra_act(player, views[move % view_count].c_str(), move, reply.data(), reply.size()));
    best[move % view_count] =
        std::min<Microseconds>(best[move % view_count], std::chrono::steady_clock::now() - before);
  }
  const double mean = 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / (passes * view_count);
  palestra_close(player);
  std::ranges::sort(best);
  std::cout << game.name << ": " << mean << " µs a move; 99% of views within " << best[view_count * 99 / 100].count()
            << " µs, the slowest " << best.back().count() << " µs; the guard takes "
            << guard_time(game, *ruleset, views) << " µs\n";
}

}  // namespace
}  // namespace palestra::test

int main() try {
  const palestra::Catalogue catalogue = palestra::builtin_catalogue();
  std::cout.precision(3);
  for (const char* game : {"truco", "mus", "clash"}) palestra::test::measure(catalogue.game(game));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
