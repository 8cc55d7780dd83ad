#include "policies/network/native/attention_pass.hpp"

#include <cmath>

#include "core/text.hpp"

namespace palestra::native {

AttentionPass::AttentionPass(const Parameters& parameters, std::size_t index)
    : parameters_(parameters),
      field_(parameters.graph.encoder.fields[index]),
      options_(parameters.graph.encoder.attention.value_or(Graph::Attention())) {
  const auto layer = [&](const auto&... parts) {
    return &parameters.named(concat(parameters.graph.encoder.name_of(index), '.', parts...));
  };
  embedding_ = field_.source == Field::Source::sparse ? layer("embedding") : nullptr;
  input_ = layer("input");
  output_ = layer("output");
  for (int block = 0; block < options_.blocks; ++block) {
    const auto own = [&](const char* part) { return layer("block.", block, '.', part); };
    branches_.push_back({own("attention.norm"), own("attention.inputs"), own("attention.residual"), true});
    branches_.push_back({own("mlp.norm"), own("mlp.first"), own("mlp.residual"), false});
  }
}

float AttentionPass::sum_scale() const { return 1 / std::sqrt(static_cast<float>(field_.cells())); }

void AttentionPass::forward(const BatchView& rows, const Matrix& reals, Matrix& sums) {
  find_entities(rows);
  embed(rows, reals);
  for (Branch& branch : branches_) add_branch(branch);
  const int width = options_.width;
  const float scale = sum_scale();
  pooled_.zeros(sums.rows(), 2 * width);
  for (int row = 0, entity = 0; row < sums.rows(); ++row) {
    float* pooled = pooled_.start(row);
    for (; entity < ends_[row]; ++entity) {
      const float* token = tokens.start(entity);
      for (int i = 0; i < width; ++i) pooled[i] += scale * std::max(token[i], 0.0F);
      for (int i = 0; i < width; ++i) pooled[width + i] = std::max(token[i], pooled[width + i]);
    }
  }
  parameters_.add_product(pooled_, *output_, sums);
}

std::pair<int, int> AttentionPass::place_of(int row, int cell) const {
  const auto own = std::span(cells_).first(ends_[row]).subspan(row == 0 ? 0 : ends_[row - 1]);
  const auto found = std::ranges::lower_bound(own, cell);
  return {found == own.end() || *found != cell ? -1 : static_cast<int>(&*found - cells_.data()), 0};
}

/// Of a sparse entity. The last one may be short.
std::span<const Feature> AttentionPass::features_of(const BatchView& rows, int row, int cell) const {
  const std::span<const Feature> all = rows.sparse[row];
  const auto rest = all.subspan(std::min<std::size_t>(all.size(), field_.input(cell, 0)));
  return rest.first(std::min<std::size_t>(rest.size(), field_.depth));
}

bool AttentionPass::is_present(const BatchView& rows, int row, int cell) const {
  const auto any = [&](const auto values) {
    return std::ranges::any_of(values.subspan(field_.input(cell, 0), field_.depth),
                               [](float one) { return std::abs(one) > 0; });
  };
  if (embedding_ == nullptr) return field_.source == Field::Source::reals ? any(rows.reals[row]) : any(rows.dense[row]);
  return std::ranges::any_of(features_of(rows, row, cell), [](Feature feature) { return feature.weight > 0; });
}

void AttentionPass::find_entities(const BatchView& rows) {
  cells_.clear();
  ends_.clear();
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int cell = 0; cell < field_.cells(); ++cell) {
      if (is_present(rows, row, cell)) cells_.push_back(cell);
    }
    ends_.push_back(static_cast<int>(cells_.size()));
  }
}

void AttentionPass::embed(const BatchView& rows, const Matrix& reals) {
  values_.zeros(static_cast<int>(cells_.size()), field_.depth);
  embedded_.clear();
  for (int entity = 0, row = 0; entity < values_.rows(); ++entity) {
    while (entity >= ends_[row]) ++row;
    float* value = values_.start(entity);
    if (embedding_ == nullptr) {
      for (int i = 0; i < field_.depth; ++i)
        value[i] = input_of(field_, field_.input(cells_[entity], 0) + i, rows, reals, row);
      continue;
    }
    for (const auto [index, weight] : features_of(rows, row, cells_[entity])) {
      *value++ = scaled(weight);
      if (weight > 0) embedded_.emplace_back(entity, index);
    }
  }
  parameters_.linear(*input_, values_, tokens);
  for (const auto& [entity, index] : embedded_) add(embedding_->weight[index], tokens[entity]);
}

void AttentionPass::add_branch(Branch& branch) {
  const Kernels& kernels = parameters_.kernels;
  const bool is_kept = parameters_.use == Parameters::Use::both_ways;
  Branch& own = is_kept ? branch : branches_.front();
  if (is_kept) {
    own.before.resize(tokens.rows(), tokens.columns());
    std::copy(tokens.start(0), tokens.start(tokens.rows()), own.before.start(0));
  }
  kernels.layer_norm(tokens, branch.norm->weight, branch.norm->bias, false, own.moments, own.normed);
  parameters_.linear(*branch.first, own.normed, own.inner, !branch.attends);
  if (branch.attends) kernels.attend(own.inner, ends_, options_.heads, own.mixed);
  for (int entity = 0; entity < tokens.rows(); ++entity) add(branch.residual->bias[0], tokens[entity]);
  parameters_.add_product(branch.attends ? own.mixed : own.inner, *branch.residual, tokens);
}

}  // namespace palestra::native
