// Binds a view of either engine of Clash.
#pragma once

#include "binding.hpp"
#include "clash_matches.hpp"
#include "core/error.hpp"
#include "engine/clash/film.hpp"
#include "engine/seat_view_of.hpp"

namespace palestra::python {

/// A view in one of its shapes.
enum class Form { features, extended, image, mask };

/// Makes an array of `count` views in a form, and has `fill` call `write(view, row)` for each.
template <class T>
nb::object rows_of(std::initializer_list<std::size_t> shape, const auto& write, const auto& fill) {
  const Output<T> output(shape);
  const std::size_t width = output.items().size() / std::max<std::size_t>(1, *shape.begin());
  fill([&](const auto& view, std::size_t row) { write(view, output.items().subspan(row * width, width)); });
  return output.array();
}

nb::object masks_of(std::size_t count, const auto& fill) {
  const auto write = [](const auto& view, std::span<std::int8_t> mask) {
    mask_actions(view, {reinterpret_cast<std::uint8_t*>(mask.data()), mask.size()});
  };
  return rows_of<std::int8_t>({count, clash::Move::actions}, write, fill);
}

/// A bot or a policy, to be asked about bare views.
class ClashAdviser {
 public:
  ClashAdviser(const GameRules& rules, const Contestant& contestant)
      : vocabulary_(rules.ruleset->encoding.vocabulary), player_(rules.make_player(contestant)) {}

  /// The action, and the next state.
  template <Game G>
  std::pair<int, std::string> choose(const ClashView<G>& seen, std::uint64_t seed,
                                     const std::optional<std::string>& state) const {
    expect(seen.rules.ruleset->encoding.vocabulary == vocabulary_, "the view has other cards than the player");
    const SeatViewOf<G> view(seen.view);
    Question question{&view, Random(seed)};
    question.state = player_->state_format().read(state);
    player_->answer({&question, 1});
    return {action_for(seen.view, G::read_move(seen.view, question.move)),
            player_->state_format().write(question.state)};
  }

 private:
  std::string vocabulary_;
  std::unique_ptr<Player> player_;
};

/// `Shapes` has `array_of(form, rules, count, fill)`, which is `rows_of` in that form, and `state_parts(seen)`.
template <Game G, class Shapes>
nb::class_<ClashView<G>> bind_clash_view(nb::module_& module, const char* name) {
  using Seen = ClashView<G>;
  return nb::class_<Seen>(module, name)
      .def_static("read",
                  [](const GameRules& rules, std::string_view text) {
                    return Seen{rules, G::read_view(clash_rules<G>(rules), parse_json(text))};
                  })
      .def("write", [](const Seen& self) { return to_line(G::write_view(self.view)); })
      .def("buildabot", [](const Seen& self) { return to_line(buildabot_state(self.view)); })
      .def("encode",
           [](const Seen& self, Form form) -> nb::object {
             return Shapes::array_of(form, rules_of(self.view), 1, [&](const auto& write) { write(self.view, 0); })[0];
           })
      .def(
          "draw",
          [](const Seen& self, std::optional<int> chosen_slot) -> nb::object {
            const Output<std::uint8_t> picture({clash::film_size.y, clash::film_size.x, 3});
            draw_film_frame(self.view, chosen_slot, picture.items());
            return picture.array();
          },
          nb::arg("chosen_slot") = nb::none())
      .def(
          "ask",
          [](const Seen& self, const ClashAdviser& adviser, std::uint64_t seed,
             const std::optional<std::string>& state) { return adviser.choose(self, seed, state); },
          nb::arg("adviser"), nb::arg("seed"), nb::arg("state").none(), nb::call_guard<nb::gil_scoped_release>())
      .def_prop_ro("moment", [](const Seen& self) { return std::pair(self.view.seat, frame_of(self.view)); })
      .def("state_parts", Shapes::state_parts);
}

}  // namespace palestra::python
