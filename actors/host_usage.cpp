#include "actors/host_usage.hpp"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <sys/times.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

namespace palestra {
namespace {

bool has_children() {
  siginfo_t ended{};
  return waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/// The fields of /proc/PID/stat, numbered as in proc(5), or fewer if the process has gone.
std::vector<double> stat_of(const std::filesystem::path& process) {
  constexpr int first_number = 4;
  std::string line;
  std::getline(std::ifstream(process / "stat"), line);
  std::istringstream fields(line.substr(line.rfind(')') + 1));  // the name may hold anything
  std::vector<double> numbers(first_number);
  char state = 0;
  fields >> state;
  numbers.insert(numbers.end(), std::istream_iterator<double>(fields), {});
  return numbers;
}

}  // namespace

HostUsage HostUsage::measure() {
  constexpr std::size_t parent = 4;
  constexpr std::size_t user_ticks = 14;
  constexpr std::size_t system_ticks = 15;
  constexpr std::size_t resident_pages = 24;
  const auto ticks_a_second = static_cast<double>(sysconf(_SC_CLK_TCK));
  tms ended{};
  times(&ended);
  HostUsage usage{.cpu_seconds = static_cast<double>(ended.tms_cutime + ended.tms_cstime) / ticks_a_second};
  if (!has_children()) return usage;

  std::error_code error;
  for (std::filesystem::directory_iterator next("/proc", error); next != end(next); next.increment(error)) {
    if (std::isdigit(next->path().filename().c_str()[0]) == 0) continue;
    const std::vector<double> stat = stat_of(next->path());
    if (stat.size() <= resident_pages || stat[parent] != getpid()) continue;
    ++usage.processes;
    usage.cpu_seconds += (stat[user_ticks] + stat[system_ticks]) / ticks_a_second;
    usage.resident_bytes += stat[resident_pages] * static_cast<double>(sysconf(_SC_PAGESIZE));
  }
  return usage;
}

}  // namespace palestra
