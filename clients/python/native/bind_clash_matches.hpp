// Binds a batch of matches of either engine of Clash.
#pragma once

#include "bind_clash_view.hpp"

namespace palestra::python {

/// `Shapes` is as for `bind_clash_view`.
template <Game G, class Shapes>
class ClashMatchesBinding {
  using Matches = ClashMatches<G>;
  using Shared = Guarded<Matches>;

  /// Reads something of one seat in one match.
  static auto at_seat(Shared& shared, std::size_t index, Seat seat, const auto& read) {
    expect_clash_seat(seat);
    return shared.use([&](const Matches& matches) { return read(matches.game(index)); });
  }

  /// How a match stands.
  static auto standing(const Matches& matches, std::size_t index) {
    const G& game = matches.game(index);
    const auto by_seat = [](const auto& read) { return std::pair(read(0), read(1)); };
    return std::tuple(game.frames(), battle_of(game).over, game.winner(),
                      by_seat([&](Seat seat) { return game.earned(seat); }),
                      by_seat([&](Seat seat) { return matches.was_valid(index, seat); }),
                      by_seat([&](Seat seat) { return elixir_of(game, seat); }),
                      by_seat([&](Seat seat) { return battle_of(game).crowns(seat); }));
  }

  /// Seat 0's part of `standing`, for every match, with the rewards that `work(matches, rewards)` gave on the way.
  static nb::tuple standings_after(Shared& shared, const auto& work) {
    const std::size_t count = shared.constants().size();
    const Output<double> rewards({count});
    const Output<bool> over({count});
    const Output<std::int64_t> winners({count});
    const Output<bool> valid({count});
    const Output<double> elixir({count});
    const Output<std::int64_t> crowns({count});
    std::ranges::fill(rewards.items(), 0);
    shared.use([&](Matches& matches) {
      work(matches, rewards.items());
      for (std::size_t index = 0; index < count; ++index) {
        const auto [frame, ended, winner, earned, legal, held, felled] = standing(matches, index);
        over.items()[index] = ended;
        winners.items()[index] = winner.value_or(-1);
        valid.items()[index] = legal.first;
        elixir.items()[index] = held.first;
        crowns.items()[index] = felled.first;
      }
    });
    return nb::make_tuple(rewards.array(), over.array(), winners.array(), valid.array(), elixir.array(),
                          crowns.array());
  }

  static nb::tuple deal_all(Shared& shared, const Integers& indices) {
    const auto chosen = copy_of(indices);
    return standings_after(shared, [&](Matches& matches, std::span<double> /*rewards*/) {
      for (const std::int64_t index : chosen) matches.deal(index);
    });
  }

  static void check_all(const Matches& matches, std::span<const std::int64_t> actions, const Renewed& renewed) {
    expect_one_each(actions.size(), matches.size());
    for (std::size_t index = 0; index < matches.size(); ++index) {
      const bool over = battle_of(matches.game(index)).over;
      if (is_renewed(renewed, index, over)) continue;
      if (over) refuse_finished_match();
      in_environment(index, [&] { expect_action(actions[index], clash::Move::actions); });
    }
  }

  static nb::tuple step_all(Shared& shared, const Integers& actions, const std::optional<Integers>& replies,
                            const std::optional<Flags>& flags) {
    const Renewed renewed = copy_of(flags, shared.constants().size());
    const auto first = copy_of(actions);
    const auto second = replies ? std::optional(copy_of(*replies)) : std::nullopt;
    return standings_after(shared, [&](Matches& matches, std::span<double> rewards) {
      check_all(matches, first, renewed);
      if (second) check_all(matches, *second, renewed);
      for (std::size_t index = 0; index < matches.size(); ++index) {
        if (is_renewed(renewed, index, battle_of(matches.game(index)).over)) {
          matches.deal(index);
          continue;
        }
        const double before = matches.game(index).earned(0);
        matches.step(index, {first[index], second ? std::optional((*second)[index]) : std::nullopt});
        rewards[index] = matches.game(index).earned(0) - before;
      }
    });
  }

  static nb::object encode_all(Shared& shared, const Integers& indices, Form form) {
    const auto chosen = copy_of(indices);
    return Shapes::array_of(form, clash_rules<G>(shared.constants().rules()), chosen.size(), [&](const auto& write) {
      shared.use([&](const Matches& matches) {
        for (std::size_t row = 0; row < chosen.size(); ++row) write(matches.game(chosen[row]).view(0), row);
      });
    });
  }

  /// By seat: a native player or none, and the frames between its decisions.
  using Seats = std::array<std::pair<std::optional<Contestant>, int>, 2>;

  static Matches make_matches(const GameRules& rules, int count, const Seats& seats, bool keep_records) {
    return {rules, count, {{{seats[0].first, seats[0].second}, {seats[1].first, seats[1].second}}}, keep_records};
  }

  using Pickled = std::tuple<GameRules, Seats, bool, Histories>;

  static Pickled pickle(Shared& shared) {
    const Matches& matches = shared.constants();
    Seats seats;
    for (const Seat seat : {0, 1}) seats[seat] = {matches.seated(seat).contestant, matches.seated(seat).interval};
    return {matches.rules(), seats, matches.keeps_records(), histories_of(shared)};
  }

  static void unpickle(Shared* place, const Pickled& pickled) {
    const auto& [rules, seats, keep_records, histories] = pickled;
    restore(place, make_matches(rules, static_cast<int>(histories.size()), seats, keep_records), histories);
  }

  static auto replay(std::string_view line, Seat seat, std::vector<std::size_t> wanted) {
    auto lived = ClashReplay<G>::of(Record::parse(line), seat, std::move(wanted));
    return std::tuple(std::move(lived.views), std::move(lived.actions), std::move(lived.earned), lived.winner);
  }

 public:
  static void bind(nb::module_& module, const char* name) {
    bind_matches<Matches>(module, name)
        .def("__init__", [](Shared* self, const GameRules& rules, int count, const Seats& seats,
                            bool keep_records) { new (self) Shared(make_matches(rules, count, seats, keep_records)); })
        .def("__getstate__", pickle)
        .def("__setstate__", unpickle)
        .def("deal",
             [](Shared& self, std::size_t index) {
               return self.use([&](Matches& matches) {
                 matches.deal(index);
                 return standing(matches, index);
               });
             })
        .def("step",
             [](Shared& self, std::size_t index, const Matches::Actions& actions, int steps) {
               return self.use([&](Matches& matches) {
                 do matches.step(index, actions);
                 while (--steps > 0 && !battle_of(matches.game(index)).over);
                 return standing(matches, index);
               });
             })
        .def("deal_all", deal_all)
        .def("step_all", step_all, nb::arg("actions"), nb::arg("replies").none(), nb::arg("renewed").none())
        .def("encode_all", encode_all)
        .def_static("replay", replay)
        .def("view",
             [](Shared& self, std::size_t index, Seat seat) {
               return at_seat(self, index, seat,
                              [&](const G& game) { return ClashView<G>{self.constants().rules(), game.view(seat)}; });
             })
        .def("scene",
             [](Shared& self, std::size_t index, Seat seat) {
               return at_seat(self, index, seat, [&](const G& game) { return to_line(game.scene(seat)); });
             })
        .def("refusal", [](Shared& self, std::size_t index, Seat seat, int action) {
          return at_seat(self, index, seat, [&](const G& game) { return refusal_of(game, seat, {action}); });
        });
  }
};

}  // namespace palestra::python
