#pragma once

#include <algorithm>
#include <map>
#include <string>

namespace palestra {

/// One player's games against another. A win is a point, and a draw a half.
struct Score {
  double games = 0;
  double points = 0;

  bool operator==(const Score&) const = default;
};

/// Who has played whom, by name, and how it went.
class Payoffs {
 public:
  using Pairing = std::pair<std::string, std::string>;

  void add(const std::string& player, const std::string& rival, Score score) {
    Score& total = scores_[std::minmax(player, rival)];
    total.games += score.games;
    total.points += player < rival ? score.points : score.games - score.points;
  }

  /// From the player's side; no games if they have not met.
  Score of(const std::string& player, const std::string& rival) const {
    const auto found = scores_.find(std::minmax(player, rival));
    if (found == scores_.end()) return {};
    const auto [games, points] = found->second;
    return {games, player < rival ? points : games - points};
  }

  bool has(const std::string& player) const {
    return std::ranges::any_of(scores_, [&](const auto& entry) { return includes(entry.first, player); });
  }

  void forget(const std::string& player) {
    std::erase_if(scores_, [&](const auto& entry) { return includes(entry.first, player); });
  }

  /// Each pairing once, from the side of its first player.
  const std::map<Pairing, Score>& all() const { return scores_; }

  bool operator==(const Payoffs&) const = default;

 private:
  static bool includes(const Pairing& pairing, const std::string& player) {
    return pairing.first == player || pairing.second == player;
  }

  std::map<Pairing, Score> scores_;
};

}  // namespace palestra
