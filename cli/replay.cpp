#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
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

}  // namespace

int replay_command(const ReplayArguments& arguments, const Context& context) {
  int status = 0;
  RecordFile file(arguments.file);
  while (const auto line = file.next_line()) {
    try {
      const Record record = Record::parse(*line);
      const Json report = context.catalogue.game(record.game).read_rules(config::Reader(record.rules))->replay(record);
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
