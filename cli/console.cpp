#include "cli/console.hpp"

#include <iostream>
#include <sys/ioctl.h>
#include <unistd.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace palestra::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view erase_line = "\r\x1b[K";

std::string short_time(Seconds time) {
  const auto seconds = static_cast<std::int64_t>(time.count());
  if (seconds >= 3600) return fmt::format("{}h{:02}m", seconds / 3600, seconds / 60 % 60);
  return fmt::format("{}m{:02}s", seconds / 60, seconds % 60);
}

std::string figures(const Status& status, const std::string& recent_return) {
  const Report& report = status.report;
  std::string text = fmt::format("{:3.0f}%  {}  {}/s  {} left", 100 * report.invocation,
                                 short_count(static_cast<double>(report.decisions)), short_count(report.rate),
                                 short_time(report.elapsed * (1 - report.invocation) / report.invocation));
  for (const auto& [opponent, result] : status.evaluation.results) {
    text += fmt::format("  {:.0f}% v {}", 100 * result.win_rate, opponent);
  }
  return text + recent_return;
}

/// Cut to the terminal's width: a line that wraps cannot be redrawn.
std::string progress_bar(const Status& status, const std::string& recent_return) {
  constexpr int cells = 20;
  const auto filled = static_cast<std::size_t>(cells * status.report.invocation);
  winsize size{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  const std::size_t columns = size.ws_col > 0 ? size.ws_col : 80;
  return fmt::format("[{:<{}}] {}", std::string(filled, '='), cells, figures(status, recent_return))
      .substr(0, columns - 1);
}

}  // namespace

Console::Console(bool shows_returns)
    : terminal_(isatty(STDERR_FILENO) != 0), shows_returns_(shows_returns), redirect_([this](const std::string& line) {
        const std::scoped_lock lock(mutex_);
        std::cerr << fmt::format("{}{}\n{}", bar_.empty() ? "" : erase_line, line, bar_);
      }) {}

Console::~Console() {
  if (!bar_.empty()) std::cerr << '\n';
}

void Console::show(const Status& status) {
  const std::scoped_lock lock(mutex_);
  const Report& report = status.report;
  const auto now = Clock::now();
  const bool fills_the_bar = terminal_ && report.invocation == 1;
  if (report.invocation == 0 || (now < next_showing_ && !fills_the_bar)) return;
  next_showing_ = now + (terminal_ ? 200ms : 10s);
  if (const Results& all = report.queue.results; shows_returns_ && now >= next_count_ && all.seats > counted_.seats) {
    recent_return_ = fmt::format("  return {:.4g}", (all.returns - counted_.returns) / (all.seats - counted_.seats));
    counted_ = all;
    next_count_ = now + 1s;
  }
  if (terminal_) {
    bar_ = progress_bar(status, recent_return_);
    std::cerr << fmt::format("{}{}", erase_line, bar_);
  } else {
    std::cerr << fmt::format("{}  entropy {:.2f}  lag {:.1f}\n", figures(status, recent_return_), report.terms.entropy,
                             report.lag);
  }
}

TrainSummary train_on_console(const TrainConfig& config, const Catalogue& catalogue, Launch launch) {
  Console console(config.play.ruleset->is_judged_by_returns());
  launch.on_status = [&](const Status& status) { console.show(status); };
  return train(config, catalogue, launch);
}

std::string short_count(double count) {
  if (count >= 1e9) return fmt::format("{:.2f}G", count / 1e9);
  if (count >= 1e6) return fmt::format("{:.1f}M", count / 1e6);
  return count >= 1e4 ? fmt::format("{:.0f}k", count / 1e3) : fmt::format("{:.0f}", count);
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string with_interval(const MatchResult& result) {
  return fmt::format("{} (95% interval {} to {})", percent(result.win_rate), percent(result.ci95[0]),
                     percent(result.ci95[1]));
}

std::string in_words(const Returns& returns) {
  const bool several = returns.means.size() > 1;
  std::string text =
      fmt::format("a mean return of {:.5g} (95% interval {:.5g} to {:.5g}){} in {} games", returns.means[0],
                  returns.ci95[0], returns.ci95[1], several ? " from seat 0," : "", returns.games);
  if (several) text += fmt::format("; by seat, {:.4g}", fmt::join(returns.means, ", "));
  return text + on_dropped(returns.dropped);
}

std::string on_dropped(std::int64_t games) {
  return games == 0 ? "" : fmt::format("; {} more were lost with their hosts, which leans toward short games", games);
}

}  // namespace palestra::cli
