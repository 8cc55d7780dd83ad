#include "learner/run/provenance.hpp"

#include <fstream>

#include <nlohmann/json.hpp>

#include "config/toml.hpp"
#include "core/error.hpp"
#include "engine/host/host_ruleset.hpp"

namespace palestra {
namespace {

Json value_in(const config::Settings& options, const std::string& key) {
  return options.contains(key) ? settings_to_json({{"value", {options.at(key).value}}})["value"] : Json();
}

/// An option that the run lacked is one that a later release has added, unless it is the run's length.
Json changes(const config::Settings& before, const config::Settings& after) {
  Json changed = Json::object();
  for (const auto& [key, setting] : differences(after, before)) {
    if (before.contains(key) || setting.origin != "default")
      changed[key] = {{"from", value_in(before, key)}, {"to", value_in(after, key)}};
  }
  return changed;
}

/// What a name such as `RUN@10M`, or a run's folder, stood for this time.
Json policies_in(const TrainConfig& config) {
  Json policies = Json::object();
  const auto add = [&](const std::string& name, const std::shared_ptr<const Policy>& policy) {
    if (policy)
      policies[name] = {{"run", policy->run.empty() ? Json() : Json(policy->run)}, {"decisions", policy->decisions}};
  };
  add("start_from", config.start_from);
  if (const auto& teacher = config.imitation.teacher) add(teacher->name, teacher->policy);
  for (const auto* players : {&config.opponents.players, &config.league.players, &config.evaluation.players}) {
    for (const Contestant& player : *players) add(player.name, player.policy);
  }
  return policies;
}

bool ends_within_a_line(const std::filesystem::path& file) {
  std::ifstream bytes(file, std::ios::binary);
  return bytes.seekg(-1, std::ios::end) && bytes.get() != '\n';
}

}  // namespace

std::optional<config::Settings> Provenance::stored_options(const RunFiles& run) try {
  return run.has_checkpoints() ? std::optional(config::load_toml(run.config())) : std::nullopt;
} catch (const UsageError&) {
  return std::nullopt;  // a file of the user's own has taken their place
}

std::vector<Json> Provenance::read(const RunFiles& run) {
  std::vector<Json> entries;
  std::ifstream lines(run.provenance(), std::ios::binary);
  for (std::string line; std::getline(lines, line);) {
    try {
      if (Json entry = parse_json(line); entry.is_object()) entries.push_back(std::move(entry));
    } catch (const std::runtime_error&) {
      continue;  // it was cut short
    }
  }
  return entries;
}

Provenance::Provenance(const RunFiles& run, const TrainConfig& config,
                       const std::optional<config::Settings>& earlier_options, const Policy& start,
                       const Program& program)
    : lines_(run.provenance()) {
  const auto* hosted = dynamic_cast<const host::HostRuleset*>(config.play.ruleset.get());
  const auto known = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  std::error_code deleted;
  const Json line = {{"kind", "invocation"},
                     {"format_version", format_version},
                     {"time", std::chrono::system_clock::to_time_t(std::chrono::system_clock::now())},
                     {"run", known(start.run)},
                     {"decisions", start.decisions},
                     {"version", Policy::own_version()},
                     {"commit", known(program.commit)},
                     {"modified", program.modified},
                     {"command", program.command},
                     {"directory", std::filesystem::current_path(deleted).string()},
                     {"changes", earlier_options ? changes(*earlier_options, config.settings) : Json::object()},
                     {"policies", policies_in(config)},
                     {"packages", hosted != nullptr ? hosted->packages() : Json::object()}};
  lines_.append((ends_within_a_line(run.provenance()) ? "\n" : "") + to_line(line) + '\n');
  add(Machine::own(), "learner");
}

void Provenance::add(const Machine& machine, const std::string& role) {
  const std::pair entry(machine, role);
  if (seen_.size() == most_machines || std::ranges::count(seen_, entry) > 0) return;
  seen_.push_back(entry);
  lines_.append(to_line({{"kind", "machine"},
                         {"role", role},
                         {"host", machine.host},
                         {"system", machine.system},
                         {"processor", machine.processor},
                         {"cpus", machine.cpus},
                         {"megabytes", machine.megabytes}}) +
                '\n');
}

}  // namespace palestra
