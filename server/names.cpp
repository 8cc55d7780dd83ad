#include "server/names.hpp"

#include <algorithm>

#include "server/platform.hpp"

namespace palestra::server {

NameIndex::NameIndex(const ProfileMemory& memory) {
  auto known = memory.known_players();
  std::ranges::stable_sort(known, std::greater(), &ProfileMemory::Known::games);
  for (const auto& [name, games] : known) add(name);
}

std::optional<std::string> NameIndex::stored_spelling(const std::string& name) const {
  if (stored_.contains(name)) return name;
  const auto found = stored_by_key_.find(name_key(name));
  return found == stored_by_key_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> NameIndex::find(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  return stored_spelling(name);
}

std::size_t NameIndex::size() const {
  const std::scoped_lock lock(mutex_);
  return stored_.size();
}

std::string NameIndex::reserve(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  if (const auto stored = stored_spelling(name)) return *stored;
  Reservation& reservation = reserved_by_key_.try_emplace(name_key(name), Reservation{name}).first->second;
  ++reservation.holders;
  return reservation.spelling;
}

void NameIndex::release(const std::string& spelling) {
  const std::scoped_lock lock(mutex_);
  const auto found = reserved_by_key_.find(name_key(spelling));
  if (found != reserved_by_key_.end() && --found->second.holders == 0) reserved_by_key_.erase(found);
}

void NameIndex::add(const std::string& spelling) {
  const std::string key = name_key(spelling);
  const std::scoped_lock lock(mutex_);
  stored_.insert(spelling);
  stored_by_key_.try_emplace(key, spelling);
  reserved_by_key_.erase(key);
}

}  // namespace palestra::server
