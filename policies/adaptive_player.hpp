#pragma once

#include <map>

#include "policies/adaptive_memory.hpp"
#include "policies/contestant_sampling.hpp"

namespace palestra {

/// A policy at the adaptive level, for a program that tells it of its matches. The game and the rules must outlive it.
class AdaptivePlayer final : public Player {
 public:
  /// What a memory's file gives as its bot.
  static constexpr std::string_view owner = adaptive_level;

  /// `policy` is the contestant's, at any level.
  AdaptivePlayer(std::unique_ptr<Player> policy, Contestant contestant, const GameEntry& game, const Ruleset& ruleset);

  void play(VectorEnv& env, std::span<const Turn> turns) override;
  Json explain(const VectorEnv& env, const Turn& turn) const override;
  void follow(VectorEnv& env, const Turn& turn) const override { policy_->follow(env, turn); }

  Memory* memory() override { return &memory_; }
  /// It finds its own seats by the contestant's name, and throws `UsageError` if they are in more than one team.
  void begin_game(int env_id, std::span<const std::string> names) override;
  void end_game(int env_id, const Record& record) override;

 private:
  struct Meeting {
    std::string rivals;
    std::optional<Team> own_team;  ///< Nothing if it only comments on the match.
    std::unique_ptr<Player> player;
  };

  std::unique_ptr<Player> policy_;
  Contestant contestant_;
  const GameEntry& game_;
  const Ruleset& ruleset_;
  AdaptiveMemory memory_;
  std::map<int, Meeting> meetings_;  ///< By match.
};

}  // namespace palestra
