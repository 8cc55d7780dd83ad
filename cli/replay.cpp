#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "config/error.hpp"
#include "config/files.hpp"
#include "config/text.hpp"
#include "engine/record_file.hpp"

namespace palestra::cli {
namespace {

std::string describe(const Json& report) {
  std::string text = "unfinished";
  if (report["over"] == true) text = report["winner"].is_null() ? "drawn" : "won by team " + report["winner"].dump();
  for (const char* key : {"scores", "frame", "legal"}) {
    if (report.contains(key) && !report[key].empty()) text += fmt::format(", {} {}", key, to_line(report[key]));
  }
  return text;
}

std::shared_ptr<const Ruleset> ruleset_of(const Record& record, const Catalogue& catalogue) {
  return catalogue.game(record.game).read_rules(config::Reader(record.rules));
}

/// The next line to play. With --line there is just the one.
std::optional<std::string> next_wanted(RecordFile& file, const ReplayArguments& arguments) {
  if (!arguments.line) return file.next_line();
  if (file.line_number() == arguments.line) return std::nullopt;
  while (auto line = file.next_line()) {
    if (file.line_number() == arguments.line) return line;
  }
  throw UsageError(fmt::format("{} has no record on line {}", arguments.file, *arguments.line));
}

std::string page_of(const ReplayArguments& arguments, const Catalogue& catalogue) {
  RecordFile file(arguments.file);
  const auto line = next_wanted(file, arguments);
  if (!line) throw std::runtime_error(arguments.file + " holds no records");
  try {
    const Record record = Record::parse(*line);
    auto page = ruleset_of(record, catalogue)->replay_page(record);
    if (!page) throw std::runtime_error(fmt::format("{} has no replay page", record.game));
    return std::move(*page);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}:{}: {}", arguments.file, file.line_number(), error.what()));
  }
}

void write_page(const ReplayArguments& arguments, const Catalogue& catalogue) {
  if (std::error_code absent; std::filesystem::equivalent(arguments.file, *arguments.html, absent)) {
    throw UsageError("the page would overwrite " + arguments.file);
  }
  const std::string page = page_of(arguments, catalogue);
  if (arguments.html == "-") {
    std::cout << page;
  } else {
    write_file(*arguments.html, page);
  }
}

}  // namespace

int replay_command(const ReplayArguments& arguments, const Context& context) {
  if (arguments.html) {
    write_page(arguments, context.catalogue);
    return 0;
  }
  int status = 0;
  RecordFile file(arguments.file);
  while (const auto line = next_wanted(file, arguments)) {
    try {
      const Record record = Record::parse(*line);
      const Json report = ruleset_of(record, context.catalogue)->replay(record);
      std::cout << (context.json ? to_line(report) : fmt::format("line {}: {}", file.line_number(), describe(report)))
                << '\n';
    } catch (const std::runtime_error& error) {
      const std::string message = fmt::format("line {}: {}", file.line_number(), error.what());
      std::cout << (context.json ? to_line({{"error", message}}) : "error: " + message) << '\n';
      status = 1;
    }
  }
  return status;
}

}  // namespace palestra::cli
