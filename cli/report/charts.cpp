#include "cli/report/charts.hpp"

#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "cli/console.hpp"

namespace palestra::cli {
namespace {

/// The Okabe-Ito palette, which the colour-blind can tell apart.
constexpr std::array colours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
constexpr std::size_t most_points = 400;

/// A range of values, laid along the pixels from `start` to `end`.
struct Axis {
  double start;
  double end;
  double least = std::numeric_limits<double>::infinity();
  double most = -std::numeric_limits<double>::infinity();

  void cover(double value) {
    least = std::min(least, value);
    most = std::max(most, value + 1e-6 * std::max(1.0, std::abs(value)));
  }
  double at(double value) const { return std::lerp(start, end, (value - least) / (most - least)); }

  /// A handful of round values.
  std::vector<double> ticks() const {
    const double span = most - least;
    double step = std::pow(10, std::floor(std::log10(span)));
    step /= span < 2 * step ? 5 : span < 4 * step ? 2 : 1;
    std::vector<double> values;
    for (auto tick = std::llround(std::ceil(least / step)); static_cast<double>(tick) * step <= most; ++tick) {
      values.push_back(static_cast<double>(tick) * step);
    }
    return values;
  }
};

/// Means of neighbours, so that a long run's page stays small.
std::vector<Point> thinned(const std::vector<Point>& points) {
  const std::size_t group = (points.size() + most_points - 1) / most_points;
  std::vector<Point> means;
  for (std::size_t first = 0; first < points.size(); first += group) {
    const auto part = std::span(points).subspan(first, std::min(group, points.size() - first));
    const auto count = static_cast<double>(part.size());
    Point& mean = means.emplace_back();
    for (const auto [x, y, margin] : part)
      mean = {mean.x + x / count, mean.y + y / count, mean.margin + margin / count};
  }
  return means;
}

std::string grid(const Axis& across, const Axis& up) {
  std::string svg;
  for (const double tick : up.ticks()) {
    svg += fmt::format(
        R"(<path class="grid" d="M{0} {1:.1f}H{2}"/><text x="{3}" y="{1:.1f}" dy="4" text-anchor="end">{4}</text>)",
        across.start, up.at(tick), across.end, across.start - 6,
        tick >= 1e4 ? short_count(tick) : fmt::format("{:.4g}", tick));
  }
  for (const double tick : across.ticks()) {
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", across.at(tick), up.start + 18,
                       short_count(tick));
  }
  return svg;
}

std::string drawn(const Curve& curve, const char* colour, const Axis& across, const Axis& up) {
  std::string line;
  std::string whiskers;
  std::string dots;
  for (const auto [x, y, margin] : curve.points) {
    line += fmt::format("{}{:.1f} {:.1f}", line.empty() ? 'M' : 'L', across.at(x), up.at(y));
    dots += fmt::format("M{:.1f} {:.1f}h0", across.at(x), up.at(y));
    if (margin > 0)
      whiskers += fmt::format("M{:.1f} {:.1f}V{:.1f}", across.at(x), up.at(y - margin), up.at(y + margin));
  }
  const bool joined = curve.joined && curve.points.size() > 1;
  return fmt::format(R"(<g stroke="{}"><path class="whisker" d="{}"/><path class="{}" d="{}"/></g>)", colour, whiskers,
                     joined ? "line" : "dots", joined ? line : dots);
}

std::string bars(const Habit& habit) {
  std::string rows;
  for (const auto& [label, chances, taken] : habit.situations) {
    if (chances == 0) continue;
    rows += fmt::format(
        R"(<tr><th>{0}</th><td class="bar"><div style="width:{1}"></div></td><td>{1}</td><td>of {2}</td></tr>)",
        escaped(label), percent(taken / chances), short_count(chances));
  }
  return "<table>" + rows + "</table>";
}

/// The darkest cell is the likeliest.
std::string shaded_cells(const Habit& habit) {
  const std::size_t width = habit.columns.size();
  const double most = std::ranges::max(habit.situations, {}, &Habit::Situation::taken).taken;
  std::string cells;
  for (std::size_t place = 0; place < habit.situations.size(); ++place) {
    const auto& [label, chances, taken] = habit.situations[place];
    if (taken == 0) continue;
    cells += fmt::format(R"(<rect x="{}" y="{}" width="1" height="1" opacity="{:.2f}"><title>{}</title></rect>)",
                         place % width, place / width, std::sqrt(taken / most), percent(taken / chances));
  }
  return fmt::format(R"(<svg viewBox="0 0 {0} {1}" role="img">{2}<path d="M0 {3}h{0}"/></svg>)", width,
                     habit.rows.size(), cells, static_cast<double>(habit.rows.size()) / 2);
}

std::string rate_table(const Habit& habit) {
  std::vector<std::vector<std::optional<double>>> rates(habit.rows.size());
  for (std::size_t place = 0; const auto& [label, chances, taken] : habit.situations) {
    rates[place++ / habit.columns.size()].push_back(chances > 0 ? std::optional(taken / chances) : std::nullopt);
  }
  return R"(<div class="wide">)" + heat_map(habit.rows, habit.columns, rates) + "</div>";
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    const bool special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    html += special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return html;
}

std::string curves_chart(std::string_view title, std::vector<Curve> curves) {
  std::erase_if(curves, [](const Curve& curve) { return curve.points.empty(); });
  if (curves.empty()) return "";
  Axis across{56, 460};
  Axis up{230, 10};
  across.cover(0);
  for (Curve& curve : curves) {
    curve.points = thinned(curve.points);
    for (const auto [x, y, margin] : curve.points) {
      across.cover(x);
      up.cover(y - margin);
      up.cover(y + margin);
    }
  }
  std::string svg = grid(across, up);
  std::string legend;
  for (std::size_t i = 0; const Curve& curve : curves) {
    const char* colour = colours[i++ % colours.size()];
    svg += drawn(curve, colour, across, up);
    legend += fmt::format(R"(<span><i style="background:{}"></i>{}</span>)", colour, escaped(curve.name));
  }
  return fmt::format(
      R"(<figure><figcaption>{}</figcaption><svg viewBox="0 0 480 256" role="img">{}</svg><p>{}</p></figure>)",
      escaped(title), svg, legend);
}

std::string heat_map(const std::vector<std::string>& names, const std::vector<std::string>& rivals,
                     const std::vector<std::vector<std::optional<double>>>& win_rates) {
  std::string html = R"(<table class="heat"><tr><td></td>)";
  for (const std::string& name : rivals) html += fmt::format(R"(<th class="up">{}</th>)", escaped(name));
  for (std::size_t row = 0; row < names.size(); ++row) {
    html += fmt::format("</tr><tr><th>{}</th>", escaped(names[row]));
    for (const std::optional<double> rate : win_rates[row]) {
      // The root spreads out the close results, which are most of them.
      html += rate ? fmt::format(R"(<td style="background:{}{:02x}">{:.0f}</td>)", colours[*rate > 0.5 ? 0 : 1],
                                 std::lround(170 * std::sqrt(std::abs(2 * *rate - 1))), 100 * *rate)
                   : "<td></td>";
    }
  }
  return html + "</tr></table>";
}

std::string habit_charts(const std::vector<Habit>& habits) {
  std::string html;
  std::string_view heading;
  for (const Habit& habit : habits) {
    if (habit.heading != heading && !heading.empty()) html += "</section>";
    if (habit.heading != heading && !habit.heading.empty()) {
      html += fmt::format(R"(<section class="{}"><h3>{}</h3>)", habit.rows.empty() ? "lists" : "maps",
                          escaped(habit.heading));
    }
    heading = habit.heading;
    const bool is_map = !habit.rows.empty() && habit.rows.front().empty();
    const std::string chart = habit.rows.empty() ? bars(habit) : is_map ? shaded_cells(habit) : rate_table(habit);
    html += fmt::format("<figure><figcaption>{}</figcaption>{}</figure>", escaped(habit.title), chart);
  }
  return heading.empty() ? html : html + "</section>";
}

}  // namespace palestra::cli
