#include "engine/host/options.hpp"

#include <cstdlib>

#include "core/error.hpp"
#include "core/parse.hpp"

namespace palestra::host {
namespace {

std::optional<std::string> variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets one
  if (value == nullptr) return std::nullopt;
  if (trim(value).empty()) throw UsageError(concat(name, " is empty"));
  return std::string(trim(value));
}

std::optional<int> count_in(const char* name, int most) {
  const auto text = variable(name);
  if (!text) return std::nullopt;
  const auto count = parse_count(*text);
  if (!count || *count < 1 || *count > most) {
    throw UsageError(concat(name, " must be a whole number from 1 to ", most, ", not ", quote(*text)));
  }
  return static_cast<int>(*count);
}

}  // namespace

Options Options::read() {
  Options options{.hosts = count_in("PALESTRA_HOSTS", 1024)};
  if (const auto python = variable("PALESTRA_PYTHON")) options.python = parse_path(*python).string();
  if (const auto megabytes = count_in("PALESTRA_HOST_MEMORY", 100'000'000)) options.megabytes = *megabytes;
  options.setup = variable("PALESTRA_PYTHON_SETUP").value_or("");
  if (const auto text = variable("PALESTRA_HOST_TIMEOUT")) {
    options.timeout = parse_time(*text).value_or(Seconds(0));
    if (options.timeout <= Seconds(0)) {
      throw UsageError(concat("PALESTRA_HOST_TIMEOUT must be ", time_examples, ", and above 0, not ", quote(*text)));
    }
  }
  return options;
}

}  // namespace palestra::host
