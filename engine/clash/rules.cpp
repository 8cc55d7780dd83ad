#include "engine/clash/rules.hpp"

#include <numeric>

#include "core/text.hpp"
#include "engine/clash/figures.hpp"
#include "engine/clash/rule_set.hpp"
#include "engine/clash/varied_rules.hpp"

namespace palestra::clash {
namespace {

// These limits keep every product in the engine inside an int.
constexpr config::Range hit_points{1, 1'000'000};
constexpr config::Range body_radius{0.05, 3};
constexpr config::Range reach{0.01, 30};
constexpr config::Range pause{0.001, 60};
constexpr int longest_walking_step = 2 * tile_size;
constexpr int longest_shot_step = 30 * tile_size;
constexpr int most_bodies = 32;
constexpr double longest_period = 3600;

constexpr RewardWeights sparse_rewards{.result = 1};
constexpr RewardWeights dense_rewards{.result = 10, .tower_damage = 0.001, .tower = 1, .play = 0.01, .invalid = -0.1};

/// The mode only picks the defaults, so it is not kept: a kept one would change the meaning of a weight left out.
RewardWeights read_rewards(config::Reader reader) {
  RewardWeights weights = sparse_rewards;
  if (const auto mode = reader.take("mode")) {
    const auto* text = std::get_if<std::string>(&mode->value);
    const std::string word = text != nullptr ? lower_case(trim(*text)) : "";
    if (word != "sparse" && word != "dense") reader.fail("mode", "must be one of sparse, dense");
    if (word == "dense") weights = dense_rewards;
  }
  constexpr config::Range any{-1000, 1000};
  reader.read("result", weights.result, any);
  reader.read("tower_damage", weights.tower_damage, any);
  reader.read("tower", weights.tower, any);
  reader.read("play", weights.play, any);
  reader.read("invalid", weights.invalid, any);
  reader.read("shaping", weights.shaping, any);
  return weights;
}

ElixirRules read_elixir(Figures figures) {
  ElixirRules elixir;
  const int most = figures.whole("most", {1, 100});
  elixir.drops_each = figures.frames("seconds_each", pause);
  elixir.most_drops = most * elixir.drops_each;
  elixir.start_drops = figures.whole("start", {0, static_cast<double>(most)}) * elixir.drops_each;
  elixir.late_from = figures.frames("late_after_seconds", {0, 2 * longest_period});
  elixir.late_rate = figures.whole("late_rate", {1, 10});
  return elixir;
}

Unit read_fighter(Figures& figures) {
  Unit unit;
  unit.hp = figures.whole("hp", hit_points);
  unit.damage = figures.whole("damage", hit_points);
  unit.hit_frames = figures.frames("hit_seconds", pause);
  unit.range = unit.sight = figures.distance("range", reach);
  unit.radius = figures.distance("radius", body_radius);
  if (figures.reader.has("shot_speed")) unit.shot_step = figures.step("shot_speed", longest_shot_step);
  return unit;
}

Vec read_centre(Figures& figures, std::string_view key, int least_x, int most_x) {
  const Vec centre = figures.points(key, {0, columns}, 1).front();
  if (centre.x < least_x * tile_size || centre.x > most_x * tile_size || centre.y >= south_edge) {
    figures.reader.fail(key, concat("must have x from ", least_x, " to ", most_x, " and y under 15"));
  }
  return centre;
}

void read_towers(const Figures& figures, Rules& rules) {
  Figures princesses = figures.section("princess");
  Figures kings = figures.section("king");
  rules.princess_tower = read_fighter(princesses);
  rules.king_tower = read_fighter(kings);
  rules.tower_centres = {read_centre(princesses, "left", 0, columns / 2 - 1),
                         read_centre(princesses, "right", columns / 2 + 1, columns),
                         read_centre(kings, "centre", 0, columns)};
  const int radius = rules.princess_tower.radius;
  rules.zones = Zones(rules.tower_centres, {radius, radius, rules.king_tower.radius});
}

Spell read_spell(Figures& figures) {
  return {.radius = figures.distance("radius", reach),
          .damage = figures.whole("damage", hit_points),
          .tower_damage = figures.whole("tower_damage", hit_points),
          .knockback = figures.distance("knockback", {0, 10}, 0)};
}

void read_troop(Figures& figures, Card& card) {
  Unit& unit = card.unit = read_fighter(figures);
  unit.step = figures.step("speed", longest_walking_step);
  unit.sight = figures.distance("sight", reach);
  if (unit.sight < unit.range) figures.reader.fail("range", "must be no more than 'sight'");
  unit.deploy_frames = figures.frames("deploy_seconds", pause, 1);
  figures.reader.read("targets", unit.targets,
                      {{"all", Targets::all}, {"ground", Targets::ground}, {"buildings", Targets::buildings}});
  figures.reader.read("resists_knockback", unit.resists_knockback);
  card.formation = figures.points("formation", {-5, 5}, most_bodies, {0, 0});
  figures.reader.read("unit_name", card.unit_name);
}

Card read_card(Figures& figures, const std::string& name, int most_elixir) {
  Card card{.name = name, .buildabot_name = name, .unit_name = name};
  card.cost = figures.whole("cost", {1, 100});
  if (card.cost > most_elixir) figures.reader.fail("cost", concat("is more than 'elixir.most', ", most_elixir));
  figures.reader.read("buildabot_name", card.buildabot_name);
  if (figures.reader.has("buildabot_id")) card.buildabot_id = figures.whole("buildabot_id", {0, 1e9});
  bool is_spell = false;
  figures.reader.read("kind", is_spell, {{"troop", false}, {"spell", true}});
  if (is_spell) {
    card.spell = read_spell(figures);
  } else {
    read_troop(figures, card);
  }
  return card;
}

std::vector<Card> read_cards(const Figures& all, int most_elixir) {
  const std::vector<std::string> names = all.reader.sections();
  const int count = static_cast<int>(names.size());
  std::vector<Card> cards(count);
  for (const std::string& name : names) {
    Figures figures = all.section(name);
    const int number = figures.whole("number", {0, std::min(count, max_cards) - 1.0});
    if (name == "king" || name == "princess") figures.reader.fail("number", "is of a card with a tower's name");
    if (const std::string& other = cards[number].name; !other.empty()) {
      // Blame the card that the user added, whose place in the alphabet says nothing.
      const bool other_built_in = all.section(other).reader.take("number")->origin.starts_with("arena1.toml:");
      all.section(other_built_in ? name : other)
          .reader.fail("number", concat("is also the number of ", quote(other_built_in ? other : name)));
    }
    cards[number] = read_card(figures, name, most_elixir);
    cards[number].unit.card = number;
  }
  return cards;
}

Deck read_deck(config::Reader reader, std::string_view key, const Rules& rules) {
  std::vector<std::string> names;
  reader.read(key, names, {deck_size, deck_size});
  Deck deck{};
  for (int i = 0; i < deck_size; ++i) {
    const auto card = rules.card_named(names[i]);
    if (!card) {
      reader.fail(key, concat("has the unknown card ", quote(names[i]), "; did you mean '",
                              nearest(lower_case(names[i]), rules.card_names()), "'?"));
    }
    deck[i] = static_cast<std::uint8_t>(*card);
    if (std::count(deck.begin(), deck.begin() + i, deck[i]) > 0) reader.fail(key, "repeats " + quote(names[i]));
  }
  return deck;
}

/// A card comes back to the hand only after the four in the queue ahead of it, so each play of it but the first
/// takes five steps, and its own price and at least that of the four cheapest cards.
int most_troops(const Rules& rules, const Deck& deck) {
  std::array<int, deck_size> prices{};
  std::ranges::transform(deck, prices.begin(), [&](int card) { return rules.price(card); });
  std::ranges::sort(prices);
  const int cheapest_queue = std::accumulate(prices.begin(), prices.begin() + queue_size, 0);
  const int drops = rules.elixir.start_drops + rules.elixir.drops_over(0, rules.total_frames);
  const int rounds = rules.total_frames / rules.frames_per_step / (queue_size + 1);
  int troops = 0;
  for (const int card : deck) {
    const int plays = 1 + std::min(rounds, drops / (rules.price(card) + cheapest_queue));
    troops += plays * static_cast<int>(rules.cards[card].formation.size());
  }
  return troops;
}

TowerMap map_towers(const Rules& rules) {
  int troop_reach = 0;
  for (const Card& card : rules.cards) {
    // Rounding a length down can stretch a move, though to less than twice its size.
    troop_reach = std::max(troop_reach, card.unit.radius + 2 * std::max(card.unit.step, longest_push));
  }
  TowerMap map;
  for (int index = 0; index < 2 * towers_per_side; ++index) {
    const int tower = index % towers_per_side;
    const int radius = (tower == king ? rules.king_tower : rules.princess_tower).radius;
    map.add(index, seen_by(index / towers_per_side, rules.tower_centres[tower]), radius + troop_reach);
  }
  return map;
}

void check_crowd(config::Reader& reader, const Rules& rules) {
  if (rules.largest_crowd() <= max_crowd) return;
  const bool second_is_larger = most_troops(rules, rules.decks[1]) > most_troops(rules, rules.decks[0]);
  std::string_view blamed = second_is_larger ? "decks.seat1" : "decks.seat0";
  for (const char* key : {"elixir.late_rate", "elixir.seconds_each", "overtime_seconds", "match_seconds"}) {
    if (const auto setting = reader.take(key); setting && !is_built_in(*setting)) blamed = key;
  }
  reader.fail(blamed,
              concat("could bring the arena to ", rules.largest_crowd(), " troops, and the limit is ", max_crowd,
                     ": lower 'match_seconds', raise 'elixir.seconds_each', or use dearer or smaller formations"));
}

}  // namespace

std::optional<int> Rules::card_named(std::string_view name) const {
  const auto card = std::ranges::find(cards, lower_case(trim(name)), &Card::name);
  return card == cards.end() ? std::nullopt : std::optional(card->unit.card);
}

std::vector<std::string> Rules::card_names() const {
  std::vector<std::string> names(cards.size());
  std::ranges::transform(cards, names.begin(), &Card::name);
  return names;
}

int Rules::largest_crowd() const { return most_troops(*this, decks[0]) + most_troops(*this, decks[1]); }

Rules read_rules(config::Reader& reader) {
  underlay_rule_set(reader);
  Rules rules;
  double pixels_per_tile = 0;
  reader.read("frame_rate", rules.frame_rate, {5, 240});
  reader.read("pixels_per_tile", pixels_per_tile, {1, 1000});
  reader.read("frames_per_step", rules.frames_per_step, {1, 10'000});
  reader.read("hide_enemy_elixir", rules.hide_enemy_elixir);
  reader.read("king_wakes_on_crossing", rules.king_wakes_on_crossing);
  reader.read("screen_offset", rules.screen_offset, {0, 1280});
  rules.rewards = read_rewards(reader.section("rewards"));

  Figures figures(reader, rules.frame_rate, pixels_per_tile);
  rules.regulation_frames = figures.frames("match_seconds", {1, longest_period});
  rules.total_frames = rules.regulation_frames + figures.frames("overtime_seconds", {0, longest_period});
  rules.elixir = read_elixir(figures.section("elixir"));
  read_towers(figures.section("towers"), rules);
  rules.cards = read_cards(figures.section("cards"), rules.elixir.most_drops / rules.elixir.drops_each);
  for (Card& card : rules.cards) {
    if (!card.spell) card.unit.kind = rules.troop_kinds++;
  }
  rules.decks = {read_deck(reader, "decks.seat0", rules), read_deck(reader, "decks.seat1", rules)};
  rules.tower_map = map_towers(rules);
  rules.detector = Detector::read(reader.section("detector"));
  check_crowd(reader, rules);
  rules.variants = read_variants(reader, rules);
  for (const Rules& variant : rules.variants) check_crowd(reader, variant);
  return rules;
}

}  // namespace palestra::clash
