#include <cmath>

#include "engine/random.hpp"
#include "policies/network/native/amx_product.hpp"
#include "policies/network/native/bf16_product.hpp"
#include "policies/network/native/int16_product.hpp"
#include "policies/network/native/kernels.hpp"
#include "policies/network/native/peak_rates.hpp"
#include "tests/support/instruction_sets.hpp"

namespace palestra::native {
namespace {

/// Of small whole numbers, whose sums are exact in any order.
Matrix random_matrix(int rows, int columns, double density, Random& random) {
  Matrix matrix(rows, columns);
  for (int row = 0; row < rows; ++row) {
    for (float& entry : matrix[row]) entry = random.uniform() < density ? static_cast<float>(random.below(9) - 4) : 0;
  }
  return matrix;
}

struct Format {
  void (*pack)(Matrix& weight);
  decltype(Kernels::product) forward;
  decltype(Kernels::add_transposed_product) transposed;
  float tolerance = 0;
};

float finished(float sum, const Fused& fused, const Matrix& before, int row, int column) {
  if (fused.adds) sum += before[row][column];
  if (fused.bias != nullptr) sum += (*fused.bias)[0][column];
  return (fused.relu && sum < 0) || (fused.gate != nullptr && (*fused.gate)[row][column] <= 0) ? 0 : sum;
}

void check_product(const Format& format, bool transposed, Random& random) {
  const int rows = 1 + random.below(140);
  const int depth = 1 + random.below(140);
  const int columns = 1 + random.below(300);
  const Matrix left = random_matrix(transposed ? depth : rows, transposed ? rows : depth, random.uniform(), random);
  const Matrix right = random_matrix(depth, columns, 1, random);
  const Matrix before = random_matrix(rows, columns, 1, random);
  const Matrix gate = random_matrix(rows, columns, 1, random);
  Fused fused{.adds = transposed || random.chance(0.3), .relu = !transposed && random.chance(0.3)};
  if (!fused.adds && random.chance(0.5)) fused.bias = &before;
  if (!transposed && random.chance(0.3)) fused.gate = &gate;

  Matrix sums = before;
  Matrix weight = right;
  if (format.pack != nullptr) format.pack(weight);
  transposed ? format.transposed(left, right, sums) : format.forward(left, weight, fused, sums);
  const auto expected = [&](int row, int column) {
    float sum = 0;
    for (int k = 0; k < depth; ++k) sum += (transposed ? left[k][row] : left[row][k]) * right[k][column];
    return finished(sum, fused, before, row, column);
  };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column)
      ASSERT_NEAR(sums[row][column], expected(row, column), format.tolerance)
          << rows << " × " << depth << " × " << columns;
    for (int column = columns; column < sums.width(); ++column) ASSERT_EQ(sums.start(row)[column], 0);
  }
}

void check_products(const Format& format) {
  Random random(1);
  for (int trial = 0; trial < 45; ++trial) check_product(format, trial % 3 == 0, random);
}

TEST(Product, IsThePlainSumAtAnyShapeAndDensity) {
  test::with_each_instruction_set([] { check_products({nullptr, product, add_transposed_product}); });
}

TEST(Product, IsExactInBf16ForSmallWholeNumbers) {
  test::with_each_instruction_set([] { check_products({bf16::pack, bf16::product, bf16::add_transposed_product}); });
}

TEST(Product, IsCloseInInt16) {
  test::with_each_instruction_set(
      [] { check_products({int16::pack, int16::product, int16::add_transposed_product, 0.06F}); });
}

TEST(Product, IsExactByTheKernelsThatAmxUses) {
  if (!bf16::is_native()) GTEST_SKIP() << "this processor has no bf16";
  check_products({bf16::pack, amx::product, amx::add_transposed_product});
}

/// Equal entries give the largest sum that two vectors of their lengths can have.
TEST(Product, InInt16NeitherOverflowsNorHidesANumberThatIsNotFinite) {
  const auto square = [](int depth, float entry) {
    Matrix left(1, depth);
    Matrix weight(depth, 1);
    for (int k = 0; k < depth; ++k) left[0][k] = weight[k][0] = entry;
    int16::pack(weight);
    Matrix out;
    int16::product(left, weight, {.relu = true}, out);
    return out[0][0];
  };
  test::with_each_instruction_set([&] {
    for (const int depth : {1, 2, 127, 20'000}) {
      for (const float entry : {1e-10F, -1.0F, 1e15F})
        EXPECT_NEAR(square(depth, entry) / (static_cast<float>(depth) * entry * entry), 1, 0.005) << depth;
      EXPECT_EQ(square(depth, 0), 0);
      for (const float entry : {1e20F, INFINITY, NAN}) EXPECT_FALSE(std::isfinite(square(depth, entry))) << depth;
    }
  });
}

TEST(FirstLayer, SumsThousandsOfTermsInIntegersWithoutOverflow) {
  constexpr int dense = 3000;
  Batch rows(Encoding{.dense = dense, .choices = 1});
  const auto bytes = rows.dense.add_row();
  rows.sparse.end_row();
  Matrix table(dense, 1);
  for (int i = 0; i < dense; ++i) {
    bytes[i] = i % 2 == 0 ? full_scale : 0;
    table[i][0] = i % 2 == 0 ? 1 : -1;
  }
  test::with_each_instruction_set([&] {
    Matrix packed = table;
    narrow::pack_table(packed);
    Terms terms;
    Matrix out;
    narrow::first_layer(rows.view(), packed, Matrix(1, 1), true, terms, out);
    EXPECT_NEAR(out[0][0], dense, 0.01);
  });
}

TEST(FirstLayer, TakesAFeatureOfAnyWeightInANarrowFormat) {
  Matrix table(1, 32);
  std::ranges::fill(table[0], 1);
  const Matrix gradients = table;
  for (const std::uint16_t weight : {0, 255, 256, 1027, 40'000, 65'535}) {
    Batch rows(Encoding{.sparse = 1, .choices = 1});
    rows.sparse.add_row(std::vector<Feature>(3, {0, weight}));
    const float input = 3.0F * static_cast<float>(weight) / full_scale;
    test::with_each_instruction_set([&] {
      Matrix packed = table;
      narrow::pack_table(packed);
      Terms terms;
      Matrix out;
      narrow::first_layer(rows.view(), packed, Matrix(1, 32), false, terms, out);
      Matrix grad_table(1, 32);
      narrow::first_layer_backward(terms, gradients, grad_table);
      for (int column = 0; column < 32; ++column) {
        ASSERT_NEAR(out[0][column], input, 1e-3) << weight;
        ASSERT_NEAR(grad_table[0][column], input, 1e-3) << weight;
      }
    });
  }
}

TEST(PeakRates, CoverTheFormatThatIsChosen) {
  test::with_each_instruction_set([] { EXPECT_GT(peak_rates().at(simd_kernels(Precision::fastest).products), 0); });
}

}  // namespace
}  // namespace palestra::native
