#include "policies/network/native/attend.hpp"

#include <cmath>
#include <limits>

#include "policies/network/native/layers.hpp"

#define HWY_TARGET_INCLUDE "policies/network/native/attend.cpp"
#include <hwy/foreach_target.h>

#include "policies/network/native/vectors-inl.hpp"
// Only after the above has chosen the instruction set.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {
namespace {

/// One head's columns, for some queries of one set. Each lane is a query, so that nothing is summed across a vector.
class Queries {
 public:
  /// The set's rows are from `first` to `end`, and the queries' from `top`.
  Queries(const Matrix& inputs, std::pair<int, int> set, int top, std::pair<int, int> columns, Matrix& scratch)
      : inputs_(inputs),
        first_(set.first),
        end_(set.second),
        top_(top),
        count_(std::min<int>(lanes, end_ - top)),
        column_(columns.first),
        size_(columns.second - column_),
        width_(inputs.columns() / 3),
        scale_(1 / std::sqrt(static_cast<float>(size_))) {
    scratch.resize(size_ + 2 * (end_ - first_), lanes);
    by_column_ = {scratch.start(0), scratch.stride()};
    weights_ = {scratch.start(size_), scratch.stride()};
    grad_scores_ = {scratch.start(size_ + end_ - first_), scratch.stride()};
    weigh();
  }

  void forward(Matrix& outputs) const { mix(weights_, values, outputs); }

  void backward(const Matrix& grad_outputs, Matrix& grad_inputs) const {
    score(grad_outputs, values, grad_scores_);
    Vector mean = all(0);
    for (int key = 0; key < end_ - first_; ++key) mean = hn::MulAdd(load(weights_[key]), load(grad_scores_[key]), mean);
    for (int key = 0; key < end_ - first_; ++key)
      store(load(weights_[key]) * (load(grad_scores_[key]) - mean) * all(scale_), grad_scores_[key]);
    mix(grad_scores_, keys, grad_inputs);
    spread(grad_scores_, inputs_, keys, grad_inputs);
    spread(weights_, grad_outputs, values, grad_inputs);
  }

 private:
  // Thirds of the inputs' columns. The queries are the first.
  static constexpr int keys = 1;
  static constexpr int values = 2;

  std::ptrdiff_t column_of(int third) const { return std::ptrdiff_t{third} * width_ + column_; }

  /// The dot products of the queries' rows of `asked` with each row of that third.
  void score(const Matrix& asked, int third, Strided<float> scores) const {
    for (int k = 0; k < size_; ++k) store(all(0), by_column_[k]);
    transpose({asked.start(top_) + column_, asked.stride()}, count_, size_, by_column_);
    for (int row = first_; row < end_; ++row) {
      const float* own = inputs_.start(row) + column_of(third);
      Vector sum = all(0);
      for (int k = 0; k < size_; ++k) sum = hn::MulAdd(load(by_column_[k]), all(own[k]), sum);
      store(sum, scores[row - first_]);
    }
  }

  void weigh() const {
    score(inputs_, keys, weights_);
    Vector highest = all(std::numeric_limits<float>::lowest());
    for (int key = 0; key < end_ - first_; ++key) highest = hn::Max(highest, load(weights_[key]));
    Vector sum = all(0);
    for (int key = 0; key < end_ - first_; ++key) {
      store(hn::Exp(floats, (load(weights_[key]) - highest) * all(scale_)), weights_[key]);
      sum += load(weights_[key]);
    }
    const Vector share = all(1) / sum;
    for (int key = 0; key < end_ - first_; ++key) store(load(weights_[key]) * share, weights_[key]);
  }

  /// Gives each query's row of `to` a weighted sum of that third's rows.
  void mix(Strided<float> weights, int third, Matrix& to) const {
    for (int k = 0; k < size_; k += lanes) {
      for (int query = 0; query < count_; ++query) {
        Vector sum = all(0);
        for (int row = first_; row < end_; ++row) {
          const Vector own = hn::LoadU(floats, inputs_.start(row) + column_of(third) + k);
          sum = hn::MulAdd(all(weights[row - first_][query]), own, sum);
        }
        hn::StoreN(sum, floats, to.start(top_ + query) + column_ + k, size_ - k);
      }
    }
  }

  /// The reverse: adds to each row of that third a weighted sum of the queries' rows of `from`.
  void spread(Strided<float> weights, const Matrix& from, int third, Matrix& to) const {
    for (int k = 0; k < size_; k += lanes) {
      for (int row = first_; row < end_; ++row) {
        float* own = to.start(row) + column_of(third) + k;
        Vector sum = hn::LoadU(floats, own);
        for (int query = 0; query < count_; ++query) {
          const Vector asked = hn::LoadU(floats, from.start(top_ + query) + column_ + k);
          sum = hn::MulAdd(all(weights[row - first_][query]), asked, sum);
        }
        hn::StoreN(sum, floats, own, size_ - k);
      }
    }
  }

  const Matrix& inputs_;
  int first_;
  int end_;
  int top_;
  int count_;
  int column_;
  int size_;
  int width_;
  float scale_;
  Strided<float> by_column_{};  ///< A vector for each of the head's columns.
  Strided<float> weights_{};    ///< A vector for each key, as is the next.
  Strided<float> grad_scores_{};
};

void for_all_queries(const Matrix& inputs, std::span<const int> ends, int heads, const auto& work) {
  thread_local Matrix scratch;
  const int size = inputs.columns() / 3 / heads;
  for (int first = 0; const int end : ends) {
    for (int column = 0; column < heads * size; column += size) {
      for (int top = first; top < end; top += lanes)
        work(Queries(inputs, {first, end}, top, {column, column + size}, scratch));
    }
    first = end;
  }
}

void attend(const Matrix& inputs, std::span<const int> ends, int heads, Matrix& outputs) {
  for_all_queries(inputs, ends, heads, [&](const Queries& queries) HWY_ATTR { queries.forward(outputs); });
}

void attend_backward(const Matrix& inputs, std::span<const int> ends, int heads, const Matrix& grad_outputs,
                     Matrix& grad_inputs) {
  for_all_queries(inputs, ends, heads,
                  [&](const Queries& queries) HWY_ATTR { queries.backward(grad_outputs, grad_inputs); });
}

}  // namespace
}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::native {

HWY_EXPORT(attend);
HWY_EXPORT(attend_backward);

void attend(const Matrix& inputs, std::span<const int> ends, int heads, Matrix& outputs) {
  outputs.zeros(inputs.rows(), inputs.columns() / 3);
  HWY_DYNAMIC_DISPATCH(attend)(inputs, ends, heads, outputs);
}

void attend_backward(const Matrix& inputs, std::span<const int> ends, int heads, const Matrix& grad_outputs,
                     Matrix& grad_inputs) {
  grad_inputs.zeros(inputs.rows(), inputs.columns());
  HWY_DYNAMIC_DISPATCH(attend_backward)(inputs, ends, heads, grad_outputs, grad_inputs);
}

}  // namespace palestra::native
#endif
