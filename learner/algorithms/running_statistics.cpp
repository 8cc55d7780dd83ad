#include "learner/algorithms/running_statistics.hpp"

#include <cmath>

namespace palestra {
namespace {

/// Returns change as the policy does, so their size follows about the last fifty batches.
constexpr double least_weight_of_returns = 0.02;
constexpr double least_value_scale = 1e-4;

/// Of one input, over a batch. Its values are taken about the mean so far, which keeps the squares exact.
enum Sum : std::uint8_t { count, total, squares, others_than_flags, sums_per_input };

void merge(const Normalization<float>& statistics, std::size_t input, const double* sums) {
  if (sums[count] == 0) return;
  const double before = statistics.counts[input];
  const double after = before + sums[count];
  const double shift = sums[total] / after;
  const double mean_square = (before * std::pow(statistics.deviations[input], 2) + sums[squares]) / after;
  statistics.means[input] += static_cast<float>(shift);
  statistics.deviations[input] = static_cast<float>(std::sqrt(std::max(0.0, mean_square - shift * shift)));
  statistics.counts[input] = static_cast<float>(after);
  if (sums[others_than_flags] > 0) statistics.active[input] = 1;
}

/// An entity that is absent counts for nothing.
void mark_absent(const Field& field, std::span<float> reals) {
  for (int cell = 0; field.kind == Field::Kind::entities && cell < field.cells(); ++cell) {
    const std::span<float> entity = reals.subspan(field.input(cell, 0), field.depth);
    if (std::ranges::count(entity, 0) == field.depth) std::ranges::fill(entity, Encoding::absent);
  }
}

/// All of a field's cells or entities meet the same weights, and so must be normalised alike.
void pool(const Field& field, std::span<double> sums) {
  for (int channel = 0; channel < field.channels(); ++channel) {
    const auto of = [&](int cell) {
      return sums.subspan(std::size_t{sums_per_input} * field.input(cell, channel), sums_per_input);
    };
    for (int cell = 1; cell < field.cells(); ++cell)
      std::ranges::transform(of(0), of(cell), of(0).begin(), std::plus());
    for (int cell = 1; cell < field.cells(); ++cell) std::ranges::copy(of(0), of(cell).begin());
  }
}

}  // namespace

RunningStatistics::RunningStatistics(const Graph& graph, std::span<const float> weights)
    : reals_(graph.encoder.reals), scaled_value_(graph.heads.scaled_value) {
  const auto own = weights.first(Normalization(weights, reals_, scaled_value_).size());
  values_.assign(own.begin(), own.end());
  std::ranges::copy_if(graph.encoder.fields, std::back_inserter(fields_),
                       [](const Field& field) { return field.source == Field::Source::reals; });
}

void RunningStatistics::add(const TrainBatch& batch, std::int64_t updates) {
  if (values_.empty()) return;
  const Normalization<float> statistics(values_, reals_, scaled_value_);
  std::vector<double> sums(reals_ * sums_per_input + 1);
  std::vector<float> reals(reals_);
  for (const auto& [parcel, row, advantage] : batch.samples) {
    std::ranges::copy(parcel->decisions.reals[parcel->place(row)], reals.begin());
    for (const Field& field : fields_) mark_absent(field, reals);
    double* own = sums.data();
    for (const float* mean = statistics.means.data(); const float real : reals) {
      if (const double offset = double{real} - *mean++; !std::isnan(offset)) {
        own[count] += 1;
        own[total] += offset;
        own[squares] += offset * offset;
        own[others_than_flags] += real != 0 && real != 1 ? 1 : 0;
      }
      own += sums_per_input;
    }
    sums.back() += std::pow(parcel->values[row] + advantage, 2);
  }
  batch.ranks->sum(sums);
  for (const Field& field : fields_) pool(field, sums);
  for (std::size_t input = 0; input < reals_; ++input) merge(statistics, input, &sums[input * sums_per_input]);
  for (float& scale : statistics.value_scale) {
    const double mean_square = sums.back() / static_cast<double>(std::ssize(batch.samples) + batch.elsewhere);
    const double weight = std::max(least_weight_of_returns, 1 / static_cast<double>(updates + 1));
    scale = static_cast<float>(
        std::max(least_value_scale, std::sqrt(std::lerp(double{scale} * scale, mean_square, weight))));
  }
}

}  // namespace palestra
