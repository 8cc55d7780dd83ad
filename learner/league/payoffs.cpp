#include "learner/league/payoffs.hpp"

#include <algorithm>

namespace palestra {
namespace {

Score reversed(Score score) { return {score.games, score.games - score.points}; }

}  // namespace

void Payoffs::add(const std::string& player, const std::string& rival, Score score) {
  if (rival < player) return add(rival, player, reversed(score));
  const std::size_t first = admit(player);
  const std::size_t second = admit(rival);  // it comes later, so it does not move the first
  const auto found = find(first, second);
  if (found == pairings_.end() || found->player != first || found->rival != second) {
    pairings_.insert(found, {first, second, score});
    return;
  }
  Score& total = pairings_[found - pairings_.begin()].score;
  total.games += score.games;
  total.points += score.points;
}

void Payoffs::forget(const std::string& player) {
  const std::optional<std::size_t> place = place_of(player);
  if (!place) return;
  std::erase_if(pairings_, [&](const Pairing& pairing) { return pairing.player == place || pairing.rival == place; });

  std::vector<std::size_t> places(players_.size());  // at first, 1 for each that stays
  for (const Pairing& pairing : pairings_) places[pairing.player] = places[pairing.rival] = 1;
  std::size_t kept = 0;
  for (std::size_t old = 0; old < places.size(); ++old) {
    if (places[old] == 0) continue;
    players_[kept].swap(players_[old]);
    places[old] = kept++;
  }
  players_.resize(kept);
  for (Pairing& pairing : pairings_) {
    pairing.player = places[pairing.player];
    pairing.rival = places[pairing.rival];
  }
}

Score Payoffs::of(const std::string& player, const std::string& rival) const {
  if (rival < player) return reversed(of(rival, player));
  const std::optional<std::size_t> first = place_of(player);
  const std::optional<std::size_t> second = place_of(rival);
  if (!first || !second) return {};
  const auto found = find(*first, *second);
  return found != pairings_.end() && found->player == first && found->rival == second ? found->score : Score();
}

std::map<std::string, Score> Payoffs::results_of(const std::string& player) const {
  const std::optional<std::size_t> place = place_of(player);
  std::map<std::string, Score> results;
  for (const Pairing& pairing : pairings_) {
    if (pairing.player == place) results[players_[pairing.rival]] = pairing.score;
    if (pairing.rival == place) results[players_[pairing.player]] = reversed(pairing.score);
  }
  return results;
}

std::optional<std::size_t> Payoffs::place_of(const std::string& player) const {
  const auto found = std::ranges::lower_bound(players_, player);
  return found != players_.end() && *found == player ? std::optional(found - players_.begin()) : std::nullopt;
}

std::size_t Payoffs::admit(const std::string& player) {
  const auto found = std::ranges::lower_bound(players_, player);
  const std::size_t place = found - players_.begin();
  if (found != players_.end() && *found == player) return place;
  players_.insert(found, player);
  for (Pairing& pairing : pairings_) {
    pairing.player += pairing.player >= place ? 1 : 0;
    pairing.rival += pairing.rival >= place ? 1 : 0;
  }
  return place;
}

std::vector<Payoffs::Pairing>::const_iterator Payoffs::find(std::size_t player, std::size_t rival) const {
  return std::ranges::lower_bound(pairings_, std::pair(player, rival), {},
                                  [](const Pairing& pairing) { return std::pair(pairing.player, pairing.rival); });
}

}  // namespace palestra
