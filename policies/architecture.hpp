#pragma once

#include <string>
#include <vector>

#include "config/reader.hpp"
#include "engine/encoding.hpp"

namespace palestra {

/// One tensor of a network, and its place in the flat vector that holds them all.
struct Parameter {
  std::string name;
  std::vector<std::int64_t> shape;  ///< A layer's weight is [outputs, inputs], as in PyTorch.
  std::int64_t offset;
  std::int64_t size;
};

/// The shape of a network: ReLU layers over the dense and sparse inputs, one head for the choices and the value, and,
/// if the game has targets, a second head that also sees the choice.
struct Architecture {
  static constexpr std::int64_t max_weights = 8'000'000;

  // The user's part.
  std::vector<int> hidden = {128, 128};
  bool layer_norm = false;
  int target_hidden = 64;
  int critic = 0;  ///< The width of a layer that corrects the value, given the hidden state; 0 for none.

  // The game's part.
  int dense = 0;
  int sparse = 0;
  int choices = 0;
  int targets = 0;
  int regions = 0;
  int secrets = 0;  ///< The bytes of hidden state that the critic takes.

  /// Reads the user's part, and takes the rest from the encoding.
  static Architecture read(config::Reader reader, const Encoding& encoding);

  /// The user's part, as `read` takes it.
  config::Settings options() const;
  /// Both parts, as a policy file keeps them.
  config::Settings to_settings() const;
  static Architecture from_settings(const config::Settings& settings);

  bool fits(const Encoding& encoding) const;
  /// Its options that differ from the other's, in words; empty if none do.
  std::string unlike(const Architecture& other) const;
  std::vector<Parameter> parameters() const;
  std::int64_t weight_count() const;

  bool operator==(const Architecture&) const = default;
};

/// An untrained network, which plays almost as `Encoding::initial_logits` says.
std::vector<float> initial_weights(const Architecture& architecture, const Encoding& encoding, std::uint64_t seed);

}  // namespace palestra
