#include "cli/report/html.hpp"

#include <fmt/format.h>

#include "embedded/report_style.hpp"

namespace palestra::cli {

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    const bool special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    html += special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return html;
}

std::string section(std::string_view title, std::string_view words, std::string_view html, std::string_view style) {
  if (html.empty()) return "";
  return fmt::format(R"(<h2>{}</h2><p>{}</p><div class="{}">{}</div>)", escaped(title), escaped(words), style, html);
}

std::string html_table(const TextTable& rows) {
  std::string html = R"(<table class="list">)";
  for (const auto& row : rows) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += fmt::format("<{0}>{1}</{0}>", &row == rows.data() ? "th" : "td", escaped(cell));
    html += "</tr>";
  }
  return html + "</table>";
}

std::string whole_page(std::string_view title, std::string_view words, std::string_view html) {
  return fmt::format(R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title><style>{1}</style>
<h1>{0}</h1><p>{2}</p>
{3}
</html>
)",
                     escaped(title), embedded::report_style, escaped(words), html);
}

}  // namespace palestra::cli
