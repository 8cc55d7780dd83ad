#include "engine/clash/ladder/section.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr config::Range list_length{1, 100};

int scaled(double value, Measure unit) { return static_cast<int>(std::lround(value * unit.scale)); }

}  // namespace

std::optional<Section> Section::find(std::string_view name) const {
  const std::vector<std::string> inner = reader.sections();
  return std::ranges::binary_search(inner, name) ? std::optional(section(name)) : std::nullopt;
}

int Section::get(std::string_view key, Measure unit) {
  reader.require(key);
  if (unit.scale == 1) {
    int whole = 0;
    reader.read(key, whole, unit.range);
    return whole;
  }
  double value = 0;
  reader.read(key, value, unit.range);
  return scaled(value, unit);
}

int Section::get(std::string_view key, Measure unit, int otherwise) {
  return reader.take(key) ? get(key, unit) : otherwise;
}

std::vector<int> Section::list(std::string_view key, Measure unit) {
  reader.require(key);
  std::vector<int> whole;
  if (unit.scale == 1) {
    reader.read(key, whole, unit.range, list_length);
    return whole;
  }
  std::vector<double> values;
  reader.read(key, values, unit.range, list_length);
  for (const double value : values) whole.push_back(scaled(value, unit));
  return whole;
}

std::vector<int> Section::list(std::string_view key, Measure unit, std::size_t count) {
  std::vector<int> values = list(key, unit);
  if (values.size() != count) reader.fail(key, concat("must list ", count, " values, not ", values.size()));
  return values;
}

std::vector<int> Section::rising_times(std::string_view key) {
  std::vector<int> times = list(key, measure::seconds);
  if (!std::ranges::is_sorted(times)) reader.fail(key, "must be in rising order");
  return times;
}

bool Section::flag(std::string_view key, bool otherwise) {
  if (reader.take(key)) reader.read(key, otherwise);
  return otherwise;
}

std::string Section::text(std::string_view key) {
  reader.require(key);
  std::string value;
  reader.read(key, value);
  return value;
}

std::vector<std::string> Section::names(std::string_view key) {
  reader.require(key);
  std::vector<std::string> values;
  reader.read(key, values, {1, 1000});
  return values;
}

}  // namespace palestra::clash::ladder
