#include "policies/adaptive_memory.hpp"

#include <nlohmann/json.hpp>

namespace palestra {

Adaptation AdaptiveMemory::toward(const std::string& rivals) const {
  const auto known = by_rivals_.find(rivals);
  return known == by_rivals_.end() ? Adaptation() : known->second;
}

Json AdaptiveMemory::write_common() const { return {{"policy", policy_}}; }

Json AdaptiveMemory::write() const {
  Json written = write_common();
  written["players"] = Json::object();
  for (const auto& [name, adaptation] : by_rivals_) written["players"][name] = adaptation.write();
  return written;
}

void AdaptiveMemory::read(const Json& written) {
  read_profiles(written, [&](const MemberVisitor& visit) {
    for (const auto& [name, profile] : member(written, "players").items()) visit(name, profile);
  });
}

void AdaptiveMemory::read_profiles(const Json& written, const ProfileSource& profiles) {
  check_keys(written, "the memory", {"policy", "players"});
  std::map<std::string, Adaptation> by_rivals;
  profiles([&](const std::string& name, const Json& profile) { by_rivals[name] = Adaptation::read(profile); });
  if (policy_.empty()) policy_ = as_text(member(written, "policy"), "policy");
  by_rivals_ = std::move(by_rivals);
}

Json AdaptiveMemory::summary() const { return write(); }

Json AdaptiveMemory::write_profile(const std::string& name) const { return profile(name); }

Json AdaptiveMemory::profile(const std::string& name) const {
  const auto found = by_rivals_.find(name);
  return found == by_rivals_.end() ? Json() : found->second.write();
}

std::vector<ProfileMemory::Known> AdaptiveMemory::known_players() const {
  std::vector<Known> known;
  known.reserve(by_rivals_.size());
  for (const auto& [name, adaptation] : by_rivals_) known.push_back({name, adaptation.matches});
  return known;
}

}  // namespace palestra
