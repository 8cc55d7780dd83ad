#pragma once

#include <optional>

#include "engine/batch.hpp"
#include "engine/meanings.hpp"
#include "engine/outside/space.hpp"
#include "engine/seats.hpp"

namespace palestra {

/// How the agents of an outside environment meet one network.
///
/// Agents with equal observation spaces share inputs, and those with equal action spaces share outputs. Pixels and
/// one-hot codes are bytes, and other boxes are reals. If every action is one discrete value, it is the network's
/// choice; otherwise every action is a vector of components.
class Layout {
 public:
  /// A larger image is averaged over squares of pixels.
  static constexpr int most_pixels = 16384;

  struct Agent {
    std::string name;
    Space observation;
    Space action;
    int mask_size = 0;  ///< The sum of a discrete action's sizes.
  };

  /// Where the floats of one leaf of an observation go.
  struct Leaf {
    Space space;
    int first;                          ///< Among the bytes, or the reals.
    std::vector<std::uint16_t> cells;   ///< Of a pooled image: each pixel's.
    std::vector<float> pixels_in_cell;  ///< By cell.
  };
  /// A seat's part of the network.
  struct Place {
    std::size_t inputs = 0;  ///< In `inputs_`.
    int first_component = 0;
    int first_output = 0;
  };

  /// From a host's description, which becomes the encoding's vocabulary. With `agent_input`, a network is told which
  /// agent it plays. Throws, naming the cause, past any limit.
  Layout(std::string game, const Json& description, bool agent_input);
  /// The vocabulary may not show every field, so a policy says which it knows.
  static Layout of_vocabulary(std::string game, std::string_view vocabulary, std::vector<Field> fields = {});
  /// For a game that is compiled in: its dense inputs as pixels, and its choice. Throws if it has more than those.
  static Layout of_encoding(std::string game, const Encoding& encoding);

  const std::string& game() const { return game_; }
  const Encoding& encoding() const { return encoding_; }
  const std::vector<Agent>& agents() const { return agents_; }
  const Place& place(Seat seat) const { return places_[seat]; }
  const std::vector<Leaf>& leaves(Seat seat) const { return inputs_[places_[seat].inputs]; }
  /// Among the bytes, if a network is told which agent it plays. One follows for each agent.
  std::optional<int> first_agent_input() const { return first_agent_input_; }
  Meanings meanings() const;
  /// Whether a network can tell the two from each other.
  bool tells_apart(Seat one, Seat other) const;

  /// What is wrong with an observation, a mask or an action, if anything.
  std::optional<std::string> fault_in_observation(Seat seat, std::span<const float> observation) const;
  std::optional<std::string> fault_in_mask(Seat seat, std::span<const std::uint8_t> mask) const;
  std::optional<std::string> fault_in_action(Seat seat, std::span<const float> action,
                                             std::span<const std::uint8_t> mask) const;

  /// Adds a row's observation and masks.
  void add_observation(Seat seat, std::span<const float> observation, std::span<const std::uint8_t> mask,
                       Batch& batch) const;
  /// A row's action as the environment takes it, and the reverse.
  void write_action(Seat seat, const BatchView& rows, std::size_t row, std::span<float> action) const;
  void add_action(Seat seat, std::span<const float> action, Batch& batch) const;

 private:
  std::vector<Leaf> place_inputs(const Space& observation, const std::vector<int>& board);
  void place_outputs(const Agent& agent, bool as_vector, Place& place);

  std::string game_;
  std::vector<Agent> agents_;
  std::vector<Place> places_;
  std::vector<std::vector<Leaf>> inputs_;
  std::optional<int> first_agent_input_;
  Encoding encoding_;
};

}  // namespace palestra
