// What `profesional` has seen of one player.
#pragma once

#include <span>

#include "policies/bots/mus/behaviour_agent.hpp"
#include "policies/bots/mus/deeds.hpp"

namespace palestra::mus {

/// The first three affect play, and the rest only describe the player.
enum class Rate : std::uint8_t {
  aggression,
  bluff_frequency,
  acceptance_rate,
  rejection_rate,
  raise_rate,
  bet_with_strong,
  bet_with_weak,
  accept_with_weak,
  risk_tolerance,
  ordago_rate,
  mus_rate,
};

struct RateInfo {
  const char* name;
  double prior;
};

/// By `Rate`.
inline constexpr std::array<RateInfo, 11> rate_infos = {{
    {"aggression", 0.30},
    {"bluff_frequency", 0.15},
    {"acceptance_rate", 0.45},
    {"rejection_rate", 0.50},
    {"raise_rate", 0.10},
    {"bet_with_strong", 0.70},
    {"bet_with_weak", 0.10},
    {"accept_with_weak", 0.20},
    {"risk_tolerance", 0.30},
    {"ordago_rate", 0.03},
    {"mus_rate", 0.50},
}};

struct Observations {
  std::array<ByLance<std::array<Count, score_contexts>>, rate_infos.size()> rates{};
  std::array<ByLance<Tell>, habit_names.size()> tells{};

  void add(const Deed& deed);
  void fade(double factor);

  Count overall(Rate rate) const;
  /// Each step draws the next towards it: the prior, all that was seen, the lance, and the lance at this score.
  Estimate estimate(Rate rate) const;
  Estimate estimate(Rate rate, Lance lance, ScoreContext context) const;

  bool operator==(const Observations&) const = default;

 private:
  void add_to_rates(const Deed& deed);
  void add_to_tells(const Deed& deed);
};

/// A long memory, which is the one that is saved, and a recent one that notices a change of style.
class PlayerModel {
 public:
  PlayerModel() = default;
  PlayerModel(const Observations& lasting, std::int64_t games) : lasting_(lasting), games_(games) {}

  /// The player's own deeds in one game.
  void add_game(std::span<const Deed> deeds);

  Habits habits(Lance lance, ScoreContext context) const;

  const Observations& lasting() const { return lasting_; }
  std::int64_t games() const { return games_; }

 private:
  bool has_changed_style() const;

  Observations lasting_;
  Observations recent_;
  std::int64_t games_ = 0;
};

}  // namespace palestra::mus
