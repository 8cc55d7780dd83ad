#include "engine/outside/space.hpp"

#include <algorithm>
#include <cfloat>

#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace palestra {
namespace {

constexpr std::array<std::string_view, 6> type_names = {"box", "pixels", "discrete", "mask", "dict", "tuple"};
/// A float holds every whole number up to twice this.
constexpr int largest_start = 1 << 23;

std::vector<int> integers(const Json& description, const char* key, std::size_t shortest, std::size_t longest,
                          int least, int most) {
  std::vector<int> all;
  for (const Json& item : as_list(member(description, key), key, shortest, longest)) {
    all.push_back(static_cast<int>(as_integer(item, key, least, most)));
  }
  return all;
}

/// Null is no bound.
std::vector<float> bounds(const Json& description, const char* key, int size, float none) {
  std::vector<float> all;
  if (!description.contains(key)) return std::vector(size, none);
  for (const Json& item : as_list(description[key], key, size, size)) {
    item.is_null() ? all.push_back(none) : add_numbers(item, key, all);
  }
  expect(std::ssize(all) == size, quote(key), " must be a flat list");
  return all;
}

void grow(Space& space, std::int64_t size) {
  expect(size <= Space::max_size, "a space may have at most ", Space::max_size, " values");
  space.size = static_cast<int>(size);
}

Json nested(std::span<const float> row, std::span<const int> shape, bool whole) {
  if (shape.empty()) return whole ? Json(static_cast<int>(row[0])) : Json(row[0]);
  Json list = Json::array();
  for (int i = 0; i < shape[0]; ++i)
    list.push_back(nested(row.subspan(row.size() / shape[0] * i, row.size() / shape[0]), shape.subspan(1), whole));
  return list;
}

}  // namespace

void add_numbers(const Json& value, const std::string& name, std::vector<float>& numbers) {
  if (value.is_array()) {
    for (const Json& item : value) add_numbers(item, name, numbers);
    return;
  }
  expect(value.is_number() || value.is_boolean(), name, " must hold only numbers");
  const double number = value.is_boolean() ? static_cast<double>(value.get<bool>()) : value.get<double>();
  numbers.push_back(static_cast<float>(std::clamp<double>(number, -FLT_MAX, FLT_MAX)));
}

Space Space::read(const Json& description, int depth) {
  expect(depth <= max_depth, "a space may be nested at most ", max_depth, " deep");
  const std::string& name = as_text(member(description, "type"), "type");
  const auto found = std::ranges::find(type_names, name);
  expect(found != type_names.end(), quote(name), " is no type of space");
  Space space{.type = static_cast<Type>(found - type_names.begin())};
  if (space.type == Type::mask) return space;
  if (space.type == Type::dict || space.type == Type::tuple) {
    const Json& items = member(description, "items");
    expect(space.type == Type::dict ? items.is_object() : items.is_array(), "the 'items' of a ", name,
           " are malformed");
    for (const auto& [key, item] : items.items()) {
      space.keys.push_back(key);
      grow(space, space.size + space.items.emplace_back(read(item, depth + 1)).size);
    }
    return space;
  }
  space.shape = integers(description, "shape", 0, 8, 0, max_size);
  space.size = 1;
  for (const std::int64_t length : space.shape) grow(space, space.size * length);
  if (space.type == Type::discrete) {
    space.sizes = integers(description, "sizes", space.size, space.size, 1, UINT16_MAX);
    space.starts = integers(description, "starts", space.size, space.size, -largest_start, largest_start);
  } else if (description.contains("low") || description.contains("high")) {
    space.low = bounds(description, "low", space.size, -INFINITY);
    space.high = bounds(description, "high", space.size, INFINITY);
    expect(std::ranges::equal(space.low, space.high, std::less_equal()), "a box's 'low' is above its 'high'");
  }
  return space;
}

std::vector<const Space*> Space::leaves() const {
  if (items.empty()) return size > 0 ? std::vector{this} : std::vector<const Space*>();
  std::vector<const Space*> all;
  for (const Space& item : items) std::ranges::copy(item.leaves(), std::back_inserter(all));
  return all;
}

void Space::flatten(const Json& value, const std::string& name, std::vector<float>& row, const Json*& mask) const {
  if (type == Type::dict && value.is_object()) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      const auto item = value.find(keys[i]);
      if (items[i].type != Type::mask) {
        expect(item != value.end(), name, " lacks ", quote(keys[i]));
        items[i].flatten(*item, concat(name, '[', quote(keys[i]), ']'), row, mask);
      } else if (item != value.end()) {
        mask = &*item;
      }
    }
  } else if (type == Type::tuple && value.is_array() && value.size() == items.size()) {
    for (std::size_t i = 0; i < items.size(); ++i) items[i].flatten(value[i], concat(name, '[', i, ']'), row, mask);
  } else {
    const std::size_t first = row.size();
    add_numbers(value, name, row);
    expect(std::cmp_equal(row.size() - first, size), name, " has ", row.size() - first, " numbers, and must have ",
           size);
    const bool is_flat = !value.is_array() || std::cmp_equal(value.size(), size) || shape.size() < 2;
    const Json* list = &value;
    for (std::size_t axis = 0; !is_flat && axis < shape.size(); ++axis, list = &list->front()) {
      expect(list->is_array() && std::cmp_equal(list->size(), shape[axis]) && !list->empty(), name,
             " must be flat, or have the shape ", to_line(shape));
    }
  }
}

Json Space::shaped(std::span<const float> row) const { return nested(row, shape, type == Type::discrete); }

}  // namespace palestra
