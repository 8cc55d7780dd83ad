#include "learner/league/meta_game.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <queue>
#include <set>

namespace palestra {
namespace {

constexpr double tolerance = 1e-10;

/// The simplex method, with Bland's rule, for the largest sum of x ≥ 0 with A x ≤ 1. A is square and positive.
class Simplex {
 public:
  explicit Simplex(const PairTable<double>& a) : size_(a.size()), basis_(size_) {
    std::iota(basis_.begin(), basis_.end(), size_);
    rows_.assign(size_ + 1, std::vector<double>(2 * size_ + 1));
    for (std::size_t row = 0; row < size_; ++row) {
      std::ranges::copy(a[row], rows_[row].begin());
      rows_[row][size_ + row] = rows_[row].back() = 1;
      rows_.back()[row] = -1;
    }
  }

  std::vector<double> solve() {
    for (std::size_t column = 0; column < 2 * size_;) {
      if (rows_.back()[column] < -tolerance) {
        pivot(leaving(column), column);
        column = 0;
      } else {
        ++column;
      }
    }
    std::vector<double> x(size_);
    for (std::size_t row = 0; row < size_; ++row) {
      if (basis_[row] < size_) x[basis_[row]] = std::max(0.0, rows_[row].back());
    }
    return x;
  }

 private:
  std::size_t leaving(std::size_t column) const {
    std::optional<std::size_t> best;
    const auto ratio = [&](std::size_t row) { return rows_[row].back() / rows_[row][column]; };
    for (std::size_t row = 0; row < size_; ++row) {
      if (rows_[row][column] <= tolerance) continue;
      const double gain = best ? ratio(*best) - ratio(row) : 1;
      if (gain > tolerance || (gain > -tolerance && basis_[row] < basis_[best.value()])) best = row;
    }
    return best.value();
  }

  void pivot(std::size_t row, std::size_t column) {
    for (const double scale = rows_[row][column]; double& value : rows_[row]) value /= scale;
    for (std::size_t other = 0; other <= size_; ++other) {
      const double factor = other == row ? 0 : rows_[other][column];
      for (std::size_t i = 0; i <= 2 * size_; ++i) rows_[other][i] -= factor * rows_[row][i];
    }
    basis_[row] = column;
  }

  std::size_t size_;
  std::vector<std::size_t> basis_;
  PairTable<double> rows_;  ///< The constraints and then the objective; the variables, the slacks and then the bound.
};

/// For each player, the one before it on a shortest chain of wins from `first`.
std::vector<std::optional<std::size_t>> chains_from(std::size_t first, const PairTable<bool>& beats) {
  std::vector<std::optional<std::size_t>> before(beats.size());
  for (std::queue<std::size_t> open({first}); !open.empty(); open.pop()) {
    for (std::size_t next = 0; next < beats.size(); ++next) {
      if (!beats[open.front()][next] || before[next] || next == first) continue;
      before[next] = open.front();
      open.push(next);
    }
  }
  return before;
}

}  // namespace

/// The usual linear program: the column's mixture holds every row to the game's value, which is a half.
std::vector<double> nash_mixture(const PairTable<double>& win_rates) {
  PairTable<double> positive = win_rates;
  for (auto& row : positive) {
    for (double& rate : row) rate += 1;
  }
  std::vector<double> mixture = Simplex(positive).solve();
  for (const double total = std::reduce(mixture.begin(), mixture.end()); double& share : mixture) share /= total;
  return mixture;
}

std::vector<std::vector<std::size_t>> cycles_in(const PairTable<bool>& beats) {
  std::set<std::vector<std::size_t>> found;
  for (std::size_t first = 0; first < beats.size(); ++first) {
    const auto before = chains_from(first, beats);
    for (std::size_t last = 0; last < beats.size(); ++last) {
      if (!beats[last][first] || !before[last]) continue;
      std::vector<std::size_t> ring;
      for (std::optional player = last; player; player = before[*player]) ring.insert(ring.begin(), *player);
      std::ranges::rotate(ring, std::ranges::min_element(ring));
      found.insert(ring);
    }
  }
  std::vector<std::vector<std::size_t>> cycles(found.begin(), found.end());
  std::ranges::stable_sort(cycles, {}, std::ranges::size);
  return cycles;
}

}  // namespace palestra
