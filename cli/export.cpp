#include "policies/onnx/export.hpp"

#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/players.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "engine/outside/outside_ruleset.hpp"

namespace palestra::cli {
namespace {

Contestant find_policy(const ExportArguments& arguments, const Catalogue& catalogue) {
  if (!arguments.game) return Contestant::load(arguments.player);
  if (OutsideName::parse(*arguments.game))
    throw UsageError("--game is for a champion; a policy file names its own game");
  const GameEntry& game = catalogue.game_or_variant(*arguments.game);
  Contestant found = Contestant::find(arguments.player, game, *game.read_rules(config::Reader()));
  if (!found.policy) throw UsageError(quote(found.name) + " is a bot, and only a policy can be exported");
  return found;
}

Seat seat_of(const std::optional<std::string>& agent, const Ruleset& ruleset) try {
  const auto* outside = dynamic_cast<const OutsideRuleset*>(&ruleset);
  expect(outside != nullptr || !agent, "it is for an outside environment; one model plays every seat of ",
         ruleset.info.name);
  return outside != nullptr ? outside->seat_of(agent ? Json(*agent) : Json()) : 0;
} catch (const std::runtime_error& error) {
  throw UsageError(concat("--agent: ", error.what()));
}

std::string names_in(const Json& ports) {
  std::vector<std::string> names;
  for (const Json& port : ports) names.push_back(concat(port["name"].get<std::string>(), ' ', to_line(port["shape"])));
  return join(names);
}

}  // namespace

int export_command(const ExportArguments& arguments, const Context& context) {
  check_output(arguments.onnx, OutputKind::model);
  const Contestant player = find_policy(arguments, context.catalogue);
  const Policy& policy = *player.policy;
  auto ruleset = policy.outside_ruleset();
  if (!ruleset) ruleset = context.catalogue.game(policy.game).read_rules(config::Reader(policy.rules));
  if (const auto misfit = policy.misfit(*ruleset))
    throw UsageError(concat("cannot export ", arguments.player, ": ", *misfit));
  const auto [bytes, written_ports] = onnx::export_policy(player, *ruleset, seat_of(arguments.agent, *ruleset));
  write_file(arguments.onnx, bytes);
  const Json ports = parse_json(written_ports);
  if (context.json) {
    std::cout << to_line(with_snapshots(ports, {&player, 1})) << '\n';
  } else {
    std::cout << on_snapshots({&player, 1}) << "wrote " << arguments.onnx << "\ninputs:  " << names_in(ports["inputs"])
              << "\noutputs: " << names_in(ports["outputs"]) << '\n';
  }
  return 0;
}

}  // namespace palestra::cli
