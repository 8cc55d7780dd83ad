#include "policies/bots/clash/ladder/strategist.hpp"

#include "engine/clash/ladder/game/aims.hpp"
#include "policies/bots/clash/ladder/forecast.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr float match_worth = 100;
/// Of a spell's cost: below this, its best aim is not worth running ahead.
constexpr float promising = 0.45F;
/// An enemy that is further away than this is left to come.
constexpr int danger_line = 21 * tile_size;

struct Candidate {
  Move move;
  float gain = 0;
};

class Search {
 public:
  Search(const Strategist& style, const View& view)
      : style_(style),
        view_(view),
        traits_(view.rules->traits),
        focus_(view),
        obstacles_(view.obstacles()),
        elixir_(static_cast<float>(view.elixir) * 10 / static_cast<float>(view.rules->most_elixir)),
        rival_elixir_(estimate_rival_elixir(view)),
        start_(battle_at_landing(view)) {}

  Move best_move() {
    Candidate best{.gain = least_gain()};
    for (int slot = 0; slot < hand_size; ++slot) {
      if (!view_.ready[slot]) continue;
      for (const Tile tile : places(view_.hand[slot])) {
        const float gain = gain_of(view_.card_in(slot), tile);
        if (gain > best.gain) best = {{slot, tile}, gain};
      }
    }
    return best.move;
  }

 private:
  bool is_rich() const { return elixir_ >= style_.spend_from; }

  bool is_threatened() const {
    return focus_.threat != nullptr && focus_.threat->position.y - focus_.threat->unit->range < danger_line;
  }

  bool is_pushing() const { return focus_.leader != nullptr && focus_.leader->position.y > south_edge - 4 * tile_size; }

  float least_gain() const {
    if (is_rich()) return -match_worth;
    return static_cast<float>(style_.margin) * std::clamp((10 - elixir_) / 5, 0.0F, 1.0F);
  }

  std::vector<Aim> aims_of_spell(int card) const {
    const SpellTraits& spell = traits_.of_card(card).spell;
    const SpellAims aims = aim_spell(view_, card);
    const float enough = promising * static_cast<float>(view_.rules->card(card).cost);
    std::vector<Aim> chosen;
    if (aims.best.worth >= enough || is_rich()) chosen.push_back(Aim::best_spell);
    if (aims.best_with_tower.worth >= enough || is_rich()) chosen.push_back(Aim::best_spell_with_tower);
    if (is_closing() && spell.tower_damage > 0) chosen.push_back(Aim::weaker_tower);
    if (focus_.threat != nullptr && focus_.threat->position.y < south_edge) {
      const Role role = traits_.of_card(card).role;
      if (role == Role::pulling_spell) chosen.insert(chosen.end(), {Aim::inside_before_threat, Aim::behind_threat});
      if (role == Role::rolling_spell) chosen.push_back(Aim::before_threat);
      if (role == Role::stunning_spell) chosen.push_back(Aim::on_threat);
    }
    return chosen;
  }

  std::vector<Aim> aims_of_troop(int card) const {
    const Card& played = view_.rules->card(card);
    const Unit& unit = main_unit(played.spawns);
    const bool fights = (unit.targets & layer::troops) != 0;
    std::vector<Aim> chosen;
    if (is_threatened() && !unit.is_troop())
      chosen = {Aim::centre, Aim::well_inside_before_threat, Aim::well_before_threat};
    if (is_threatened() && unit.is_troop()) {
      chosen = {Aim::inside_before_threat};
      if (fights && unit.melee) chosen.insert(chosen.end(), {Aim::on_threat, Aim::on_support, Aim::well_before_threat});
      if (fights && !unit.melee) chosen.insert(chosen.end(), {Aim::far_before_threat, Aim::well_inside_before_threat});
    }
    if (!is_rich() && !is_pushing() && rival_elixir_ > elixir_ - 3) return chosen;
    if (is_pushing() && unit.is_troop()) chosen.push_back(Aim::behind_leader);
    chosen.push_back(played.place == Place::own_ground ? Aim::weaker_bridge : Aim::weaker_tower);
    if (is_rich()) chosen.push_back(unit.is_troop() ? Aim::behind_king : Aim::centre);
    return chosen;
  }

  std::vector<Tile> places(int card) const {
    const Card& played = view_.rules->card(card);
    std::vector<Aim> aims;
    if (!played.is_spell()) {
      aims = aims_of_troop(card);
    } else if (traits_.of_card(card).spell.damage > 0) {
      aims = aims_of_spell(card);
    } else if (is_rich() || is_pushing() || rival_elixir_ < 4) {
      aims = {Aim::weaker_tower};
    }
    const TileSet legal = obstacles_.legal_tiles(played);
    std::vector<Tile> found;
    for (const Aim aim : aims) {
      const auto tile = tile_of(aim, view_, focus_, card, legal);
      if (tile && std::ranges::count(found, *tile) == 0) found.push_back(*tile);
    }
    return found;
  }

  /// Whether spells alone could fell the rival's weaker tower in a cycle or two, or the clock is about to decide.
  bool is_closing() const {
    int damage = 0;
    for (const int card : view_.hand) damage += card == no_card ? 0 : traits_.of_card(card).spell.tower_damage;
    const int left = view_.rules->regular_ticks + view_.rules->overtime_ticks - view_.tick;
    return view_.tower(enemy, focus_.weaker).hp <= 2 * damage || left < 10 * ticks_per_second;
  }

  float gain_of(const Card& card, Tile tile) {
    if (!waiting_) waiting_ = outcome(start_);
    Battle battle = start_;
    battle.play(own, card, point_of_play(own, card, tile));
    const Outcome played = outcome(battle);
    // The rival can answer troops, but not a spell.
    const bool is_certain = card.is_spell() && card.delivers.members.empty() && (!card.zone || card.zone->pulses > 0);
    const float prevented = is_certain ? 0 : static_cast<float>(style_.caution) * std::min(1.0F, rival_elixir_ / 7);
    return played.defence - waiting_->defence + (1 - prevented) * (played.attack - waiting_->attack) -
           static_cast<float>(card.cost);
  }

  struct Outcome {
    float defence = 0;  ///< Both sides' units, and the seat's own towers.
    float attack = 0;   ///< The rival's towers.
  };

  Outcome outcome(Battle battle) const {
    battle.run(static_cast<int>(style_.horizon_seconds * ticks_per_second));
    Outcome result;
    for (const Body& body : battle.bodies) {
      float worth = traits_.worth(*body.unit, body.hp, body.shield);
      if (body.unit->kind == Kind::tower) {
        worth = static_cast<float>(style_.tower_weight) * tower_worth(body, worth);
        (body.seat == own ? result.defence : result.attack) += body.seat == own ? worth : -worth;
      } else if (body.seat == own) {
        result.defence += worth * (body.position.y > north_edge ? static_cast<float>(style_.survivors) : 0.85F);
      } else {
        result.defence -= worth;
      }
    }
    if (battle.winner)
      (battle.winner == own ? result.attack : result.defence) += battle.winner == own ? match_worth : -match_worth;
    return result;
  }

  /// A tower's last hit points matter most, and a king that is woken fights on for the whole match.
  static float tower_worth(const Body& tower, float plain) {
    constexpr float last_quarter = 8;
    constexpr float awake = 2;
    if (!tower.alive()) return 0;
    const float share = static_cast<float>(tower.hp) / static_cast<float>(tower.unit->hp);
    return plain + last_quarter * std::min(1.0F, 4 * share) + (tower.active_from == never ? 0 : awake);
  }

  const Strategist& style_;
  const View& view_;
  const Traits& traits_;
  Focus focus_;
  Obstacles obstacles_;
  float elixir_;  ///< In tenths of the most.
  float rival_elixir_;
  Battle start_;
  std::optional<Outcome> waiting_;
};

}  // namespace

Strategist Strategist::read(config::Reader& reader) {
  Strategist style;
  reader.read("horizon_seconds", style.horizon_seconds, {1, 60});
  reader.read("margin", style.margin, {-10, 10});
  reader.read("caution", style.caution, {0, 1});
  reader.read("survivors", style.survivors, {0, 2});
  reader.read("tower_weight", style.tower_weight, {0, 10});
  reader.read("spend_from", style.spend_from, {0, 10});
  return style;
}

Move Strategist::choose(const View& view, Random& /*random*/) const {
  const bool thinks = view.from_outside || view.tick % ticks_per_second < view.rules->step;
  return thinks && std::ranges::count(view.ready, true) > 0 ? Search(*this, view).best_move() : Move{};
}

}  // namespace palestra::clash::ladder
