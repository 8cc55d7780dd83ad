// Attention over a set. Only the entities that are present get a row, so the cost follows their number.
#include <cmath>

#include "core/text.hpp"
#include "policies/network/native/field_pass.hpp"

namespace palestra::native {
namespace {

using Layer = Parameters::Layer;

class AttentionPass final : public FieldPass {
 public:
  AttentionPass(const Kernels& kernels, const Parameters& parameters, std::size_t index)
      : kernels_(kernels),
        field_(parameters.graph.encoder.fields[index]),
        options_(parameters.graph.encoder.attention.value_or(Graph::Attention())) {
    const auto layer = [&](const auto&... parts) {
      return &parameters.named(concat(parameters.graph.encoder.name_of(index), '.', parts...));
    };
    embedding_ = field_.source == Field::Source::sparse ? &layer("embedding")->weight : nullptr;
    input_ = layer("input");
    output_ = &layer("output")->weight;
    for (int block = 0; block < options_.blocks; ++block) {
      const auto own = [&](const char* part) { return layer("block.", block, '.', part); };
      branches_.push_back({own("attention.norm"), own("attention.inputs"), own("attention.residual"), true});
      branches_.push_back({own("mlp.norm"), own("mlp.first"), own("mlp.residual"), false});
    }
  }

  void forward(const BatchView& rows, const Matrix& reals, Matrix& sums) override {
    find_entities(rows);
    embed(rows, reals);
    for (const Branch& branch : branches_) add_branch(branch);
    const int width = options_.width;
    const float scale = 1 / std::sqrt(static_cast<float>(field_.cells()));
    pooled_.zeros(sums.rows(), 2 * width);
    for (int row = 0, entity = 0; row < sums.rows(); ++row) {
      float* pooled = pooled_.start(row);
      for (; entity < ends_[row]; ++entity) {
        const float* token = tokens_.start(entity);
        for (int i = 0; i < width; ++i) pooled[i] += scale * std::max(token[i], 0.0F);
        for (int i = 0; i < width; ++i) pooled[width + i] = std::max(token[i], pooled[width + i]);
      }
    }
    kernels_.add_product(pooled_, *output_, sums);
  }

  std::span<const float> token(int row, int cell) const override {
    const auto own = std::span(cells_).first(ends_[row]).subspan(row == 0 ? 0 : ends_[row - 1]);
    const auto found = std::ranges::lower_bound(own, cell);
    if (found == own.end() || *found != cell) return {};
    return tokens_[static_cast<int>(&*found - cells_.data())];
  }

 private:
  struct Branch {
    const Layer* norm;
    const Layer* first;
    const Layer* residual;
    bool attends;
  };

  /// Of a sparse entity. The last one may be short.
  std::span<const Feature> features_of(const BatchView& rows, int row, int cell) const {
    const std::span<const Feature> all = rows.sparse[row];
    const auto rest = all.subspan(std::min<std::size_t>(all.size(), field_.input(cell, 0)));
    return rest.first(std::min<std::size_t>(rest.size(), field_.depth));
  }

  bool is_present(const BatchView& rows, int row, int cell) const {
    const auto any = [&](const auto values) {
      return std::ranges::any_of(values.subspan(field_.input(cell, 0), field_.depth),
                                 [](float one) { return std::abs(one) > 0; });
    };
    if (embedding_ == nullptr)
      return field_.source == Field::Source::reals ? any(rows.reals[row]) : any(rows.dense[row]);
    return std::ranges::any_of(features_of(rows, row, cell), [](Feature feature) { return feature.weight > 0; });
  }

  void find_entities(const BatchView& rows) {
    cells_.clear();
    ends_.clear();
    for (int row = 0; row < std::ssize(rows); ++row) {
      for (int cell = 0; cell < field_.cells(); ++cell) {
        if (is_present(rows, row, cell)) cells_.push_back(cell);
      }
      ends_.push_back(static_cast<int>(cells_.size()));
    }
  }

  void embed(const BatchView& rows, const Matrix& reals) {
    inner_.zeros(static_cast<int>(cells_.size()), field_.depth);
    kernels_.repeat_row(input_->bias, inner_.rows(), tokens_);
    for (int entity = 0, row = 0; entity < inner_.rows(); ++entity) {
      while (entity >= ends_[row]) ++row;
      float* value = inner_.start(entity);
      if (embedding_ == nullptr) {
        for (int i = 0; i < field_.depth; ++i)
          value[i] = input_of(field_, field_.input(cells_[entity], 0) + i, rows, reals, row);
        continue;
      }
      for (const auto [index, weight] : features_of(rows, row, cells_[entity])) {
        *value++ = scaled(weight);
        if (weight > 0) add((*embedding_)[index], tokens_[entity]);
      }
    }
    kernels_.add_product(inner_, input_->weight, tokens_);
  }

  void add_branch(const Branch& branch) {
    normed_.resize(tokens_.rows(), tokens_.columns());
    std::copy(tokens_.start(0), tokens_.start(tokens_.rows()), normed_.start(0));
    kernels_.layer_norm(normed_, branch.norm->weight, branch.norm->bias, normalized_);
    linear(kernels_, *branch.first, normed_, inner_);
    branch.attends ? kernels_.attend(inner_, ends_, options_.heads, normed_) : kernels_.relu(inner_);
    for (int entity = 0; entity < tokens_.rows(); ++entity) add(branch.residual->bias[0], tokens_[entity]);
    kernels_.add_product(branch.attends ? normed_ : inner_, branch.residual->weight, tokens_);
  }

  const Kernels& kernels_;
  Field field_;
  Graph::Attention options_;
  const Matrix* embedding_;  ///< Null unless the field is sparse.
  const Layer* input_;
  const Matrix* output_;
  std::vector<Branch> branches_;
  std::vector<int> cells_;  ///< Each entity's place in its field.
  std::vector<int> ends_;   ///< Where each observation's entities stop.
  Matrix tokens_;
  Matrix normed_;
  Matrix inner_;
  Matrix pooled_;
  Normalized normalized_;
};

}  // namespace

std::unique_ptr<FieldPass> attention_pass(const Kernels& kernels, const Parameters& parameters, std::size_t field) {
  return std::make_unique<AttentionPass>(kernels, parameters, field);
}

}  // namespace palestra::native
