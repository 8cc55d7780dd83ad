#pragma once

#include <functional>

#include "engine/outside/name.hpp"
#include "engine/outside/outside_ruleset.hpp"

namespace palestra::host {

class HostPool;

/// An outside environment that this process may run.
class HostRuleset final : public OutsideRuleset {
 public:
  /// A function that takes a section's options as the keyword arguments, except for those under `palestra`. It opens
  /// and surveys the environment once for each set of them, and throws `UsageError` if that cannot be used.
  static std::function<std::shared_ptr<const Ruleset>(config::Reader)> reader_of(const OutsideName& name);

  HostRuleset(std::shared_ptr<HostPool> pool, std::shared_ptr<const Layout> its_layout, const config::Settings& options,
              std::vector<Team> seating);

  std::unique_ptr<VectorEnv> make_env(int count) const override;
  std::unique_ptr<VectorEnv> make_overlapping_env(int count, int cpus) const override;
  std::int64_t play_at_random(int matches, Random& random) const override;

  /// The versions of what its host has installed, by name, if it says.
  Json packages() const;

  /// Whether its host can walk the whole game, and so give the figure below.
  bool is_walkable() const;
  /// The mean, over the seats, of what a best response gains. `policy` gives [rows, choices] probabilities.
  double exploitability(const std::function<std::vector<float>(const BatchView&, std::span<const int>)>& policy) const;

 private:
  std::shared_ptr<HostPool> pool_;
};

}  // namespace palestra::host
