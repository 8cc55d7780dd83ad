#include "learner/data/traces.hpp"

#include <cmath>

#include "learner/data/prefetch.hpp"

namespace palestra {

Traces::Traces(const Encoding& encoding) : decisions(encoding), standing_(encoding.standing) {
  states.dense.width = encoding.dense + encoding.hidden_width();
  states.reals.width = encoding.reals;
}

void Traces::add(const Parcel& parcel, std::uint32_t row, bool is_trained) {
  const std::size_t place = parcel.place(row);
  decisions.add_row(parcel.decisions, place);
  predecessors.add(parcel, row);
  states.dense.add_row(parcel.decisions.dense[place]);
  states.dense.add_row(parcel.decisions.hidden[place]);
  if (states.reals.width > 0) states.reals.add_row(parcel.decisions.reals[place]);
  states.sparse.add_row(parcel.decisions.sparse[place]);
  log_probabilities.push_back(parcel.log_probabilities[row]);
  trained.push_back(is_trained ? 1 : 0);
  importances.push_back(is_trained ? parcel.importances[row] : 0);
  rewards.push_back(parcel.rewards[row]);
  discounts.push_back(0);
  lambdas.push_back(1);
  deal_rows.push_back((parcel.flags[row] & TraceFlags::opens_deal) != 0 ? 1 : 0);
}

void Traces::gather(std::span<const Sample> samples, double gamma, double lambda) {
  decisions.clear();
  states.clear();
  predecessors.clear();
  for (auto* column : {&log_probabilities, &trained, &importances, &rewards, &discounts, &lambdas}) column->clear();
  deal_rows.clear();
  for_each_prefetched(samples, [&](std::size_t index) {
    const Parcel& parcel = *samples[index].parcel;
    const std::uint32_t row = samples[index].row;
    const std::size_t next = index + 1;
    const bool follows =
        next < samples.size() && next % tile != 0 && samples[next].parcel == &parcel && samples[next].row == row + 1;
    add(parcel, row, true);
    if ((parcel.flags[row] & TraceFlags::ends_match) != 0 || row + 1 == parcel.size()) return;
    const double discount = parcel.steps[row] == 1 ? gamma : std::pow(gamma, parcel.steps[row]);
    const bool same_team = ((parcel.flags[row] ^ parcel.flags[row + 1]) & TraceFlags::second_team) == 0;
    discounts.back() = static_cast<float>(same_team ? discount : -discount);
    if (parcel.steps[row] > 0) lambdas.back() = static_cast<float>(lambda);
    if (!follows) add(parcel, row + 1, false);
  });

  for (int row = 0; row < size(); ++row) {
    if (deal_rows[row] == 0) continue;
    deal_rows[row] = std::ssize(states);
    std::ranges::copy(decisions.hidden[row].last(standing_), states.dense.add_row().last(standing_).begin());
    states.sparse.end_row();
  }
}

}  // namespace palestra
