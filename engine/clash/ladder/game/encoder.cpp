// How a network sees the ladder. No input stands for a card or a unit by name: each goes by its role and its figures.
#include <cmath>

#include "engine/clash/ladder/game/aims.hpp"
#include "engine/clash/ladder/game/ladder.hpp"
#include "engine/clash/ladder/game/sight.hpp"
#include "engine/clash/ladder/read_rules.hpp"
#include "engine/input_writer.hpp"

namespace palestra::clash::ladder {
namespace {

/// The arena cut into cells of whole tiles.
struct Cells {
  int width;
  int height;

  constexpr int count() const { return columns / width * (rows / height); }
  constexpr int of(Vec point) const {
    const Tile tile = Tile::at(point);
    return tile.row / height * (columns / width) + tile.column / width;
  }
};
constexpr Cells fine{2, 2};
constexpr Cells coarse{6, 4};

enum Plane : std::uint8_t { ground_hp, air_hp, damage, planes };
enum Property : std::uint8_t { held, ready, cost, bulk, force, effect, safety, properties };
enum Pending : std::uint8_t { spell_damage, bodies_to_come, pending_kinds };

// Where each group of sparse features starts.
constexpr int units_by_role = 0;
constexpr int units_by_figures = units_by_role + 2 * unit_roles * coarse.count();
constexpr int focused_units = units_by_figures + 2 * planes * fine.count();
constexpr int hand_cards = focused_units + 3 * unit_roles;
constexpr int next_card = hand_cards + card_roles * properties;
constexpr int rival_cards = next_card + card_roles;
constexpr int rival_queue = rival_cards + card_roles;
constexpr int pending_plays = rival_queue + card_roles;
constexpr int sparse_count = pending_plays + 2 * pending_kinds * coarse.count();

constexpr auto elixir_levels = thresholds(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
constexpr auto row_levels = thresholds(7, 9, 11, 13, 15, 17, 19, 22, 26);
constexpr int elixir_bytes = 1 + elixir_levels.size();
constexpr int tower_bytes = 3 * tower_count + 2 + 3;
constexpr int clock_bytes = 9;
constexpr int spending_bytes = 2 * 2;
constexpr int balance_bytes = 2 * 4;
constexpr int focus_bytes = 3 * (6 + row_levels.size());

/// From 0 to `most` times the full scale.
std::uint16_t scaled(float share, float most = 1) {
  return static_cast<std::uint16_t>(std::ceil(std::clamp(share, 0.0F, most) * full_scale));
}
float ratio(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }
float health(const SeenBody& body) { return ratio(body.hp + body.shield, body.unit->hp + body.unit->shield); }
int index_of(Role role) { return static_cast<int>(role); }

void observe_towers(const View& view, InputWriter& out) {
  std::array<int, 2> weakest{never, never};
  std::array<int, 2> standing{};
  for (const SeenBody& tower : std::span(view.bodies.begin(), tower_count)) {
    out.byte(scaled(health(tower)));
    out.byte(tower.hp > 0 ? scaled(1 - 4 * health(tower)) : 0);
    out.flag(tower.hp == 0);
    if (tower.hp == 0) continue;
    weakest[tower.side] = std::min(weakest[tower.side], tower.hp);
    ++standing[tower.side];
  }
  for (const Seat side : {own, enemy}) out.flag(view.tower(side, Tower::king).active_in != never);
  out.flag(standing[own] > standing[enemy]);
  out.flag(standing[own] < standing[enemy]);
  out.flag(weakest[own] > weakest[enemy]);
}

void observe_clock(const View& view, InputWriter& out) {
  const GameRules& rules = *view.rules;
  const bool overtime = view.tick >= rules.regular_ticks;
  const int left = rules.regular_ticks + (overtime ? rules.overtime_ticks : 0) - view.tick;
  const int rate = view.timed ? period_at(rules, view.tick).elixir_rate : 0;
  out.flag(view.estimated);
  out.flag(!view.timed);
  out.level(view.play_delay, 3 * ticks_per_second / 2);
  out.flag(rate >= 2);
  out.flag(rate >= 3);
  out.flag(view.timed && overtime);
  for (const int seconds : {180, 40, 10})
    out.byte(view.timed ? scaled(1 - ratio(left, seconds * ticks_per_second)) : 0);
}

/// What each side has spent of late, as a player would keep count.
void observe_spending(const View& view, InputWriter& out) {
  for (const auto& plays : view.plays) {
    for (const int seconds : {10, 30}) {
      float spent = 0;
      for (const Play& play : plays) {
        const float recent = std::max(0.0F, 1 - ratio(view.tick - play.tick, seconds * ticks_per_second));
        spent += static_cast<float>(view.rules->card(play.card).cost) * recent;
      }
      out.byte(scaled(spent / (8 + static_cast<float>(seconds) / 2)));
    }
  }
}

/// Each side's worth in each quarter of the arena.
void observe_balance(const View& view, InputWriter& out) {
  std::array<float, balance_bytes> worth{};
  for (const SeenBody& body : view.units()) {
    const int quarter = (body.position.y > north_edge ? 2 : 0) + (body.position.x > middle_x ? 1 : 0);
    worth[4 * body.side + quarter] += view.rules->traits.worth(*body.unit, body.hp, body.shield);
  }
  for (const float sum : worth) out.byte(scaled(sum / 14));
}

void observe_focused(const View& view, const SeenBody* body, InputWriter& out) {
  if (body == nullptr) {
    for (int byte = 0; byte < focus_bytes / 3; ++byte) out.byte(0);
    return;
  }
  out.byte(scaled(health(*body)));
  out.byte(scaled(view.rules->traits.worth(*body->unit, body->hp, body->shield) / 8));
  out.byte(scaled(ratio(body->position.x, arena_size.x)));
  out.flag(body->active_in > 0 || body->stunned_for > 0);
  out.flag(body->target != nobody);
  out.flag(body->target != nobody && body->target < tower_count);
  out.thermometer(Tile::at(body->position).row, row_levels);
}

class FeatureWriter {
 public:
  FeatureWriter(const View& view, std::vector<Feature>& features)
      : view_(view), traits_(view.rules->traits), focus_(view), features_(features) {}

  void add_units() {
    constexpr float usual_worth = 3;
    for (const SeenBody& body : view_.units()) {
      const UnitTraits& unit = traits_.of(*body.unit);
      const float size = std::sqrt(std::min(1.0F, unit.worth / usual_worth));
      add(units_by_role + (body.side * unit_roles + index_of(unit.role)) * coarse.count() + coarse.of(body.position),
          size * (0.3F + 0.7F * health(body)));
      const int cell = units_by_figures + body.side * planes * fine.count() + fine.of(body.position);
      add(cell + (body.unit->kind == Kind::air ? air_hp : ground_hp) * fine.count(), bulk_of(body.hp + body.shield));
      add(cell + damage * fine.count(), force_of(unit.damage_rate));
    }
    for (int place = 0; const SeenBody* body : {focus_.threat, focus_.support, focus_.leader}) {
      if (body != nullptr) add(focused_units + place * unit_roles + index_of(traits_.of(*body->unit).role), 1);
      ++place;
    }
  }

  void add_hand() {
    for (int slot = 0; slot < hand_size; ++slot) {
      if (is_named(view_, slot)) add_card(slot);
    }
    if (view_.next_card != no_card) add(next_card + index_of(traits_.of_card(view_.next_card).role), 0.5F);
  }

  /// Those that it has shown. Its last four plays are out of its hand.
  void add_rival_cards() {
    const auto& plays = view_.plays[enemy];
    std::array<bool, card_roles> shown{};
    for (int age = 0; age < plays.size(); ++age) {
      const int role = index_of(traits_.of_card(plays[plays.size() - 1 - age].card).role);
      if (std::exchange(shown[role], true)) continue;
      add((age < deck_size - hand_size ? rival_queue : rival_cards) + role, 0.4F);
    }
  }

  void add_pending_plays() {
    for (const Seat side : {own, enemy}) {
      for (const Play& play : view_.plays[side]) {
        if (view_.is_live_spell(side, play)) add_pending(side, play.card, play.point);
      }
    }
    for (const Tap& tap : view_.taps) add_pending(own, tap.card, tap.tile.centre());
  }

 private:
  float bulk_of(int hp) const { return std::sqrt(ratio(hp, view_.rules->set->princess.hp)); }
  static float force_of(int damage_rate) { return std::sqrt(ratio(damage_rate, 500)); }

  void add(int index, float weight) {
    if (weight > 0) features_.push_back({static_cast<std::uint16_t>(index), scaled(weight, 2)});
  }

  void add_card(int slot) {
    const CardTraits& card = traits_.of_card(view_.hand[slot]);
    const int first = hand_cards + index_of(card.role) * properties;
    const auto price = static_cast<float>(view_.card_in(slot).cost);
    add(first + held, 0.5F);
    if (!view_.ready[slot]) return;
    add(first + ready, 0.5F);
    add(first + cost, price / 12);
    if (card.spell.damage > 0) {
      const SpellAims aims = aim_spell(view_, view_.hand[slot]);
      add(first + bulk, bulk_of(card.spell.damage) / 2);
      add(first + force, aims.best_with_tower.worth / price);
      add(first + effect, aims.best.worth / price);
      add(first + safety, view_.tower(enemy, focus_.weaker).hp <= card.spell.tower_damage ? 2 : 0);
      return;
    }
    add(first + bulk, bulk_of(card.hp) / 2);
    add(first + force, force_of(card.damage_rate) / 2);
    if (focus_.threat == nullptr) return;
    const float near =
        std::clamp(ratio(arena_size.y * 3 / 4 - focus_.threat->position.y, arena_size.y / 3), 0.0F, 1.0F);
    add(first + effect, (card.targets & usual_layer(*focus_.threat->unit)) != 0 ? near : 0);
    add(first + safety, (card.layer & focus_.threat->unit->targets) == 0 ? near : 0);
  }

  void add_pending(Seat side, int card, Vec point) {
    const Pending kind = traits_.of_card(card).spell.damage > 0 ? spell_damage : bodies_to_come;
    add(pending_plays + (side * pending_kinds + kind) * coarse.count() + coarse.of(point),
        ratio(view_.rules->card(card).cost, 4));
  }

  const View& view_;
  const Traits& traits_;
  Focus focus_;
  std::vector<Feature>& features_;
};

}  // namespace

Encoding Ladder::encoding(const Rules& /*rules*/) {
  Encoding encoding{.version = 1,
                    .dense = elixir_bytes + tower_bytes + clock_bytes + spending_bytes + balance_bytes + focus_bytes,
                    .sparse = sparse_count,
                    .hidden = 1 + card_roles,
                    .vocabulary = "the ladder's roles",
                    .observed_rules = {"seat0.", "seat1.", "decks.", "detector."}};
  encoding.observed_rules.insert(encoding.observed_rules.end(), card_sections.begin(), card_sections.end());
  describe_actions(encoding);
  return encoding;
}

void Ladder::observe(const View& view, std::span<std::uint8_t> bytes) {
  const Sight sight(view);
  const View& seen = sight.view;
  InputWriter out(bytes);
  out.level(seen.elixir, seen.rules->most_elixir);
  out.thermometer(seen.elixir * static_cast<int>(elixir_levels.size()) / seen.rules->most_elixir, elixir_levels);
  observe_towers(seen, out);
  observe_clock(seen, out);
  observe_spending(seen, out);
  observe_balance(seen, out);
  const Focus focus(seen);
  for (const SeenBody* body : {focus.threat, focus.support, focus.leader}) observe_focused(seen, body, out);
}

void Ladder::observe_sparse(const View& view, std::vector<Feature>& features) {
  const Sight sight(view);
  FeatureWriter writer(sight.view, features);
  writer.add_units();
  writer.add_hand();
  writer.add_rival_cards();
  writer.add_pending_plays();
}

void Ladder::observe_hidden(Seat seat, std::span<std::uint8_t> bytes) const {
  const Player& rival = match_.player(enemy_of(seat));
  bytes[0] = scaled(ratio(rival.elixir, rules_->most_elixir));
  for (const int card : rival.hand) {
    if (card != no_card) bytes[1 + index_of(rules_->traits.of_card(card).role)] = full_scale;
  }
}

}  // namespace palestra::clash::ladder
