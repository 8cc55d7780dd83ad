#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/players.hpp"
#include "cli/record_reports.hpp"
#include "core/error.hpp"
#include "engine/record_file.hpp"
#include "policies/network/compute.hpp"
#include "server/names.hpp"

namespace palestra::cli {
namespace {

std::string describe(const Json& report) {
  std::string text = "unfinished";
  if (report["over"] == true) text = report["winner"].is_null() ? "drawn" : "won by team " + report["winner"].dump();
  for (const char* key : {"scores", "frame", "legal"}) {
    if (report.contains(key) && !report[key].empty()) text += fmt::format(", {} {}", key, to_line(report[key]));
  }
  for (Json reasons : report.value("explanations", Json::array())) {
    const std::string played = reasons["played"];
    const std::string move = reasons["move"];
    for (const char* key : {"played", "move", "alternatives"}) reasons.erase(key);
    text += fmt::format("\n  {:<20} would play {}", played, move.empty() ? "nothing" : move);
    if (!reasons.empty()) text += "  " + to_line(reasons);
  }
  return text;
}

std::shared_ptr<const Ruleset> ruleset_of(const Record& record, const Catalogue& catalogue) {
  return catalogue.game(record.game).read_rules(config::Reader(record.rules));
}

/// The player of --explain. It is found again only when a record's game or rules differ from the last one's.
class Explainer {
 public:
  Explainer(const ReplayArguments& arguments, const Catalogue& catalogue)
      : arguments_(arguments), catalogue_(catalogue) {}

  Json explain(const Record& record, const std::shared_ptr<const Ruleset>& ruleset) {
    if (!ruleset_ || ruleset_->info.name != ruleset->info.name || ruleset_->rules != ruleset->rules)
      seat_player(ruleset);
    std::vector<std::string> names = record.players;
    if (const auto* memory = dynamic_cast<const ProfileMemory*>(player_->memory())) {
      const server::NameIndex stored(*memory);
      for (std::string& name : names) name = stored.find(name).value_or(name);
    }
    player_->begin_game(0, names);
    Json explanations = Json::array();
    ruleset_->visit_turns(record, [&](VectorEnv& env, const Turn& turn, const std::string& move) {
      if (!move.empty()) {
        explanations.push_back(player_->explain(env, turn));
        explanations.back()["played"] = RecordedMove{turn.seat, move}.written();
      }
      player_->follow(env, turn);
    });
    return explanations;
  }

 private:
  void seat_player(const std::shared_ptr<const Ruleset>& ruleset) {
    ruleset_ = nullptr;
    players_.emplace(catalogue_.game(ruleset->info.name), *ruleset);
    player_ = players_->find(*arguments_.explain).player;
    std::cerr << on_snapshots(players_->found());
    if (arguments_.memory) players_->load_memory(*arguments_.memory);
    ruleset_ = ruleset;
  }

  const ReplayArguments& arguments_;
  const Catalogue& catalogue_;
  std::shared_ptr<const Ruleset> ruleset_;
  std::optional<Players> players_;
  Player* player_ = nullptr;
};

/// The next line to play. With --line there is just the one.
std::optional<std::string> next_wanted(RecordFile& file, const ReplayArguments& arguments) {
  if (!arguments.line) return file.next_line();
  if (file.line_number() == arguments.line) return std::nullopt;
  while (auto line = file.next_line()) {
    if (file.line_number() == arguments.line) return line;
  }
  throw UsageError(fmt::format("{} has no record on line {}", arguments.file, *arguments.line));
}

auto first_wanted(RecordFile& file, const ReplayArguments& arguments) {
  const auto line = next_wanted(file, arguments);
  if (!line) throw std::runtime_error(arguments.file + " holds no records");
  return *line;
}

std::string page_of(const ReplayArguments& arguments, const Catalogue& catalogue) {
  RecordFile file(arguments.file);
  const auto line = first_wanted(file, arguments);
  try {
    const Record record = Record::parse(line);
    auto page = ruleset_of(record, catalogue)->replay_page(record);
    if (!page) throw std::runtime_error(fmt::format("{} has no replay page", record.game));
    return std::move(*page);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}:{}: {}", arguments.file, file.line_number(), error.what()));
  }
}

}  // namespace

int replay_command(const ReplayArguments& arguments, const Context& context) {
  if (arguments.html) {
    if (arguments.html != "-") check_output(*arguments.html, OutputKind::page);
    write_page(*arguments.html, page_of(arguments, context.catalogue));
    return 0;
  }
  if (arguments.explain) compute_with_threads(1);
  Explainer explainer(arguments, context.catalogue);
  RecordReports reports(context.json);
  RecordFile file(arguments.file);
  for (auto line = std::optional(first_wanted(file, arguments)); line; line = next_wanted(file, arguments)) {
    Record record;
    std::shared_ptr<const Ruleset> ruleset;
    Json report;
    try {
      record = Record::parse(*line);
      ruleset = ruleset_of(record, context.catalogue);
      report = ruleset->replay(record);
    } catch (const std::runtime_error& error) {
      reports.report_bad(file.line_number(), error);
      continue;
    }
    try {
      if (arguments.explain) report["explanations"] = explainer.explain(record, ruleset);
      reports.report(
          (context.json ? to_line(report) : fmt::format("line {}: {}", file.line_number(), describe(report))) + '\n');
    } catch (const UsageError& error) {
      reports.report_unsuited(file.line_number(), error);
    }
  }
  return reports.finish();
}

}  // namespace palestra::cli
