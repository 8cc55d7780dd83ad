#pragma once

#include <map>

#include "policies/bots/mus/player_model.hpp"
#include "policies/bots/mus/self_critique.hpp"
#include "policies/player.hpp"

namespace palestra::mus {

/// All that `profesional` remembers.
class Profiles final : public Memory {
 public:
  std::map<std::string, PlayerModel> players;
  SelfCritique critique;

  Json write() const override;
  void read(const Json& written) override;
  Json summary() const override;
  Json profile(const std::string& name) const override;
};

}  // namespace palestra::mus
