// Clash under Arena 1's engine, and what serves both engines.
#include <cmath>

#include "bind_clash_matches.hpp"
#include "engine/clash/observations.hpp"
#include "engine/clash/screen.hpp"

namespace palestra::python {
namespace {

using clash::View;

struct Shapes {
  static nb::object array_of(Form form, const clash::Rules& rules, std::size_t count, const auto& fill) {
    if (form == Form::mask) return masks_of(count, fill);
    if (form == Form::image) {
      return rows_of<std::uint8_t>({count, clash::image_side, clash::image_side, 3}, clash::write_image, fill);
    }
    if (form == Form::features) {
      return rows_of<float>({count, clash::feature_vector_size}, clash::write_feature_vector, fill);
    }
    const std::size_t size = clash::extended_vector_size(rules);
    return rows_of<float>({count, size}, clash::write_extended_vector, fill);
  }

  /// What a `State` is made of. It says what `structured_state` does, many times faster than through JSON.
  static nb::tuple state_parts(const ClashView<Clash>& seen);
};

nb::tuple Shapes::state_parts(const ClashView<Clash>& seen) {
  const View& view = seen.view;
  const clash::Rules& rules = view.rules();
  const clash::Battle& battle = view.battle;
  std::array<nb::list, 2> troops;
  for (const clash::Body& troop : battle.troops()) {
    const auto [top_left, bottom_right] = clash::box_of(rules, troop);
    const auto [column, row] = clash::Tile::at(troop.position);
    const nb::tuple box = nb::make_tuple(std::lrint(top_left.x), std::lrint(top_left.y), std::lrint(bottom_right.x),
                                         std::lrint(bottom_right.y));
    troops[troop.seat].append(nb::make_tuple(troop.unit->card, box, column, row));
  }
  const double drops_each = rules.elixir.drops_each;
  nb::list numbers;
  numbers.append(view.drops / drops_each);
  numbers.append(view.enemy_drops.value_or(0) / drops_each);
  for (const auto tower : clash::towers_as_seen) numbers.append(static_cast<double>(battle.bodies[tower].hp));
  const bool overtime = battle.frame >= rules.regulation_frames + (battle.over ? 1 : 0);
  const double frames_left = (overtime ? rules.total_frames : rules.regulation_frames) - battle.frame;
  numbers.append(frames_left / rules.frame_rate);
  nb::list ready;
  for (int slot = 0; slot < clash::hand_size; ++slot) {
    if (view.can_afford(slot)) ready.append(slot);
  }
  return nb::make_tuple(troops[clash::own], troops[clash::enemy], numbers, view.hand, ready);
}

/// By number: each card's name, whether it is a spell, its cost, and what it attacks.
auto cards_of(const GameRules& rules) {
  constexpr std::array target_names = {"all", "ground", "buildings"};
  std::vector<std::tuple<std::string, bool, int, std::string>> cards;
  for (const clash::Card& card : clash_rules<Clash>(rules).cards) {
    cards.emplace_back(card.name, card.spell.has_value(), card.cost, target_names[static_cast<int>(card.unit.targets)]);
  }
  return cards;
}

/// What a policy takes: the dense inputs, each sparse feature's index and weight, the choices' mask, and each choice's
/// mask of tiles.
auto policy_inputs(const ClashView<Clash>& seen) {
  const Encoding& encoding = seen.rules.ruleset->encoding;
  Batch row(encoding);
  add_observation<Clash>(seen.view, row);
  std::vector<std::pair<int, int>> features;
  features.reserve(row.sparse.items.size());
  for (const auto [index, weight] : row.sparse.items) features.emplace_back(index, weight);
  std::vector<std::vector<std::uint8_t>> tiles(encoding.choices, std::vector<std::uint8_t>(encoding.targets));
  for (int choice = 0; choice < encoding.choices; ++choice) Clash::mask_targets(seen.view, choice, tiles[choice]);
  return std::tuple(row.dense.items, features, row.choice_masks.items, tiles);
}

}  // namespace

void bind_clash(nb::module_& module) {
  nb::enum_<Form>(module, "Form")
      .value("FEATURES", Form::features)
      .value("EXTENDED", Form::extended)
      .value("IMAGE", Form::image)
      .value("MASK", Form::mask);
  nb::class_<ClashAdviser>(module, "ClashAdviser").def(nb::init<const GameRules&, const Contestant&>());
  bind_clash_view<Clash, Shapes>(module, "ClashView").def("policy_inputs", policy_inputs);
  ClashMatchesBinding<Clash, Shapes>::bind(module, "ClashMatches");
  module.def("clash_cards", cards_of);
  module.def("extended_vector_size",
             [](const GameRules& rules) { return clash::extended_vector_size(clash_rules<Clash>(rules)); });
  module.def("tile_to_pixel", [](const GameRules& rules, std::uint8_t column, std::uint8_t row) {
    const auto [x, y] = clash::pixel_of(clash_rules<Clash>(rules), clash::Tile{column, row});
    return std::pair(x, y);
  });
  module.def("pixel_to_tile", [](const GameRules& rules, double x, double y) {
    const auto tile = clash::tile_of(clash_rules<Clash>(rules), {x, y});
    return tile ? std::optional(std::pair(tile->column, tile->row)) : std::nullopt;
  });
  module.attr("FILM_SIZE") = std::pair(clash::film_size.x, clash::film_size.y);
  module.def("film_slot_at", clash::film_slot_at);
  module.def("film_tile_at", [](int x, int y) {
    const auto tile = clash::film_tile_at(x, y);
    return tile ? std::optional(std::pair(tile->column, tile->row)) : std::nullopt;
  });
}

}  // namespace palestra::python
