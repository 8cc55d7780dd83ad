#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/players.hpp"
#include "cli/record_reports.hpp"
#include "core/error.hpp"
#include "core/log.hpp"
#include "engine/record_file.hpp"
#include "policies/advice.hpp"
#include "policies/contestant_sampling.hpp"
#include "policies/network/compute.hpp"

namespace palestra::cli {
namespace {

constexpr std::size_t moves_shown_a_seat = 5;

/// The player of --player. It is found again only when a record's game or rules differ from the last one's.
class Reviewer {
 public:
  Reviewer(const ReviewArguments& arguments, const Catalogue& catalogue)
      : word_(arguments.player.value_or("builtin:champion")), is_named_(arguments.player), catalogue_(catalogue) {}

  Json review(const Record& record, const std::shared_ptr<const Ruleset>& ruleset) {
    if (!ruleset_ || ruleset_->info.name != ruleset->info.name || ruleset_->rules != ruleset->rules)
      seat_player(ruleset);
    Json moves = Json::array();
    std::vector<double> totals(ruleset->info.seats);
    for (const ReviewedMove& move : adviser_->review(record)) {
      moves.push_back(move.write());
      totals[move.seat] = rounded(totals[move.seat] + move.cost().value_or(0));
    }
    return with_snapshots({{"game", ruleset->info.name},
                           {"players", record.players},
                           {"adviser", players_->found().front().name},
                           {"unit", adviser_->unit()},
                           {"total_cost", adviser_->has_values() ? Json(totals) : Json()},
                           {"moves", std::move(moves)}},
                          players_->found());
  }

 private:
  void seat_player(const std::shared_ptr<const Ruleset>& ruleset) {
    const GameEntry& game = catalogue_.game(ruleset->info.name).under(*ruleset);
    if (!is_named_ && game.champion.empty())
      throw UsageError(concat("no champion ships for ", game.full_name(), "; name a policy with --player"));
    adviser_.reset();
    players_.emplace(game, *ruleset);
    ruleset_ = nullptr;
    const Player& player = *players_->find(word_).player;
    const Contestant& found = players_->found().front();
    expect_fixed_level(found);
    std::cerr << on_snapshots(players_->found());
    adviser_.emplace(player, Adviser::has_values(found), game, *ruleset);
    ruleset_ = ruleset;
    if (!adviser_->has_values()) {
      log_warning(found.name, " has not learnt the value of each move, so this gives only what it would play");
    }
  }

  std::string word_;
  bool is_named_;
  const Catalogue& catalogue_;
  std::shared_ptr<const Ruleset> ruleset_;
  std::optional<Players> players_;
  std::optional<Adviser> adviser_;
};

std::string figure(const Json& value, const Json& unit) {
  const auto number = value.get<double>();
  return unit == "win_chance" ? fmt::format("{:.1f}%", 100 * number) : fmt::format("{:.3f}", number);
}

/// A seat's costliest moves or, with no costs, the first that the adviser would not have made.
std::string describe_seat(const Json& review, Seat seat) {
  const Json& unit = review["unit"];
  const auto cost_of = [](const Json& move) { return move["cost"].is_null() ? 0 : move["cost"].get<double>(); };
  std::vector<Json> faulted;
  int own = 0;
  int unvalued = 0;
  for (int number = 0; Json move : review["moves"]) {
    move["number"] = ++number;
    if (move["seat"] != seat) continue;
    ++(!unit.is_null() && move["cost"].is_null() ? unvalued : own);
    if (unit.is_null() ? move["played"] != move["best"] : cost_of(move) > 0) faulted.push_back(std::move(move));
  }
  std::ranges::stable_sort(faulted, std::greater(), cost_of);
  std::string text = fmt::format("  seat {}", seat);
  if (seat < std::ssize(review["players"])) text += ", " + quote(review["players"][seat].get<std::string>());
  text += unit.is_null() ? fmt::format(": {} of {} decisions differ", faulted.size(), own)
                         : fmt::format(": {} {} {}", own, own == 1 ? "decision costs" : "decisions cost",
                                       figure(review["total_cost"][seat], unit));
  text += unvalued > 0 ? fmt::format(", and {} more could not be valued\n", unvalued) : "\n";
  faulted.resize(std::min(faulted.size(), moves_shown_a_seat));
  for (const Json& move : faulted) {
    const std::string best = move["best"];
    text += fmt::format("    {:>4}  {:<20} best {}", move["number"].get<int>(), move["played"].get<std::string>(),
                        best.empty() ? "nothing" : best);
    if (!unit.is_null()) {
      text += fmt::format(": {} for {}, a cost of {}", figure(move["value"], unit), figure(move["best_value"], unit),
                          figure(move["cost"], unit));
    }
    text += '\n';
  }
  return text;
}

std::string describe(const Json& review, int seats) {
  const Json& unit = review["unit"];
  std::string text =
      fmt::format("{}, as {} sees it{}\n", review["game"].get<std::string>(), review["adviser"].get<std::string>(),
                  unit.is_null() ? "" : (unit == "reward" ? ", in reward" : ", in chances of winning"));
  for (Seat seat = 0; seat < seats; ++seat) text += describe_seat(review, seat);
  return text;
}

}  // namespace

int review_command(const ReviewArguments& arguments, const Context& context) {
  compute_with_threads(1);
  Reviewer reviewer(arguments, context.catalogue);
  RecordFile file(arguments.file);
  RecordReports reports(context.json);
  bool found = false;
  while (const auto line = file.next_line()) {
    if (arguments.line.value_or(file.line_number()) != file.line_number()) continue;
    found = true;
    Record record;
    std::shared_ptr<const Ruleset> ruleset;
    try {
      record = Record::parse(*line);
      ruleset = context.catalogue.game(record.game).read_rules(config::Reader(record.rules));
      ruleset->replay(record);  // checks the moves
    } catch (const std::runtime_error& error) {
      reports.report_bad(file.line_number(), error);
      ruleset = nullptr;
    }
    try {
      if (ruleset) {
        const Json review = reviewer.review(record, ruleset);
        reports.report(context.json
                           ? to_line(review) + '\n'
                           : fmt::format("line {}: {}", file.line_number(), describe(review, ruleset->info.seats)));
      }
    } catch (const UsageError& error) {
      reports.report_unsuited(file.line_number(), error);
    }
    if (arguments.line) break;
  }
  if (!found && arguments.line)
    throw UsageError(fmt::format("{} has no record on line {}", arguments.file, *arguments.line));
  expect(found, arguments.file, " holds no records");
  return reports.finish();
}

}  // namespace palestra::cli
