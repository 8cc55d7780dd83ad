// Stands in for the parts of the server that need a process of its own. Here the only caller is the page itself.
#include "server/platform.hpp"

#include <cstdio>
#include <iomanip>
#include <random>

#include "core/log.hpp"
#include "server/access.hpp"
#include "server/metrics.hpp"
#include "server/web_files.hpp"

void palestra::log_line(const std::string& line) { std::fprintf(stderr, "%s\n", line.c_str()); }

namespace palestra::server {

/// A table's id is hexadecimal.
std::string percent_decoded(std::string text) { return text; }
std::string name_key(const std::string& name) { return lower_case(name); }

std::uint64_t unpredictable_number() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

std::string new_secret() {
  return concat(std::hex, std::setfill('0'), std::setw(16), unpredictable_number(), std::setw(16),
                unpredictable_number());
}

bool same_secret(std::string_view given, std::string_view kept) { return given == kept; }
void check_access(const Options& /*options*/, const Caller& /*caller*/, Access /*access*/) {}

const std::map<std::string_view, std::string_view>& web_files() {
  static const std::map<std::string_view, std::string_view> none;
  return none;
}

struct ServerMetrics::Series {};
ServerMetrics::ServerMetrics() = default;
ServerMetrics::~ServerMetrics() = default;
void ServerMetrics::count_call(const std::string& /*call*/, int /*status*/, std::chrono::duration<double> /*took*/) {}
void ServerMetrics::count_move(const std::string& /*game*/, const std::string& /*player*/) {}
void ServerMetrics::set_tables(std::size_t /*open*/) {}
std::string ServerMetrics::page() { return {}; }

}  // namespace palestra::server
