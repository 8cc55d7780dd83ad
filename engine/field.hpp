#pragma once

#include <cstdint>

namespace palestra {

/// A part of an observation that has a shape, and so can have an encoder of its own.
struct Field {
  enum class Kind : std::uint8_t {
    image,     ///< A board or a picture, for convolutions.
    entities,  ///< A set, such as of units, for attention. An entity whose values are all 0 is absent.
  };
  enum class Source : std::uint8_t { dense, reals, sparse };

  /// Dense bytes from `first` on: row after row, with each cell's channels together.
  static constexpr Field image(int first, int height, int width, int channels) {
    return {.kind = Kind::image, .first = first, .height = height, .width = width, .depth = channels};
  }
  /// Dense bytes from `first` on, with each entity's together.
  static constexpr Field entities(int first, int most, int bytes_each) {
    return {.kind = Kind::entities, .first = first, .height = most, .depth = bytes_each};
  }
  /// All the sparse features, which come in groups of one size. Attention takes the first `most` groups.
  static constexpr Field sparse_entities(int most, int features_each) {
    return {.kind = Kind::entities, .source = Source::sparse, .height = most, .depth = features_each};
  }

  // Its values are [planes, height, width, depth]. Each entity is a row of one cell.
  Kind kind = Kind::image;
  Source source = Source::dense;
  int first = 0;
  int planes = 1;
  int height = 1;
  int width = 1;
  int depth = 1;

  int cells() const { return height * width; }
  int channels() const { return planes * depth; }
  int size() const { return cells() * channels(); }
  /// Among the inputs of its source.
  int input(int cell, int channel) const {
    return first + (channel / depth * cells() + cell) * depth + channel % depth;
  }

  bool operator==(const Field&) const = default;
};

}  // namespace palestra
