#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "engine/field.hpp"

namespace palestra {

/// The byte, or feature weight, that a network reads as 1.
inline constexpr std::uint8_t full_scale = 255;

/// One entry of a sparse observation. An index may repeat: the weights add up.
struct Feature {
  std::uint16_t index;
  std::uint16_t weight;

  bool operator==(const Feature&) const = default;
};

/// What a network picks: a choice and then, for the choices that take one, a target (a card, then a tile).
struct Action {
  std::uint16_t choice = 0;
  std::uint16_t target = 0;

  bool operator==(const Action&) const = default;
};

/// One part of an action that is a vector.
struct Component {
  int index;
  int first_output;  ///< A continuous one has a mean and a log standard deviation, and any other a logit for each
                     ///< value.
  bool is_continuous;
  std::span<const std::uint8_t> mask;
};

/// The shapes in which a game, under given rules, meets a network.
struct Encoding {
  static constexpr std::uint16_t continuous = 0;
  /// A real that the seat's observation does not have.
  static constexpr float absent = std::numeric_limits<float>::quiet_NaN();
  /// Sums of their squares must fit a float.
  static constexpr float largest_real = 1e15F;

  int version = 1;  ///< Raise it whenever an input or an action changes its meaning.
  int dense = 0;    ///< Bytes in an observation.
  int sparse = 0;   ///< Distinct feature indices.
  int hidden = 0;   ///< Bytes that a critic may see on top of the observation.
  int choices = 0;
  int targets = 0;
  std::vector<std::uint8_t> targeted;  ///< [choices], or empty: 1 where the choice takes a target.
  /// What the inputs and choices stand for, where the rules decide that (a list of cards). A policy must match it.
  std::string vocabulary;
  /// [targets], or empty: a coarser cell for each target. A network learns the cells first, which is quicker.
  std::vector<std::uint16_t> target_regions;
  std::vector<float> initial_logits;  ///< [choices], or empty: where an untrained network should lean.
  int standing = 0;                   ///< Bytes that `observe_standing` writes, in a game that is `PlayedInDeals`.
  /// [choices], or empty: what options call each choice. Several may share a name.
  std::vector<std::string> choice_names;
  /// [choices], or empty: how much a cautious player shies from each, about 1 for a bet and 0 for passing or folding.
  std::vector<float> boldness;
  std::vector<Field> fields;
  int target_field = -1;  ///< Or the field whose cells or entities the targets are, in order.
  /// The starts of the rules' keys that a policy may meet at any value, because it sees what they set.
  std::vector<std::string> observed_rules;

  // A learner sets these three, and never a game.
  int state = 0;          ///< Floats of recurrent state that rows carry.
  bool revealed = false;  ///< Rows carry the hidden bytes too.
  bool traced = false;    ///< They carry those and the standing, and follow the order of play through every seat.

  // Only an outside environment has these two.
  int reals = 0;  ///< Floats in an observation, on top of the bytes. A network normalises them.
  /// For an action that is a vector: each component's number of values, or `continuous`. There is then only one choice.
  std::vector<std::uint16_t> components;

  int component_outputs() const {
    int count = 0;
    for (const int values : components) count += values == continuous ? 2 : values;
    return count;
  }
  /// Visits the components that a row's mask allows any value of. The others are other seats'.
  void for_each_component(std::span<const std::uint8_t> masks, const auto& visit) const {
    for (int index = 0, first = 0; const int values : components) {
      const auto mask = masks.subspan(first, values == continuous ? 2 : values);
      if (std::ranges::find(mask, 1) != mask.end()) visit(Component{index, first, values == continuous, mask});
      first += static_cast<int>(mask.size());
      ++index;
    }
  }
  /// Of a batch's column for a critic.
  int hidden_width() const { return (revealed || traced ? hidden : 0) + (traced ? standing : 0); }
  bool takes_target(int choice) const { return !targeted.empty() && targeted[choice] != 0; }
};

}  // namespace palestra
