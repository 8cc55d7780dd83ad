// The partner agent: whether a refusal would be the team's last word.
#pragma once

#include "engine/mus/view.hpp"
#include "policies/bots/mus/behaviour_agent.hpp"

namespace palestra::mus {

/// The chance that the partner accepts the waiting bet after this seat has refused it.
inline double partner_cover(const View& view, const Habits& partner) {
  const Betting& betting = view.hand.betting();
  return betting.facing_bet() && betting.to_ask.contains(partner_of(view.seat)) ? partner.acceptance.value : 0;
}

}  // namespace palestra::mus
