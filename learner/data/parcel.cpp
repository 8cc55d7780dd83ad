#include "learner/data/parcel.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/error.hpp"

namespace palestra {
namespace {

/// Far beyond any honest figure, and far short of overflowing a float when squared and summed.
constexpr double largest = 1e9;
/// Two draws, each at the smallest probability that a float holds.
constexpr double least_log_probability = -250;

/// False for NaN too.
bool all_within(const auto& numbers, double least, double most) {
  using Number = std::ranges::range_value_t<decltype(numbers)>;
  const auto low = static_cast<Number>(least);
  const auto high = static_cast<Number>(most);
  int within = 1;  // with no early exit, the loop is vectorised
  for (const Number number : numbers) within &= int{number >= low} & int{number <= high};
  return within != 0;
}

}  // namespace

Results& Results::operator+=(const Results& more) {
  std::ranges::transform(matches, more.matches, matches.begin(), std::plus());
  std::ranges::transform(points, more.points, points.begin(), std::plus());
  seats += more.seats;
  returns += more.returns;
  dropped += more.dropped;
  host_restarts += more.host_restarts;
  stats.resize(std::max(stats.size(), more.stats.size()));
  std::ranges::transform(stats, more.stats, stats.begin(), std::plus());
  return *this;
}

Parcel::Bytes Parcel::Bytes::allocate(std::size_t size) {
  const std::shared_ptr<void> block(::operator new(size), [](void* first) { ::operator delete(first); });
  return {{static_cast<const std::byte*>(block.get()), size}, block};
}

/// Points the columns into the block at `first`, the widest types first, and returns its size. With null it only
/// counts.
std::size_t Parcel::lay_out(const Encoding& encoding, Shape shape, const std::byte* first) {
  std::size_t size = 0;
  const auto place = [&]<class T>(std::span<const T>& column, std::size_t count) {
    if (first != nullptr) column = {reinterpret_cast<const T*>(first + size), count};
    size += count * sizeof(T);
  };
  const auto place_grid = [&](auto& grid, std::size_t width) {
    grid.width = width;
    place(grid.items, shape.rows * width);
  };
  for (auto* column : {&log_probabilities, &values, &rewards}) place(*column, shape.rows);
  for (auto* column : {&steps, &decisions.sparse.ends, &decisions.target_masks.ends}) place(*column, shape.rows);
  const std::size_t traced_rows = encoding.traced ? shape.rows : 0;
  place(importances, traced_rows);
  place_grid(decisions.reals, encoding.reals);
  place_grid(decisions.components, encoding.components.size());
  place_grid(decisions.states, encoding.state);
  place(links, encoding.state > 0 ? shape.rows : 0);
  place(decisions.actions, shape.rows);
  place(decisions.sparse.items, shape.features);
  place_grid(decisions.dense, encoding.dense);
  place_grid(decisions.choice_masks, encoding.choices);
  place_grid(decisions.hidden, encoding.hidden_width());
  place_grid(decisions.component_masks, encoding.component_outputs());
  place(flags, traced_rows);
  place(decisions.target_masks.items, shape.target_mask_bytes);
  return size;
}

Parcel::Parcel(const Encoding& encoding, Shape shape, Bytes columns) : bytes(std::move(columns)) {
  expect(lay_out(encoding, shape, nullptr) == bytes.data.size(), "its columns have the wrong size");
  expect(reinterpret_cast<std::uintptr_t>(bytes.data.data()) % alignof(float) == 0, "its columns are not aligned");
  lay_out(encoding, shape, bytes.data.data());
}

Parcel::Parcel(const std::shared_ptr<const InPlace>& columns)
    : bytes{.owner = columns},
      decisions(columns->batch.view()),
      places(columns->places),
      log_probabilities(columns->log_probabilities),
      values(columns->values),
      rewards(columns->rewards),
      steps(columns->steps),
      importances(columns->importances),
      flags(columns->flags),
      links(columns->links) {}

std::size_t Parcel::block_size(const Encoding& encoding, Shape shape) {
  return Parcel().lay_out(encoding, shape, nullptr);
}

Parcel Parcel::packed(const Encoding& encoding) const {
  if (!bytes.data.empty()) return *this;
  const Shape own = shape();
  Parcel parcel(encoding, own, Bytes::allocate(block_size(encoding, own)));
  const auto at = []<class T>(std::span<const T> column, std::size_t index) {
    return const_cast<T*>(column.data()) + index;
  };
  const auto copy = [&](auto... columns) { (std::ranges::copy(this->*columns, at(parcel.*columns, 0)), ...); };
  copy(&Parcel::log_probabilities, &Parcel::values, &Parcel::rewards, &Parcel::steps, &Parcel::importances,
       &Parcel::flags, &Parcel::links);
  const BatchView& to = parcel.decisions;
  const auto copy_grid = [&](const auto& from, const auto& into) {
    for (std::size_t row = 0; into.width > 0 && row < size(); ++row)
      std::ranges::copy(from[place(row)], at(into[row], 0));
  };
  for (const auto grid : {&BatchView::dense, &BatchView::choice_masks, &BatchView::hidden, &BatchView::component_masks})
    copy_grid(decisions.*grid, to.*grid);
  for (const auto grid : {&BatchView::reals, &BatchView::states, &BatchView::components})
    copy_grid(decisions.*grid, to.*grid);
  const auto copy_ragged = [&](const auto& from, const auto& into) {
    for (std::uint32_t row = 0, end = 0; row < size(); ++row) {
      std::ranges::copy(from[place(row)], at(into.items, end));
      *at(into.ends, row) = end += from[place(row)].size();
    }
  };
  copy_ragged(decisions.sparse, to.sparse);
  copy_ragged(decisions.target_masks, to.target_masks);
  for (std::size_t row = 0; row < size(); ++row) *at(to.actions, row) = decisions.actions[place(row)];
  parcel.segments = segments;
  parcel.results = results;
  return parcel;
}

Parcel::Shape Parcel::shape() const {
  Shape shape{.rows = static_cast<std::uint32_t>(size())};
  for (std::size_t row = 0; row < size(); ++row) {
    shape.features += decisions.sparse[place(row)].size();
    shape.target_mask_bytes += decisions.target_masks[place(row)].size();
  }
  return shape;
}

void Parcel::check(const Ruleset& ruleset, const Encoding& encoding) const {
  decisions.check(encoding);
  // A vector's is a sum over any number of components, and may be a density's.
  expect(encoding.components.empty() ? all_within(log_probabilities, least_log_probability, 0)
                                     : all_within(log_probabilities, -largest, largest),
         "a log-probability is out of range");
  expect(all_within(values, -largest, largest) && all_within(rewards, -largest, largest) &&
             all_within(steps, encoding.traced ? 0 : 1, largest),
         "a value, reward or time is out of range");
  expect(all_within(importances, 0, most_importance), "an importance is out of range");
  std::size_t covered = 0;
  for (const Segment& segment : segments) {
    expect(segment.length > 0 && segment.version >= 0 && std::abs(segment.next_value) <= largest,
           "a segment is invalid");
    covered += segment.length;
  }
  expect(covered == size(), "its segments do not cover its rows");
  expect(results.stats.size() == ruleset.stat_names.size() && all_within(results.stats, -largest, largest) &&
             all_within(results.matches, 0, largest) && all_within(results.points, 0, largest) &&
             all_within(std::array{results.seats, results.dropped, results.host_restarts}, 0, largest) &&
             std::isfinite(results.returns),
         "its results are invalid");
}

}  // namespace palestra
