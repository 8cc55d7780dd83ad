#include "learner/run/history_reader.hpp"

#include <fstream>

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace palestra {
namespace {

Json parsed_or_null(const std::string& text) try { return parse_json(text); } catch (const std::runtime_error&) {
  return {};
}

}  // namespace

bool HistoryLine::is_evaluation() const { return json->contains("kind") && json->at("kind") == "evaluation"; }

std::optional<double> HistoryLine::number(const char* key) const {
  const auto found = json->find(key);
  return found != json->end() && found->is_number() ? std::optional(found->get<double>()) : std::nullopt;
}

int read_history(const std::filesystem::path& file, const std::function<bool(const HistoryLine&)>& visit) {
  if (!is_regular_file(file)) return 0;
  std::ifstream lines(file, std::ios::binary);
  Json json;
  HistoryLine line{&json, 0, Seconds(0), 0};
  double clock = 0;  // of the line before; each invocation starts it again
  int damaged = 0;
  for (std::string text; std::getline(lines, text) && !lines.eof();) {
    line.end += text.size() + 1;
    if (trim(text).empty()) continue;
    json = parsed_or_null(text);
    const double decisions = line.number("decisions").value_or(-1);
    if (decisions < 0 || decisions > 0x1p62) {
      ++damaged;
      continue;
    }
    line.decisions = static_cast<std::int64_t>(decisions);
    if (const auto now = line.number("seconds")) {
      line.trained =
          Seconds(line.number("trained_seconds").value_or(line.trained.count() + *now - (*now > clock ? clock : 0)));
      clock = *now;
    }
    if (!visit(line)) return damaged;
  }
  if (!lines.is_open() || lines.bad())
    throw std::system_error(errno, std::generic_category(), "cannot read " + file.string());
  return damaged;
}

}  // namespace palestra
