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

/// The running statistics, which come first among a network's weights, and which no gradient changes. Each of the four
/// spans has an entry for each real input.
template <class Float>
struct Normalization {
  static constexpr float epsilon = 1e-8F;
  static constexpr float clip = 10;

  Normalization(std::span<Float> weights, std::size_t reals, bool scaled_value)
      : means(weights.first(reals)),
        deviations(weights.subspan(reals, reals)),
        counts(weights.subspan(2 * reals, reals)),
        active(weights.subspan(3 * reals, reals)),
        value_scale(weights.subspan(4 * reals, scaled_value ? 1 : 0)) {}

  std::size_t size() const { return 4 * means.size() + value_scale.size(); }

  std::span<Float> means;
  std::span<Float> deviations;
  std::span<Float> counts;
  /// 1, or 0 for an input that has only ever been 0 or 1. That one is left as it is, or a rare flag would become huge.
  std::span<Float> active;
  std::span<Float> value_scale;  ///< One entry, or none.
};

/// A network as data, which a policy file keeps and an `Executor` runs: an encoder, and heads on its features. The user
/// chooses the widths, and the game's `Encoding` gives the sizes of the inputs and outputs.
struct Graph {
  static constexpr std::int64_t max_weights = 8'000'000;

  /// ReLU layers over the dense, sparse and real inputs.
  struct Encoder {
    std::vector<int> hidden = {128, 128};
    bool layer_norm = false;
    int dense = 0;
    int sparse = 0;
    int reals = 0;

    bool operator==(const Encoder&) const = default;
  };

  /// One for the choices and the value; one for the targets, which also sees the choice; and a critic's.
  struct Heads {
    int target_hidden = 64;
    int critic = 0;  ///< The width of a layer that corrects the value, given the hidden state; 0 for none.
    int choices = 0;
    int targets = 0;
    int regions = 0;
    int secrets = 0;            ///< The bytes of hidden state that the critic takes.
    bool advantages = false;    ///< A head for what each choice adds to the value, from the seat's own view.
    int components = 0;         ///< Outputs for an action that is a vector.
    bool scaled_value = false;  ///< The value's output is in units of the returns' running size.

    bool operator==(const Heads&) const = default;
  };

  Encoder encoder;
  Heads heads;

  /// Reads the user's part, and takes the rest from the encoding.
  static Graph read(config::Reader reader, const Encoding& encoding);

  /// The action-value critic that goes with a policy's graph, and the encoding of its rows. It takes the dense inputs
  /// and then the hidden ones, and its outputs are each choice's advantage and then the value that they add to.
  static std::pair<Graph, Encoding> critic_of(const Graph& policy, const Encoding& encoding);

  /// The user's part, as `read` takes it.
  config::Settings options() const;
  /// Both parts, as a policy file keeps them.
  config::Settings to_settings() const;
  static Graph from_settings(const config::Settings& settings);

  bool fits(const Encoding& encoding) const;
  /// Its options that differ from the other's, in words; empty if none do.
  std::string unlike(const Graph& other) const;
  std::vector<Parameter> parameters() const;
  std::int64_t weight_count() const;

  bool operator==(const Graph&) const = default;
};

/// An untrained network, which plays almost as `Encoding::initial_logits` says.
std::vector<float> initial_weights(const Graph& graph, const Encoding& encoding, std::uint64_t seed);

}  // namespace palestra
