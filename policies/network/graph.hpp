#pragma once

#include <optional>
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

/// A network as data, which a policy file keeps and an `Executor` runs: encoders, a core, and heads on its features.
/// The user chooses the layers, and the game's `Encoding` gives the sizes of the inputs and outputs.
struct Graph {
  static constexpr std::int64_t max_weights = 8'000'000;
  /// Of a recurrent state, in floats.
  static constexpr int max_state = 1024;

  /// For images: 3 × 3 convolutions, which first halve a picture until it is small, and then residual blocks.
  struct Convolutions {
    static constexpr int taps = 9;

    /// The map that a convolution gives.
    struct Stage {
      int stride;
      int height;
      int width;

      int cells() const { return height * width; }
    };
    /// Those before the blocks. A board has one, which keeps its size.
    static std::vector<Stage> stem(const Field& image);

    int channels = 16;
    int blocks = 1;

    bool operator==(const Convolutions&) const = default;
  };

  /// For entities: transformer blocks that normalise first, and then the entities' sum and maximum.
  struct Attention {
    static constexpr int expansion = 2;

    int width = 32;
    int heads = 2;
    int blocks = 1;

    bool operator==(const Attention&) const = default;
  };

  /// ReLU layers. The first takes the plain inputs, the sparse features' embeddings, and each field's encoder.
  struct Encoder {
    std::vector<int> hidden = {128, 128};
    bool layer_norm = false;
    int dense = 0;
    int sparse = 0;
    int reals = 0;
    std::optional<Convolutions> convolutions;
    std::optional<Attention> attention;
    std::vector<Field> fields;  ///< Those of the encoding that have one of these two.

    /// The dense or real inputs that are in no such field.
    std::vector<int> plain(Field::Source source) const;
    /// What the names of a field's parameters start with.
    std::string name_of(std::size_t field) const;
    /// Of what a field's encoder makes of each cell or entity.
    int width_of(const Field& field) const {
      return field.kind == Field::Kind::image ? convolutions.value_or(Convolutions()).channels
                                              : attention.value_or(Attention()).width;
    }
    bool operator==(const Encoder&) const = default;
  };

  /// A GRU is as wide as the last hidden layer, and the heads take the sum of the two.
  enum class Core : std::uint8_t { none, gru };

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
    int pointer = -1;           ///< Or the encoder's field whose cells or entities the targets are.

    bool operator==(const Heads&) const = default;
  };

  Encoder encoder;
  Heads heads;
  Core core = Core::none;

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

  /// With the same layers, for another game.
  Graph fitted(const Encoding& encoding) const;
  bool fits(const Encoding& encoding) const { return fitted(encoding) == *this; }
  int state_size() const { return core == Core::gru ? encoder.hidden.back() : 0; }
  /// Whether each target has weights of its own. Entities have none, since they come in any order.
  bool has_target_head() const {
    return heads.targets > 0 && (heads.pointer < 0 || encoder.fields[heads.pointer].kind == Field::Kind::image);
  }
  /// Its options that differ from the other's, in words; empty if none do.
  std::string unlike(const Graph& other) const;
  std::vector<Parameter> parameters() const;
  std::int64_t weight_count() const;

  /// Floats that some layers need, and the option that sizes those layers.
  struct Share {
    std::string option;
    std::int64_t floats = 0;
  };
  /// About what training keeps for one row: the total, with the option behind the most of it.
  Share activations() const;

  bool operator==(const Graph&) const = default;
};

/// An untrained network, which plays almost as `Encoding::initial_logits` says.
std::vector<float> initial_weights(const Graph& graph, const Encoding& encoding, std::uint64_t seed);

}  // namespace palestra
