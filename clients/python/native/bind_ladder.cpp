// Clash under the ladder's engine.
#include <cmath>
#include <set>

#include "bind_clash_matches.hpp"
#include "engine/clash/ladder/observations/features.hpp"
#include "engine/clash/ladder/observations/film.hpp"
#include "engine/clash/rule_set.hpp"
#include "engine/clash/screen.hpp"

namespace palestra::python {
namespace {

namespace ladder = clash::ladder;
using ladder::View;

int number_of(const ladder::CardSet& set, const ladder::Unit& unit) {
  return static_cast<int>(&unit - set.units.data());
}

/// As wide and as tall as the unit, which stands on the middle of the bottom edge. The screen is Arena 1's by default.
nb::tuple box_of(const ladder::SeenBody& body) {
  static const GameRules screen = GameRules::read(Clash::info.name, "{}");
  static const clash::Rules& rules = clash_rules<Clash>(screen);
  const int radius = body.unit->radius;
  const auto [left, top] = clash::pixel_of(rules, body.position + clash::Vec{-radius, 2 * radius});
  const auto [right, bottom] = clash::pixel_of(rules, body.position + clash::Vec{radius, 0});
  return nb::make_tuple(std::lrint(left), std::lrint(top), std::lrint(right), std::lrint(bottom));
}

nb::list numbers_of(const View& view) {
  using enum ladder::Tower;
  const Ladder::Rules& rules = *view.rules;
  nb::list numbers;
  numbers.append(static_cast<double>(view.elixir) / rules.one_elixir);
  numbers.append(0.0);  // the rival's elixir is never shown
  for (const auto which : {left, right, king}) numbers.append(static_cast<double>(view.tower(ladder::own, which).hp));
  // The viewer has the rival's right princess on its left.
  for (const auto which : {right, left, king}) numbers.append(static_cast<double>(view.tower(ladder::enemy, which).hp));
  const int end = rules.regular_ticks + (view.tick >= rules.regular_ticks ? rules.overtime_ticks : 0);
  numbers.append(static_cast<double>(std::max(0, end - view.tick)) / ladder::ticks_per_second);
  return numbers;
}

struct Shapes {
  static nb::object array_of(Form form, const Ladder::Rules& /*rules*/, std::size_t count, const auto& fill) {
    if (form == Form::mask) return masks_of(count, fill);
    expect(form == Form::features, "the ladder has no image and no extended vector");
    return rows_of<float>({count, ladder::feature_count}, ladder::write_features, fill);
  }

  static nb::tuple state_parts(const ClashView<Ladder>& seen) {
    const View& view = seen.view;
    std::array<nb::list, 2> units;
    for (const ladder::SeenBody& body : view.units()) {
      const auto [column, row] = clash::Tile::at(body.position);
      units[body.side].append(nb::make_tuple(number_of(*view.rules->set, *body.unit), box_of(body), column, row));
    }
    nb::list ready;
    for (int slot = 0; slot < ladder::hand_size; ++slot) {
      if (view.ready[slot]) ready.append(slot);
    }
    return nb::make_tuple(units[ladder::own], units[ladder::enemy], numbers_of(view), view.hand, ready);
  }
};

const char* target_of(const ladder::Unit& unit) {
  if (unit.targets == 0) return "none";
  if ((unit.targets & ladder::layer::troops) == 0) return "buildings";
  return (unit.targets & ladder::layer::air) != 0 ? "all" : "ground";
}

/// By number: each unit's name, category, target and transport.
auto units_of(const GameRules& rules) {
  const ladder::CardSet& set = *clash_rules<Ladder>(rules).set;
  std::vector<std::tuple<std::string, std::string, std::string, std::string>> units;
  units.reserve(set.units.size());
  for (const ladder::Unit& unit : set.units) {
    units.emplace_back(unit.key, unit.is_troop() ? "troop" : "building", target_of(unit),
                       unit.kind == ladder::Kind::air ? "air" : "ground");
  }
  return units;
}

/// By number: each card's name, whether it is a spell, its cost, and the kinds of unit that it puts down.
auto cards_of(const GameRules& rules) {
  const ladder::CardSet& set = *clash_rules<Ladder>(rules).set;
  std::vector<std::tuple<std::string, bool, int, std::vector<int>>> cards;
  cards.reserve(set.cards.size());
  for (const ladder::Card& card : set.cards) {
    std::set<int> units;
    for (const auto& member : card.spawns.members) units.insert(number_of(set, *member.unit));
    cards.emplace_back(card.key, card.is_spell(), card.cost, std::vector(units.begin(), units.end()));
  }
  return cards;
}

}  // namespace

void bind_ladder(nb::module_& module) {
  bind_clash_view<Ladder, Shapes>(module, "LadderView");
  ClashMatchesBinding<Ladder, Shapes>::bind(module, "LadderMatches");
  module.attr("LADDER_TICKS_PER_SECOND") = ladder::ticks_per_second;
  module.attr("LADDER_VECTOR_SIZE") = ladder::vector_size;
  module.attr("LADDER_FEATURES") = ladder::feature_count;
  module.def("ladder_units", units_of);
  module.def("ladder_cards", cards_of);
  module.def("ladder_tower_hp", [](const GameRules& rules) {
    const ladder::CardSet& set = *clash_rules<Ladder>(rules).set;
    return std::pair(set.princess.hp, set.king.hp);
  });
  module.def("is_ladder", [](std::string_view options) {
    config::Reader reader(settings_from_json(parse_json(options), "rules"));
    return clash::ladder_options(reader).has_value();
  });
}

}  // namespace palestra::python
