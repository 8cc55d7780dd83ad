#include "cli/record_reports.hpp"

#include <iostream>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "engine/json.hpp"

namespace palestra::cli {
namespace {

constexpr std::size_t most_bytes_held = 1 << 20;

}  // namespace

void RecordReports::report(const std::string& text) {
  any_suited_ = true;
  first_refusal_.reset();
  std::cout << std::exchange(held_, {}) << text;
}

void RecordReports::report_bad(std::int64_t line, const std::exception& error) {
  status_ = 1;
  const std::string message = concat("line ", line, ": ", error.what());
  held_ += (json_ ? to_line({{"error", message}}) : "error: " + message) + '\n';
  if (!first_refusal_ || held_.size() > most_bytes_held) std::cout << std::exchange(held_, {});
}

void RecordReports::report_unsuited(std::int64_t line, const UsageError& error) {
  if (!any_suited_ && !first_refusal_) first_refusal_ = error.what();
  report_bad(line, error);
}

int RecordReports::finish() const {
  if (first_refusal_) throw UsageError(*first_refusal_);
  return status_;
}

}  // namespace palestra::cli
