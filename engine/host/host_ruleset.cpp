#include "engine/host/host_ruleset.hpp"

#include "core/error.hpp"
#include "core/machine.hpp"
#include "engine/host/host_env.hpp"
#include "engine/host/survey.hpp"

namespace palestra::host {
namespace {

constexpr std::string_view own_section = "palestra";
constexpr Seconds longest_walk{3600};
/// Matches at once: fewer if their observations would take more floats than this.
constexpr int usual_matches = 64;
constexpr int most_floats_at_once = 1 << 22;

struct Opened {
  Opened(const OutsideName& name, const Json& keywords)
      : pool(std::make_shared<HostPool>(name, keywords)), survey(pool) {}

  std::shared_ptr<HostPool> pool;
  Survey survey;
};

struct Cache {
  std::mutex mutex;
  std::map<std::string, Opened> by_keywords;
};

void check_form(const OutsideName& name) {
  const std::size_t colon = name.target.rfind(':');
  if (name.kind == "python" && (colon == std::string::npos || colon == 0 || name.target.ends_with(':'))) {
    throw UsageError(concat(quote(name.kind + ':' + name.target), " must be python:MODULE:FACTORY"));
  }
  if (name.target.empty()) throw UsageError(concat("an environment's name must follow ", quote(name.kind + ':')));
}

std::vector<Team> read_teams(config::Reader& reader, std::vector<Team> found) {
  const auto seats = static_cast<double>(found.size());
  reader.read("teams", found, {0, seats - 1}, {seats, seats});
  for (Team next = 0; const Team team : found) {
    if (team > next) reader.fail("teams", "must give each agent's team, numbered from 0 in the order that they appear");
    next = std::max(next, team + 1);
  }
  return found;
}

std::shared_ptr<const Ruleset> read_ruleset(const OutsideName& name, config::Reader reader, Cache& cache) {
  check_form(name);
  const config::Settings keywords = reader.read_any(own_section);
  const Json arguments = settings_to_json(keywords);
  const std::scoped_lock lock(cache.mutex);
  const auto& [pool, survey] = cache.by_keywords.try_emplace(to_line(arguments), name, arguments).first->second;

  config::Reader own = reader.section(own_section);
  const std::vector<Team> seating = read_teams(own, survey.teams());
  bool agent_input = survey.confuses_agents();
  own.read("agent_input", agent_input);
  reader.finish();
  auto ruleset = std::make_shared<HostRuleset>(
      pool, std::make_shared<const Layout>(name.identity(), pool->description(), agent_input), reader.resolved(),
      seating);
  ruleset->traits = survey.traits(seating);
  if (seating == survey.teams()) ruleset->changed_rules.erase(concat(own_section, ".teams"));
  if (agent_input == survey.confuses_agents()) ruleset->changed_rules.erase(concat(own_section, ".agent_input"));
  return ruleset;
}

/// The reply to one long request, from a host that is idle or still starting.
Json ask(Host& host, const Json& request) {
  while (!host.has_started()) {
    is_readable(host.process().socket(), Seconds(1));
    host.receive();
    host.check_health(Seconds(1));
  }
  host.process().send(request);
  return host.process().await(longest_walk);
}

}  // namespace

std::function<std::shared_ptr<const Ruleset>(config::Reader)> HostRuleset::reader_of(const OutsideName& name) {
  return [name, cache = std::make_shared<Cache>()](config::Reader reader) {
    return read_ruleset(name, std::move(reader), *cache);
  };
}

HostRuleset::HostRuleset(std::shared_ptr<HostPool> pool, std::shared_ptr<const Layout> its_layout,
                         const config::Settings& options, std::vector<Team> seating)
    : OutsideRuleset(std::move(its_layout), options, std::move(seating)), pool_(std::move(pool)) {
  int floats = 1;
  for (const Layout::Agent& agent : layout->agents()) floats += agent.observation.size;
  matches_at_once = std::clamp(most_floats_at_once / floats, 2, usual_matches);
}

std::unique_ptr<VectorEnv> HostRuleset::make_env(int count) const {
  return std::make_unique<HostEnv>(std::make_shared<const EnvSpec>(*this), pool_, count, usable_cpus(), false);
}

std::unique_ptr<VectorEnv> HostRuleset::make_overlapping_env(int count, int cpus) const {
  return std::make_unique<HostEnv>(std::make_shared<const EnvSpec>(*this), pool_, count, cpus, true);
}

std::int64_t HostRuleset::play_at_random(int /*matches*/, Random& /*random*/) const {
  throw UsageError(
      concat(info.name, " runs in other processes, whose CPU time is not measured here. Use 'bench train'"));
}

Json HostRuleset::packages() const { return pool_->description().value("packages", Json::object()); }

bool HostRuleset::is_walkable() const { return pool_->description().value("walkable", Json()) == true; }

double HostRuleset::exploitability(
    const std::function<std::vector<float>(const BatchView&, std::span<const int>)>& policy) const try {
  const auto host = pool_->take(1);
  const Json walked = ask(*host, {{"walk", true}});
  Batch rows(encoding);
  std::vector<int> previous;
  for (const Json& position : member(walked, "positions")) {
    const auto seat = static_cast<Seat>(as_integer(position.at(0), "a position's seat", 0, info.seats - 1));
    const Layout::Agent& agent = layout->agents()[seat];
    std::vector<float> observation;
    const Json* no_mask = nullptr;
    agent.observation.flatten(position.at(1), "a position", observation, no_mask);
    const auto fault = layout->fault_in_observation(seat, observation);
    expect(!fault, fault.value_or(""));
    std::vector<std::uint8_t> mask(agent.mask_size);
    for (const Json& action : position.at(2)) mask[as_integer(action, "an action", 0, agent.mask_size - 1)] = 1;
    if (position.size() > 3)
      previous.push_back(static_cast<int>(as_integer(position[3], "an earlier position", -1, std::ssize(rows) - 1)));
    layout->add_observation(seat, observation, mask, rows);
    rows.actions.emplace_back();
    rows.target_masks.end_row();
  }
  const std::vector<float> all = policy(rows.view(), previous);
  std::vector<std::vector<float>> of_legal(rows.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (rows.choice_masks.items[i] != 0) of_legal[i / encoding.choices].push_back(all[i]);
  }
  return ask(*host, {{"probabilities", of_legal}}).at("exploitability");
} catch (const Failure& failure) {
  throw std::runtime_error(concat("the host of ", info.name, " failed: ", failure.what(), '\n', failure.traceback));
}

}  // namespace palestra::host
