#include <iostream>
#include <random>
#include <set>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/play/menu.hpp"
#include "cli/play/narrator.hpp"
#include "cli/players.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "policies/adaptive_player.hpp"
#include "policies/network/compute.hpp"

namespace palestra::cli {
namespace {

constexpr Seat person = 0;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A record says where to stop only if time passes in its game.
bool runs_in_real_time(const HostedMatch& match) { return match.record().until.has_value(); }

/// By seat, with no player in the person's.
std::vector<Players::Named> seat_players(const PlayArguments& arguments, const GameEntry& game, const EnvSpec& spec,
                                         Players& players) {
  if (arguments.partner && spec.team_size(spec.seat_teams[person]) == 1)
    throw UsageError(concat(game.name, " is played with no partner"));
  const std::string usual = game.champion.empty() ? "builtin:random" : "builtin:champion";
  const std::string rival = arguments.player.empty() ? usual : arguments.player;
  std::vector<Players::Named> seated = {{"you", nullptr}};
  players.find(rival);
  const std::string partner = arguments.partner.value_or(players.found().front().adaptive ? usual : rival);
  for (Seat seat = 1; seat < spec.info.seats; ++seat)
    seated.push_back(players.find(spec.seat_teams[seat] == spec.seat_teams[person] ? partner : rival));
  return seated;
}

/// Those who are told of the match. Without --memory a bot meets a stranger, as it would keep nothing.
std::set<Player*> learners_among(std::span<const Players::Named> seated, bool remembering) {
  std::set<Player*> learners;
  for (const auto& [name, player] : seated) {
    if (player == nullptr || player->memory() == nullptr) continue;
    if (remembering || dynamic_cast<const AdaptivePlayer*>(player) != nullptr) learners.insert(player);
  }
  return learners;
}

/// Where there are teams, one player may hold several seats, so each is called by its place.
std::vector<std::string> names_at_table(std::span<const Players::Named> seated, const EnvSpec& spec) {
  if (spec.seat_teams == std::vector{0, 1, 0, 1}) return {"you", "right", "partner", "left"};
  std::vector<std::string> names;
  for (const Players::Named& each : seated) names.push_back(each.name);
  return names;
}

/// Such as " against champion, with medio".
std::string company(std::span<const Players::Named> seated, const EnvSpec& spec) {
  std::string rival;
  std::string partner;
  for (Seat seat = 1; seat < spec.info.seats; ++seat) {
    (spec.seat_teams[seat] == spec.seat_teams[person] ? partner : rival) = seated[seat].name;
  }
  return (rival.empty() ? "" : " against " + rival) + (partner.empty() ? "" : ", with " + partner);
}

/// Asks until the person makes a move. False if they leave instead.
bool take_turn(HostedMatch& match, const Narrator& narrator, std::ostream& out) {
  const Json shown = match.show(person);
  const Menu menu(shown["legal"].get<std::vector<std::string>>());
  narrator.show_position(shown["scene"]);
  for (std::string line; out << menu.text() << "\n> " << std::flush, std::getline(std::cin, line);) {
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    const std::string typed = lower_case(trim(line));
    if (typed == "quit") break;
    if (typed.empty()) continue;
    try {
      match.play(person, menu.move_for(typed));
      return true;
    } catch (const IllegalMove& error) {
      out << "Not allowed: " << error.what() << '\n';
    }
  }
  return false;
}

/// The person goes first where seats move at once. False if they leave before the end. It saves before each
/// wait for them, so that nothing is lost however the program is ended.
bool play_out(HostedMatch& match, std::span<const Players::Named> seated, Narrator& narrator, std::ostream& out,
              const std::function<void()>& save) {
  for (bool has_moved = false; !match.due().empty();) {
    if (match.due().contains(person)) {
      if (std::exchange(has_moved, true)) save();
      narrator.catch_up(match.record());
      if (!take_turn(match, narrator, out)) return false;
    } else if (const auto turn = match.turn_of(match.due().first())) {
      seated[turn->seat].player->play(match.env(), {&*turn, 1});
    }
  }
  narrator.catch_up(match.record());
  return true;
}

}  // namespace

int play_command(const PlayArguments& arguments, const Context& context) {
  compute_with_threads(1);
  const GameEntry& game = arguments.game.entry(context.catalogue, {arguments.player, arguments.partner.value_or("")});
  const auto ruleset = arguments.game.ruleset(context.catalogue);
  const auto seed = arguments.seed ? static_cast<std::uint64_t>(*arguments.seed) : std::random_device()();
  const auto match = ruleset->host(seed);
  if (runs_in_real_time(*match)) {
    throw UsageError(concat(game.name, " runs in real time: play it at the web table of 'palestra serve'"));
  }
  Players players(game, *ruleset);
  const auto seated = seat_players(arguments, game.under(*ruleset), *ruleset, players);
  std::cerr << on_snapshots(players.found());
  if (arguments.record) {
    check_output(*arguments.record, OutputKind::records);
    const AtomicFile writable(*arguments.record);
  }
  const auto record = [&] {
    Record named = match->record();
    for (const Players::Named& each : seated) named.players.push_back(each.name);
    return named;
  };
  const auto save = [&] {
    if (arguments.record) write_file(*arguments.record, record().to_line() + '\n');
  };

  if (arguments.memory) players.open_memory(*arguments.memory, arguments.record);
  const std::set<Player*> learners = learners_among(seated, arguments.memory.has_value());
  for (Player* learner : learners) learner->begin_game(0, record().players);

  std::ostream& out = context.json ? std::cerr : std::cout;
  out << game.name << company(seated, *ruleset) << " (seed " << seed << "). Type a move or its letter, or 'quit'.\n";
  Narrator narrator(*ruleset, person, names_at_table(seated, *ruleset), out);
  const bool over = play_out(*match, seated, narrator, out, save);
  // Leaving at once must not replace an earlier match with nothing.
  const bool has_moved = std::ranges::count(match->record().moves, person, &RecordedMove::seat) > 0;
  if (over || has_moved || !std::filesystem::exists(arguments.record.value_or(""))) save();
  if (over) {
    narrator.show_result(record(), match->winner());
    for (Player* learner : learners) learner->end_game(0, record());
    if (arguments.memory) players.save_memory(*arguments.memory);
  } else {
    out << "\nYou left before the end.\n";
  }
  if (context.json) {
    const auto winner = match->winner();
    std::cout << to_line(
                     {{"game", game.name}, {"seed", seed}, {"over", over}, {"winner", winner ? Json(*winner) : Json()}})
              << '\n';
  }
  return 0;
}

}  // namespace palestra::cli
