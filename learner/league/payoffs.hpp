#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace palestra {

/// One player's games against another. A win is a point, and a draw a half.
struct Score {
  double games = 0;
  double points = 0;

  bool operator==(const Score&) const = default;
};

/// Who has played whom, and how it went. All is kept in order of name, so the same results give the same table, in
/// whatever order they came.
class Payoffs {
 public:
  struct Pairing {
    std::size_t player;  ///< A place in `players()`, and no later than the rival's.
    std::size_t rival;
    Score score;  ///< From the player's side.

    bool operator==(const Pairing&) const = default;
  };

  void add(const std::string& player, const std::string& rival, Score score);
  /// Drops the player's results, and whoever has no others.
  void forget(const std::string& player);

  /// From the player's side; no games if they have not met.
  Score of(const std::string& player, const std::string& rival) const;
  /// Likewise, against each rival that it has met.
  std::map<std::string, Score> results_of(const std::string& player) const;
  bool has(const std::string& player) const { return place_of(player).has_value(); }

  const std::vector<std::string>& players() const { return players_; }
  const std::vector<Pairing>& pairings() const { return pairings_; }

  bool operator==(const Payoffs&) const = default;

 private:
  std::optional<std::size_t> place_of(const std::string& player) const;
  /// Returns the player's place, making one if there is none.
  std::size_t admit(const std::string& player);
  /// Where the pairing is, or would go.
  std::vector<Pairing>::const_iterator find(std::size_t player, std::size_t rival) const;

  std::vector<std::string> players_;
  std::vector<Pairing> pairings_;
};

}  // namespace palestra
