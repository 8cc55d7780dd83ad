// A rule set, turned once from seconds, tiles and pixels into frames, units and drops of elixir.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "config/reader.hpp"
#include "engine/clash/detector.hpp"
#include "engine/clash/tower_map.hpp"
#include "engine/clash/zones.hpp"

namespace palestra::clash {

inline constexpr int deck_size = 8;
inline constexpr int hand_size = 4;
inline constexpr int queue_size = deck_size - hand_size;
inline constexpr int max_cards = 32;
/// Troops on both sides together. Bodies refer to each other by 16-bit indices, and a frame costs the square of this.
inline constexpr int max_crowd = 8192;

/// The furthest that a crowd moves a troop in one frame.
inline constexpr int longest_push = 200;

/// Nothing flies, so `ground` and `all` differ only in the structured state.
enum class Targets { all, ground, buildings };

/// What all the bodies of one troop, or all the towers of one kind, have in common.
struct Unit {
  int radius = 0;
  int range = 0;
  int sight = 0;
  int step = 0;  ///< Walked in a frame.
  Targets targets = Targets::all;
  int hp = 0;
  int damage = 0;
  int hit_frames = 0;
  int shot_step = 0;  ///< Flown in a frame; 0 for melee.
  int deploy_frames = 0;
  bool resists_knockback = false;
  int card = -1;  ///< The number of the card that makes it; -1 for a tower.
  int kind = -1;  ///< Its place among the cards that are troops.

  bool is_tower() const { return card < 0; }
  bool ranged() const { return shot_step > 0; }
};

struct Spell {
  int radius = 0;
  int damage = 0;
  int tower_damage = 0;
  int knockback = 0;
};

struct Card {
  std::string name;
  int cost = 0;                ///< In elixir.
  std::optional<Spell> spell;  ///< Without one, the card is a troop.
  Unit unit;
  std::vector<Vec> formation;  ///< One offset a body, in the player's own view.
  std::string buildabot_name;
  std::string unit_name;  ///< What BuildABot calls one body.
  std::optional<int> buildabot_id;
};

/// A drop is what one frame adds early in a match.
struct ElixirRules {
  int drops_each = 0;
  int start_drops = 0;
  int most_drops = 0;
  int late_from = 0;  ///< The first frame that adds `late_rate` drops.
  int late_rate = 0;

  /// What frames `first` to `end` - 1 add, before the limit.
  int drops_over(int first, int end) const {
    return end - first + (late_rate - 1) * std::max(0, end - std::max(first, late_from));
  }
};

struct RewardWeights {
  double result = 0;        ///< For a win, and negated for a loss.
  double tower_damage = 0;  ///< For each HP taken from the enemy's towers, and negated for each lost.
  double tower = 0;         ///< Likewise, for each tower felled.
  double play = 0;
  double invalid = 0;
  double shaping = 0;  ///< For each elixir by which the lead in `material_lead` and in elixir held grows.
};

using Deck = std::array<std::uint8_t, deck_size>;

struct Rules {
  int frame_rate = 0;
  int frames_per_step = 15;
  int regulation_frames = 0;
  int total_frames = 0;  ///< With all of overtime.
  bool hide_enemy_elixir = false;
  bool king_wakes_on_crossing = false;
  int screen_offset = 0;
  ElixirRules elixir;
  RewardWeights rewards;
  Unit princess_tower;
  Unit king_tower;
  std::array<Vec, towers_per_side> tower_centres{};  ///< In their owner's view.
  std::vector<Card> cards;                           ///< By number.
  int troop_kinds = 0;
  std::array<Deck, 2> decks{};  ///< By seat, before the shuffle.
  Zones zones;
  TowerMap tower_map;
  Detector detector;
  std::vector<Rules> variants;  ///< What `vary` draws from.
  std::optional<int> variant;   ///< Of one of those, its place among them.

  int card_count() const { return static_cast<int>(cards.size()); }
  int price(int card) const { return cards[card].cost * elixir.drops_each; }
  std::optional<int> card_named(std::string_view name) const;
  std::vector<std::string> card_names() const;

  /// No match can have more troops than this at once, even if none ever dies.
  int largest_crowd() const;
};

/// Reads the options, over the rule set that `rule_set` names. What `reader` then holds as resolved names no file.
Rules read_rules(config::Reader& reader);

}  // namespace palestra::clash
