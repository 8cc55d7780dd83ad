#pragma once

#include "learner/options.hpp"

namespace palestra::test {

/// A made-up game with all that the learner must cope with: four seats, any of which may be due at once, sparse
/// inputs, a two-stage action, a clock, and rewards along the way.
///
/// In each of its rounds some seats are shown a bull, and pass or throw. Hitting the bull earns 1 when the round ends.
/// The dense inputs are the seat and the round, as plain numbers; the one feature is the bull. With the rule
/// `fail_one_in`, that share of the seeds throws "the board fell". The bot `passer` never throws.
namespace darts {
inline constexpr int seats = 4;
inline constexpr int rounds = 6;
inline constexpr int bulls = 4;
inline constexpr int steps_per_round = 2;
inline constexpr int throw_choice = 1;
}  // namespace darts

/// A made-up outside environment that needs no host. Two agents with different spaces each act once, and earn by how
/// near they come to what they see. The first sees two reals, a flag and a discrete value. With the rule `vectors`, the
/// first acts with a box and the second with two masked discrete values; otherwise each makes one choice. With
/// `fields`, the first also sees a board, a set and a large picture.
GameEntry steering_entry();

/// A made-up game whose observation has a field. Two seats take turns. Each sees prizes, and gains 1 from the other by
/// naming the place of the largest. The rule `shape` shows them as a `set`, a `board` or a `picture`, with `extra`
/// bytes of 0 for each. With `late`, there is one prize, and the place to name is that of the seat's turn before.
namespace hunt {
inline constexpr int places = 12;
inline constexpr int turns = 12;
}  // namespace hunt
GameEntry hunt_entry();

/// The games that ship, and those three.
const Catalogue& test_catalogue();

/// A run of one million decisions, with `toml` on top.
TrainConfig config_of(const std::string& game, const std::string& toml = "");

}  // namespace palestra::test
