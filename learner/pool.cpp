#include "learner/pool.hpp"

#include "config/files.hpp"
#include "config/text.hpp"
#include "learner/run_folder.hpp"

namespace palestra {

void Pool::add(std::int64_t version, const Policy& policy) {
  create_directories(folder_);
  write_file(file_of(version), policy.to_bytes());
  auto& members = state_.members;
  while (std::ssize(members) >= options_.capacity) {
    members.erase(members.begin() + state_.random.below(static_cast<int>(members.size())));
  }
  members.push_back(version);
}

Lineup Pool::draw_residents(const Ruleset& ruleset, const Log& log) {
  Lineup residents;
  std::vector<std::int64_t> undrawn = state_.members;
  Random random(derive_seed(state_.random.state(), undrawn.empty() ? 0 : undrawn.back()));
  while (options_.share > 0 && !undrawn.empty() && std::ssize(residents) < options_.resident) {
    std::swap(undrawn[random.below(static_cast<int>(undrawn.size()))], undrawn.back());
    const std::int64_t version = undrawn.back();
    undrawn.pop_back();
    try {
      residents.push_back({Contestant::of_policy(concat("past-", version), file_of(version), ruleset), Rival::pool});
    } catch (const std::runtime_error& error) {
      log(concat("warning: a member leaves the pool: ", error.what()));
      std::erase(state_.members, version);
    }
  }
  for (Opponent& resident : residents) resident.share = options_.share / static_cast<double>(residents.size());
  return residents;
}

void Pool::sweep() const {
  for (const std::int64_t version : numbered_files(folder_)) {
    if (!std::ranges::binary_search(state_.members, version)) remove(file_of(version));
  }
}

std::filesystem::path Pool::file_of(std::int64_t version) const { return numbered_file(folder_, version); }

}  // namespace palestra
