#include "policies/outside/outside.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "engine/host/host_ruleset.hpp"
#include "engine/uniform_play.hpp"
#include "policies/outside/function_player.hpp"

namespace palestra {
namespace {

class UniformPlayer final : public Player {
 public:
  void play(VectorEnv& env, std::span<const Turn> turns) override { play_uniformly(env, turns); }
  Json explain(const VectorEnv& /*env*/, const Turn& /*turn*/) const override {
    throw UsageError("an outside environment has no records to explain");
  }
};

const host::HostRuleset& hosted(const Ruleset& ruleset) { return dynamic_cast<const host::HostRuleset&>(ruleset); }

GameEntry entry_of(const OutsideName& name) {
  GameEntry entry{.name = name.identity(), .read_rules = host::HostRuleset::reader_of(name)};
  entry.bots["random"] = [](config::Reader& /*reader*/) { return std::make_unique<UniformPlayer>(); };
  entry.exploitability = [](const Ruleset& ruleset, const ChoiceProbabilities& policy) {
    return hosted(ruleset).exploitability(policy);
  };
  entry.is_small = [](const Ruleset& ruleset) { return hosted(ruleset).is_walkable(); };
  return entry;
}

}  // namespace

void allow_outside(Catalogue& catalogue, std::string_view word, const std::filesystem::path& folder) {
  const auto typed = OutsideName::parse(word);
  if (!typed) return;
  const OutsideName name = typed->from(folder);
  if (!catalogue.allow(name)) return;
  catalogue.add(entry_of(name));
  if (name.kind == "python") catalogue.add_common_bot(name.identity(), function_player_maker(name));
}

}  // namespace palestra
