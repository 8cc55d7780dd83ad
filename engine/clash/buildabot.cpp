// Reads a state as ClashRoyaleBuildABot detects it. docs/serving.md lists what that lacks, and what stands in for it.
#include "engine/clash/buildabot.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "engine/clash/clash.hpp"
#include "engine/clash/phases.hpp"

namespace palestra::clash {
namespace {

using buildabot::name_of;

/// The troop of a deck that a detected unit is, or else the one most like it: it attacks the same things, and is of
/// middling cost. Null for a building, or for what does not fight, as no troop is like those.
const Card* troop_like(const Rules& rules, const Deck& deck, const Json& unit) {
  const std::string name = name_of(unit);
  const Json target = unit.value("target", Json("ground"));
  Targets wanted = target == "all" ? Targets::all : Targets::ground;
  if (target == "buildings" || target == "building") wanted = Targets::buildings;
  const auto unlikeness = [&](const Card& card) {
    constexpr int middling_cost = 3;
    return std::pair(card.unit.targets != wanted, std::abs(card.cost - middling_cost));
  };
  const Card* nearest = nullptr;
  for (const int number : deck) {
    const Card& card = rules.cards[number];
    if (card.spell) continue;
    if (card.unit_name == name || card.name == name) return &card;
    if (nearest == nullptr || unlikeness(card) < unlikeness(*nearest)) nearest = &card;
  }
  return target.is_null() || unit.value("category", Json()) == "building" ? nullptr : nearest;
}

Json troop_of(const Card& card, const Json& detection, const char* side) {
  const Tile tile = off_the_water(buildabot::tile_of(detection));
  return {{"side", side},
          {"card", card.name},
          {"x", tile.centre().x},
          {"y", tile.centre().y},
          {"hp", std::max(1, card.unit.hp)}};
}

/// Nothing for `blank`. A card that the rule set lacks is refused: never played, such cards would soon fill the hand.
std::optional<int> card_in_slot(const Rules& rules, const Json& card) {
  const std::string name = name_of(card);
  if (name == "blank") return std::nullopt;
  for (const Card& one : rules.cards) {
    if (one.buildabot_name == name || one.name == name) return one.unit.card;
  }
  throw std::runtime_error(quote(name) + " is not in this rule set");
}

/// A blank slot holds a card of the deck that is not on show, and is unready, as is any slot that `ready` leaves out.
void add_cards(const Rules& rules, const Deck& deck, const Json& state, Json& view) {
  std::vector<std::optional<int>> shown;  // the next card, and then the hand
  for (const Json& card : as_list(member(state, "cards"), "cards", hand_size + 1, hand_size + 1)) {
    shown.push_back(card_in_slot(rules, card));
  }
  const auto ready = buildabot::ready_slots(state);
  for (int slot = 0; slot < hand_size; ++slot) {
    if (!ready[slot] || !shown[slot + 1]) view["unready"].push_back(slot);
  }
  for (std::optional<int>& card : shown) {
    if (!card)
      card =
          *std::ranges::find_if(deck, [&](int other) { return std::ranges::count(shown, std::optional(other)) == 0; });
    (view.contains("next_card") ? view["hand"].emplace_back() : view["next_card"]) = rules.cards[*card].name;
  }
}

Json view_of_state(const Rules& rules, const Json& state) {
  buildabot::check_state_keys(state);
  const Seat seat = buildabot::seat_of(state);
  const double most_elixir = static_cast<double>(rules.elixir.most_drops) / rules.elixir.drops_each;
  const auto drops = std::lround(buildabot::elixir_of(state, most_elixir) * rules.elixir.drops_each);
  const double last_frame = rules.total_frames - 1;
  const auto seconds = buildabot::seconds_of(state);
  const double frame = seconds ? *seconds * rules.frame_rate : rules.regulation_frames / 3.0;
  Json view = {{"seat", seat},
               {"frame", std::lround(std::min(frame, last_frame))},
               {"elixir_drops", drops},
               {"troops", Json::array()}};
  if (!rules.hide_enemy_elixir) view["enemy_elixir_drops"] = drops;

  add_cards(rules, rules.decks[seat], state, view);
  for (const bool is_enemy : {false, true}) {
    for (const bool on_right : {false, true}) {
      const double share = buildabot::princess_of(state, is_enemy, on_right);
      view["towers"].push_back({{"hp", std::lround(share * rules.princess_tower.hp)}});
    }
    view["towers"].push_back({{"hp", rules.king_tower.hp}});
  }
  for (const auto& [list, side, owner] :
       {std::tuple("allies", "own", seat), std::tuple("enemies", "enemy", enemy_of(seat))}) {
    for (const Json& detection : as_list(member(state, list), list, 0, rules.largest_crowd())) {
      const Card* card = troop_like(rules, rules.decks[owner], member(detection, "unit"));
      if (card != nullptr) view["troops"].push_back(troop_of(*card, detection, side));
    }
  }
  return view;
}

}  // namespace

View Clash::read_view(const Rules& rules, const Json& json) {
  return json.contains("allies") ? clash::read_view(rules, view_of_state(rules, json)) : clash::read_view(rules, json);
}

}  // namespace palestra::clash
