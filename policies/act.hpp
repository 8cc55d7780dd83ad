// One move for one view: what the server's /v1/act and every library answer with.
#pragma once

#include "policies/offered_player.hpp"

namespace palestra {

struct ActRequest {
  PlayerChoice player;
  std::optional<std::int64_t> seed;
  std::string game_id;
  Json view;
  std::optional<std::string> state;

  /// From an object whose keys the caller has checked. Throws if it has no view, or on a value of the wrong kind.
  static ActRequest read(Json object);
  /// The view's. Throws `BadInput` if the view is not an object.
  const Json& rules() const;
};

/// The answer: the `move`, the `player`, and whatever the caller must send with the next request. `spare_seed` is for
/// a request that has none, and `reasons` is as in `Question`. Throws `BadInput`.
Json act(const OfferedPlayer& offered, const std::shared_ptr<const Ruleset>& ruleset, const ActRequest& request,
         std::uint64_t spare_seed, Json* reasons = nullptr);

}  // namespace palestra
