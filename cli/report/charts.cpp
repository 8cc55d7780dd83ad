#include "cli/report/charts.hpp"

#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/report/html.hpp"

namespace palestra::cli {
namespace {

/// The Okabe-Ito palette, which the colour-blind can tell apart.
constexpr std::array colours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
/// For when the colours run out.
constexpr std::array dashes = {"none", "7 4", "1 4", "9 4 1 4", "14 4"};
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
  double at(double value) const {
    return std::lerp(start, end, std::clamp((value - least) / (most - least), 0.0, 1.0));
  }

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

std::string tick_label(double tick) { return tick >= 1e4 ? short_count(tick) : fmt::format("{:.4g}", tick); }

std::string grid(const Axis& across, const Axis& up) {
  std::string svg;
  for (const double tick : up.ticks()) {
    svg += fmt::format(
        R"(<path class="grid" d="M{0} {1:.1f}H{2}"/><text x="{3}" y="{1:.1f}" dy="4" text-anchor="end">{4}</text>)",
        across.start, up.at(tick), across.end, across.start - 6, tick_label(tick));
  }
  for (const double tick : across.ticks()) {
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", across.at(tick), up.start + 18,
                       tick_label(tick));
  }
  return svg;
}

std::string stroke_of(std::size_t place) {
  return fmt::format(R"(stroke="{0}" color="{0}" stroke-dasharray="{1}")", colours[place % colours.size()],
                     dashes[place / colours.size() % dashes.size()]);
}

std::string band(const std::vector<Point>& points, const Axis& across, const Axis& up) {
  std::string upper;
  std::string lower;
  for (const auto [x, y, margin] : points) {
    upper += fmt::format("{}{:.0f} {:.0f}", upper.empty() ? 'M' : 'L', across.at(x), up.at(y + margin));
    lower.insert(0, fmt::format("L{:.0f} {:.0f}", across.at(x), up.at(y - margin)));
  }
  return fmt::format(R"(<path class="band" d="{}{}z"/>)", upper, lower);
}

std::string drawn(const Curve& curve, std::size_t place, const Axis& across, const Axis& up) {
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
  const std::string interval = joined && curve.banded && !whiskers.empty()
                                   ? band(curve.points, across, up)
                                   : fmt::format(R"(<path class="whisker" d="{}"/>)", whiskers);
  return fmt::format(R"(<g {}><title>{}</title>{}<path class="{}" d="{}"/></g>)", stroke_of(place), escaped(curve.name),
                     interval, joined ? "line" : "dots", joined ? line : dots);
}

/// A band over two seeds may be many times as high as all the curves, and is then cut off.
void cover(const std::vector<Curve>& curves, Axis& across, Axis& up) {
  across.cover(0);
  for (const Curve& curve : curves) {
    for (const Point& point : curve.points) {
      across.cover(point.x);
      up.cover(point.y);
    }
  }
  const Axis lines = up;
  const double room = (lines.most - lines.least) / 10;
  for (const Curve& curve : curves) {
    const bool is_cut = curve.banded && curve.points.size() > 1;
    for (const auto [x, y, margin] : curve.points) {
      up.cover(is_cut ? std::max(y - margin, lines.least - room) : y - margin);
      up.cover(is_cut ? std::min(y + margin, lines.most + room) : y + margin);
    }
  }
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

std::string curves_chart(std::string_view title, std::vector<Curve> curves, std::string_view x_label) {
  for (Curve& curve : curves) {
    std::erase_if(curve.points,
                  [](const Point& one) { return !(std::abs(one.x) + std::abs(one.y) + one.margin < 1e100); });
    if (!curve.points.empty()) curve.points = thinned(curve.points);
  }
  if (std::ranges::all_of(curves, [](const Curve& curve) { return curve.points.empty(); })) return "";
  Axis across{56, 460};
  Axis up{230, 10};
  cover(curves, across, up);
  std::string svg = grid(across, up);
  std::string legend;
  for (std::size_t place = 0; place < curves.size(); ++place) {
    const Curve& curve = curves[place];
    if (curve.points.empty()) continue;
    svg += drawn(curve, place, across, up);
    legend += fmt::format(R"(<span><svg viewBox="0 0 24 8"><path {} class="line" d="M1 4h22"/></svg>{}</span> )",
                          stroke_of(place), escaped(curve.name));
  }
  return fmt::format(R"(<figure><figcaption>{0}</figcaption><svg viewBox="0 0 480 268" role="img" aria-label="{0}">{1})"
                     R"(<text x="258" y="265" text-anchor="middle">{2}</text></svg><p>{3}</p></figure>)",
                     escaped(title), svg, escaped(x_label), legend);
}

std::string heat_map(const std::vector<std::string>& names, const std::vector<std::string>& rivals,
                     const std::vector<std::vector<std::optional<double>>>& win_rates,
                     const std::function<bool(std::size_t, std::size_t)>& is_faint) {
  std::string html = R"(<table class="heat"><tr><td></td>)";
  for (const std::string& name : rivals) html += fmt::format(R"(<th class="up">{}</th>)", escaped(name));
  for (std::size_t row = 0; row < names.size(); ++row) {
    html += fmt::format("</tr><tr><th>{}</th>", escaped(names[row]));
    for (std::size_t column = 0; column < rivals.size(); ++column) {
      const std::optional<double> rate = win_rates[row][column];
      if (rate && is_faint && is_faint(row, column)) {
        html += fmt::format(R"(<td class="faint">{:.0f}</td>)", 100 * *rate);
        continue;
      }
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
