#include "engine/uniform_play.hpp"

#include <algorithm>

namespace palestra {
namespace {

std::uint16_t any_of(std::span<const std::uint8_t> mask, Random& random) {
  std::uint16_t drawn = 0;
  for (int skip = random.below(static_cast<int>(std::ranges::count(mask, 1))); mask[drawn] == 0 || skip-- > 0;) ++drawn;
  return drawn;
}

}  // namespace

void play_uniformly(VectorEnv& env, std::span<const Turn> turns) {
  const Encoding& encoding = env.spec().encoding;
  Batch rows(encoding);
  env.observe(turns, rows);
  for (std::size_t row = 0; row < turns.size(); ++row) {
    Random& random = env.random(turns[row]);
    rows.actions.push_back({any_of(rows.choice_masks[row], random)});
    const std::span<float> values = rows.components.add_row();
    encoding.for_each_component(rows.component_masks[row], [&](const Component& component) {
      values[component.index] = component.is_continuous ? static_cast<float>(2 * random.uniform() - 1)
                                                        : static_cast<float>(any_of(component.mask, random));
    });
  }
  env.play_rows(turns, rows.view());
}

}  // namespace palestra
