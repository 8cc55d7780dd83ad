#pragma once

#include <map>

#include "policies/adaptation.hpp"
#include "policies/profile_memory.hpp"

namespace palestra {

/// What a policy at the adaptive level remembers: an `Adaptation` for each side that it has met, by name.
class AdaptiveMemory final : public ProfileMemory {
 public:
  /// With no policy's name, it takes that of the memory which it reads.
  explicit AdaptiveMemory(std::string policy = "") : policy_(std::move(policy)) {}

  Adaptation toward(const std::string& rivals) const;
  Adaptation& meet(const std::string& rivals) { return by_rivals_[rivals]; }

 private:
  Json write() const override;
  void read(const Json& written) override;
  Json summary() const override;
  Json profile(const std::string& name) const override;
  std::vector<Known> known_players() const override;
  Json write_common() const override;
  Json write_profile(const std::string& name) const override;
  void read_profiles(const Json& written, const ProfileSource& profiles) override;

  std::string policy_;
  std::map<std::string, Adaptation> by_rivals_;
};

}  // namespace palestra
