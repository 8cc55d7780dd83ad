#include "learner/run/snapshots.hpp"

#include "core/files.hpp"

namespace palestra {
namespace {

constexpr std::array coarse_marks = {10, 20, 50};
constexpr std::array fine_marks = {10, 12, 15, 17, 20, 25, 30, 35, 40, 45, 50, 60, 70, 75, 80, 90};
constexpr double fine_from = 0.05;

}  // namespace

bool Snapshots::is_due(std::int64_t before, std::int64_t after, double progress) {
  const auto marks = progress < fine_from ? std::span<const int>(coarse_marks) : fine_marks;
  for (std::int64_t scale = 1; scale <= after / 10; scale *= 10) {
    if (std::ranges::any_of(marks, [&](int mark) { return before / scale < mark && mark <= after / scale; }))
      return true;
  }
  return false;
}

void Snapshots::add(Policy policy) try {
  unwritten_.push_back(std::move(policy));
  flush();
} catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the next checkpoint tries again, and reports it
}

void Snapshots::flush() {
  for (; !unwritten_.empty(); unwritten_.pop_back()) {
    const auto file = numbered_file(run_.snapshots(), unwritten_.back().decisions);
    create_directories(run_.snapshots());
    if (!exists(file)) write_file(file, unwritten_.back().to_bytes());
  }
}

}  // namespace palestra
