#include "cli/console.hpp"

#include <iostream>
#include <sys/ioctl.h>
#include <unistd.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/program.hpp"

namespace palestra::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view erase_line = "\r\x1b[K";
constexpr std::string_view line_up = "\x1b[A";

std::string short_time(Seconds time) {
  if (time >= 1000h) return "1000h+";
  const auto seconds = static_cast<std::int64_t>(time.count());
  if (seconds >= 3600) return fmt::format("{}h{:02}m", seconds / 3600, seconds / 60 % 60);
  return fmt::format("{}m{:02}s", seconds / 60, seconds % 60);
}

/// In a stall, the last update's speed and time left would mislead.
std::string figures(const Status& status, const std::string& recent_return, std::optional<Seconds> stall) {
  const Report& report = status.report;
  std::string text = fmt::format("{:3.0f}%  {}  ", std::floor(100 * report.invocation),
                                 short_count(static_cast<double>(report.decisions)));
  text += stall ? "no update for " + short_time(*stall)
                : fmt::format("{}/s  {} left", short_count(report.rate), short_time(report.left));
  for (const auto& [opponent, result] : status.evaluation.results) {
    text += fmt::format("  {:.0f}% v {}", 100 * result.win_rate, opponent);
  }
  return text + recent_return + (report.of_exploiter ? "  exploiter's turn" : "");
}

/// Cut to the terminal's width: a line that wraps cannot be redrawn.
std::string fitted(const std::string& line) {
  winsize size{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  return line.substr(0, (size.ws_col > 0 ? size.ws_col : 80) - 1);
}

std::string progress_bar(double done, const std::string& figures, const std::string& bottleneck) {
  constexpr int cells = 20;
  const std::string filled(static_cast<std::size_t>(cells * done), '=');
  return fitted(fmt::format("[{:<{}}] {}", filled, cells, figures)) +
         (bottleneck.empty() ? "" : '\n' + fitted(bottleneck));
}

/// Leaves the cursor where the bar began.
std::string erasing(const std::string& bar) {
  return bar.find('\n') == std::string::npos ? std::string(erase_line) : fmt::format("{0}{1}{0}", erase_line, line_up);
}

}  // namespace

Console::Console(bool shows_returns)
    : terminal_(isatty(STDERR_FILENO) != 0), shows_returns_(shows_returns), redirect_([this](const std::string& line) {
        const std::scoped_lock lock(mutex_);
        std::cerr << fmt::format("{}{}\n{}", bar_.empty() ? "" : erasing(bar_), line, bar_);
      }) {}

Console::~Console() {
  if (!bar_.empty()) std::cerr << '\n';
}

void Console::show(const Status& status) {
  const std::scoped_lock lock(mutex_);
  const Report& report = status.report;
  const auto now = Clock::now();
  meter_.take(status);
  if (report.elapsed != last_update_) {
    last_gap_ = report.elapsed - std::exchange(last_update_, report.elapsed);
    updated_at_ = now;
  }
  const bool fills_the_bar = terminal_ && report.invocation == 1;
  if (report.invocation == 0 || (now < next_showing_ && !fills_the_bar)) return;
  next_showing_ = now + (terminal_ ? 200ms : 10s);
  if (const Results& all = report.queue.results; shows_returns_ && now >= next_count_ && all.seats > counted_.seats) {
    recent_return_ = fmt::format("  return {:.4g}", (all.returns - counted_.returns) / (all.seats - counted_.seats));
    counted_ = all;
    next_count_ = now + 1s;
  }
  const Seconds quiet = now - updated_at_;
  const bool deserted = status.traffic.workers == 0 && quiet > 1s;
  const bool stalled = report.invocation < 1 && (deserted || quiet > std::max<Seconds>(10s, 3 * last_gap_));
  const std::string line = figures(status, recent_return_, stalled ? std::optional(quiet) : std::nullopt);
  std::string bottleneck;
  if (stalled && deserted) {
    bottleneck = "bottleneck: no workers; start one";
  } else if (const auto& verdict = meter_.verdict(); verdict && !stalled) {
    bottleneck = fmt::format("bottleneck: {}; {}", verdict->side, verdict->remedy);
  }
  if (terminal_) {
    const std::string before = std::exchange(bar_, progress_bar(report.invocation, line, bottleneck));
    std::cerr << erasing(before) + bar_;
  } else {
    // An exploiter's update leaves the entropy as it was.
    const std::string entropy = report.of_exploiter ? "" : fmt::format("  entropy {:.2f}", report.terms.entropy);
    std::cerr << fmt::format("{}{}  lag {:.1f}{}{}\n", line, entropy, report.lag, bottleneck.empty() ? "" : "  ",
                             bottleneck);
  }
}

TrainSummary train_on_console(const TrainConfig& config, const Catalogue& catalogue, Launch launch) {
  Console console(config.play.ruleset->is_judged_by_returns());
  launch.on_status = [&](const Status& status) { console.show(status); };
  launch.program = own_program();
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
