#pragma once

#include <mutex>

#include <nlohmann/json.hpp>

#include "policies/adaptation.hpp"
#include "policies/contestant.hpp"

namespace palestra {

/// Which player a request wants, and how it is to play.
struct PlayerChoice {
  std::string name = "champion";  ///< A level and a style may follow it, each after a colon.
  std::optional<std::string> level;
  std::optional<std::string> style;
  Json adaptation;  ///< Null if there is none.

  /// From the members `player`, `level`, `style` and `adaptation`. Throws on one of the wrong kind.
  static PlayerChoice read(const Json& object);
  Json write() const;
};

/// A player that requests can choose, at any level and in any style. Any thread may use it.
class OfferedPlayer {
 public:
  struct Chosen {
    std::shared_ptr<Player> player;        ///< It may be shared by all who ask, so a bot is only for `Player::answer`.
    std::optional<Adaptation> adaptation;  ///< If its level is adaptive.
  };

  /// `game` is the entry under the rules to be played, and must outlive this.
  OfferedPlayer(const GameEntry& game, Contestant contestant)
      : game_(game),
        contestant_(std::move(contestant)),
        outside_ruleset_(contestant_.policy ? contestant_.policy->outside_ruleset() : nullptr) {}

  const GameEntry& game() const { return game_; }
  const Contestant& contestant() const { return contestant_; }
  const std::string& name() const { return contestant_.name; }
  /// Null unless it plays an outside environment, whose spaces it then carries.
  const std::shared_ptr<const Ruleset>& outside_ruleset() const { return outside_ruleset_; }

  /// Throws `BadInput` on a level, style or adaptation that it cannot have, or rules that it was not trained for.
  Chosen choose(const PlayerChoice& choice, const std::shared_ptr<const Ruleset>& ruleset) const;
  /// Likewise, as it was trained, whatever level and style it is offered at.
  std::shared_ptr<Player> at_full_strength(const std::shared_ptr<const Ruleset>& ruleset) const;

 private:
  Contestant modified_by(const PlayerChoice& choice) const;

  const GameEntry& game_;
  Contestant contestant_;
  std::shared_ptr<const Ruleset> outside_ruleset_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<Player> player_;
  mutable std::shared_ptr<const Ruleset> familiar_;  ///< The last rules found fit. Checking takes longer than a move.
};

}  // namespace palestra
