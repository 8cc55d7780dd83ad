#pragma once

#include <map>

#include "policies/contestant_sampling.hpp"
#include "policies/profile_memory.hpp"

namespace palestra {

/// A policy at the adaptive level, for a program that tells it of its matches. Its memory has an `Adaptation` for each
/// side that it has met, by name. The game and the rules must outlive it.
class AdaptivePlayer final : public Player, public ProfileMemory {
 public:
  /// What a memory's file gives as its bot.
  static constexpr std::string_view owner = adaptive_level;

  /// `policy` is the contestant's, at any level.
  AdaptivePlayer(std::unique_ptr<Player> policy, Contestant contestant, const GameEntry& game, const Ruleset& ruleset);

  void play(VectorEnv& env, std::span<const Turn> turns) override;
  Json explain(const VectorEnv& env, const Turn& turn) const override;
  void follow(VectorEnv& env, const Turn& turn) const override { policy_->follow(env, turn); }

  Memory* memory() override { return this; }
  /// It finds its own seats by the contestant's name, and throws `UsageError` if they are in more than one team.
  void begin_game(int env_id, std::span<const std::string> names) override;
  void end_game(int env_id, const Record& record) override;

 private:
  struct Meeting {
    std::string rivals;
    std::optional<Team> own_team;  ///< Nothing if it only comments on the match.
    std::unique_ptr<Player> player;
  };

  Json write() const override;
  void read(const Json& written) override;
  Json summary() const override;
  Json profile(const std::string& name) const override;
  std::vector<Known> known_players() const override;
  Json write_common() const override;
  Json write_profile(const std::string& name) const override;
  void read_profiles(const Json& written, const ProfileSource& profiles) override;

  std::unique_ptr<Player> policy_;
  Contestant contestant_;
  const GameEntry& game_;
  const Ruleset& ruleset_;
  std::map<std::string, Adaptation> by_rivals_;
  std::map<int, Meeting> meetings_;  ///< By match.
};

}  // namespace palestra
