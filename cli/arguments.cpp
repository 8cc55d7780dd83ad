#include "cli/commands.hpp"
#include "config/toml.hpp"
#include "core/error.hpp"
#include "learner/run/run_request.hpp"
#include "policies/outside/outside.hpp"

namespace palestra::cli {

RunRequest ConfigArguments::request(Catalogue& catalogue) const {
  RunRequest request{.base = configurations->load(name),
                     .preset = configurations->is_preset(name),
                     .replaces_length = decisions || time};
  if (request.base.empty()) throw UsageError(name + " sets nothing; it needs a 'game' at least");
  for (const std::string& assignment : assignments) config::assign(request.flags, assignment);
  if (decisions) request.flags["decisions"] = {*decisions, "--decisions", {}};
  if (time) request.flags["time"] = {*time, "--for", {}};
  if (seed) request.flags["seed"] = {*seed, "--seed", {}};
  for (const auto& [word, folder] : request.names()) allow_outside(catalogue, word, folder);
  return request;
}

const GameEntry& GameArguments::entry(Catalogue& catalogue, const std::vector<std::string>& players) const {
  allow_outside(catalogue, name);
  for (const std::string& player : players) allow_outside(catalogue, player);
  return catalogue.game(name);
}

/// A rule may be spelt as in a configuration, `rules.flor`, or bare.
config::Settings GameArguments::rules() const {
  constexpr std::string_view section = "rules.";
  config::Settings rules;
  for (const std::string& assignment : assignments) {
    config::assign(rules, assignment.substr(lower_case(assignment).starts_with(section) ? section.size() : 0));
  }
  return rules;
}

std::shared_ptr<const Ruleset> GameArguments::ruleset(const Catalogue& catalogue) const {
  return catalogue.game(name).read_rules(config::Reader(rules()));
}

}  // namespace palestra::cli
