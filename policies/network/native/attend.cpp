#include "policies/network/native/attend.hpp"

#include <cmath>
#include <limits>

#define HWY_TARGET_INCLUDE "policies/network/native/attend.cpp"
#include <hwy/foreach_target.h>

#include "policies/network/native/vectors-inl.hpp"
// Only after the above has chosen the instruction set.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {
namespace {

/// One head's columns, in one set's rows.
struct Head {
  int first;
  int end;
  int column;
  int size;
};

/// Each lane is a query, from row `top` on, so that nothing is summed across a vector. `scratch` has a row for each of
/// the head's columns, and then one for each key.
void attend_from(const Matrix& inputs, const Head head, int top, Matrix& scratch, Matrix& outputs) {
  const int width = outputs.columns();
  const int queries = std::min<int>(lanes, head.end - top);
  const float scale = 1 / std::sqrt(static_cast<float>(head.size));
  for (int k = 0; k < head.size; ++k) {
    store(all(0), scratch.start(k));
    for (int lane = 0; lane < queries; ++lane)
      scratch.start(k)[lane] = scale * inputs.start(top + lane)[head.column + k];
  }
  const auto weights_of = [&](int row) { return scratch.start(head.size + row - head.first); };
  Vector highest = all(std::numeric_limits<float>::lowest());
  for (int row = head.first; row < head.end; ++row) {
    const float* key = inputs.start(row) + width + head.column;
    Vector score = all(0);
    for (int k = 0; k < head.size; ++k) score = hn::MulAdd(load(scratch.start(k)), all(key[k]), score);
    store(score, weights_of(row));
    highest = hn::Max(highest, score);
  }
  Vector sum = all(0);
  for (int row = head.first; row < head.end; ++row) {
    store(hn::Exp(floats, load(weights_of(row)) - highest), weights_of(row));
    sum += load(weights_of(row));
  }
  const Vector share = all(1) / sum;
  for (int k = 0; k < head.size; ++k) {
    const int column = 2 * width + head.column + k;
    Vector mixed = all(0);
    for (int row = head.first; row < head.end; ++row)
      mixed = hn::MulAdd(load(weights_of(row)), all(inputs.start(row)[column]), mixed);
    store(mixed * share, scratch.start(k));
  }
  for (int lane = 0; lane < queries; ++lane) {
    for (int k = 0; k < head.size; ++k) outputs.start(top + lane)[head.column + k] = scratch.start(k)[lane];
  }
}

void attend(const Matrix& inputs, std::span<const int> ends, int heads, Matrix& outputs) {
  thread_local Matrix scratch;
  const int size = outputs.columns() / heads;
  for (int first = 0; const int end : ends) {
    scratch.resize(size + end - first, lanes);
    for (int column = 0; column < outputs.columns(); column += size) {
      for (int top = first; top < end; top += lanes)
        attend_from(inputs, {first, end, column, size}, top, scratch, outputs);
    }
    first = end;
  }
}

}  // namespace
}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::native {

HWY_EXPORT(attend);

void attend(const Matrix& inputs, std::span<const int> ends, int heads, Matrix& outputs) {
  outputs.zeros(inputs.rows(), inputs.columns() / 3);
  HWY_DYNAMIC_DISPATCH(attend)(inputs, ends, heads, outputs);
}

}  // namespace palestra::native
#endif
