#include "engine/clash/replay_page.hpp"

#include <numeric>

#include "engine/clash/ladder/game/ladder.hpp"

namespace palestra::clash::ladder {

std::optional<std::string> Ladder::replay_page(const Rules& rules, const Record& record) {
  constexpr int scenes_a_second = 10;
  replay(rules, record);  // refuses moves that do not start a step
  Rules finer = rules;    // the length of a step changes no other rule
  finer.step = std::gcd(rules.step, ticks_per_second / scenes_a_second);

  ReplayPage page(record, finer.step);
  const auto add_scenes = [&](const Ladder& game) { page.add(game.scene(0), game.scene(1)); };
  add_scenes(replay(finer, record, [&](const Ladder& game, Seat seat, const Move& /*move*/) {
    if (seat == 0) add_scenes(game);
  }));
  return page.html();
}

}  // namespace palestra::clash::ladder
