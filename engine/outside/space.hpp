#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/json.hpp"

namespace palestra {

/// What an agent of an outside environment sees or does, as docs/hosts.md describes it. A value of a space is a row of
/// floats: those of its items in turn, a dict's in the order of their keys.
struct Space {
  enum class Type : std::uint8_t { box, pixels, discrete, mask, dict, tuple };

  static constexpr int max_size = 1 << 20;
  static constexpr int max_depth = 5;
  static constexpr float widest_range = 1e6F;

  Type type = Type::box;
  int size = 0;  ///< Of its row.
  std::vector<int> shape;
  std::vector<int> sizes;  ///< Of a discrete space, and so are the starts: one for each float.
  std::vector<int> starts;
  std::vector<float> low;  ///< Of a box of actions, and so is `high`. They may be infinite.
  std::vector<float> high;
  std::vector<std::string> keys;
  std::vector<Space> items;

  /// Throws, naming the cause.
  static Space read(const Json& description, int depth = 0);

  /// For a box of actions. Bounds that are very far apart, such as the largest floats, stand for none.
  bool is_bounded(int index) const { return high[index] - low[index] <= widest_range; }

  /// The spaces that hold its floats, in order.
  std::vector<const Space*> leaves() const;

  /// Adds the floats of a value in JSON, whose lists may be nested or flat. Points `mask` at the mask, if it holds one.
  void flatten(const Json& value, const std::string& name, std::vector<float>& row, const Json*& mask) const;
  /// The reverse, for a space with no items.
  Json shaped(std::span<const float> row) const;

  bool operator==(const Space&) const = default;
};

/// Adds all the numbers in some nested lists. True and false count as 1 and 0.
void add_numbers(const Json& value, const std::string& name, std::vector<float>& numbers);

}  // namespace palestra
