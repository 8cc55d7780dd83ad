// How a network sees Clash. Everything is read from the view's turned battle, so the two seats cannot differ.
#include <ranges>
#include <utility>

#include "core/text.hpp"
#include "engine/clash/clash.hpp"

namespace palestra::clash {
namespace {

/// The arena cut into cells of whole tiles.
struct Cells {
  int width;
  int height;

  constexpr int count() const { return columns / width * (rows / height); }
  constexpr int of(Tile tile) const { return tile.row / height * (columns / width) + tile.column / width; }
};

// A troop lights one fine cell and one coarse one, so that what is learnt in one place carries to its neighbours.
constexpr Cells fine_cells{2, 2};
constexpr Cells coarse_cells{6, 4};
constexpr int cells_per_kind = fine_cells.count() + coarse_cells.count();
constexpr Cells target_cells{3, 4};
constexpr int features_per_troop = 2;
/// Any further troops still count in the sum of the embeddings.
constexpr int most_attended = 24;

constexpr const char* spell_mark = " (spell)";

constexpr int wait_choice = 0;
constexpr int first_card_choice = 1;
/// An untrained network that played whenever it could would never save up for a dear card.
constexpr float initial_wait_logit = 2.5F;
/// Of every play. A weaker player waits too long.
constexpr float hesitation = 0.22F;

constexpr int elixir_levels = 10;
constexpr int elixir_bytes = 3 + elixir_levels;
constexpr int bytes_per_card = 4;
constexpr int tower_bytes = 2 * tower_count + 2;
constexpr int clock_bytes = 5;
constexpr int closing_seconds = 30;

/// `part / whole`, held to between 0 and 1. Anything above nothing shows.
std::uint8_t share(int part, int whole) {
  return static_cast<std::uint8_t>((std::clamp(part, 0, whole) * full_scale + whole - 1) / whole);
}

std::uint8_t flag(bool set) { return set ? full_scale : 0; }

/// Hands out the bytes of an observation in order.
class Cursor {
 public:
  explicit Cursor(std::span<std::uint8_t> bytes) : rest_(bytes) {}

  std::span<std::uint8_t> take(int count) { return std::exchange(rest_, rest_.subspan(count)).first(count); }
  void put(std::uint8_t byte) { take(1)[0] = byte; }

 private:
  std::span<std::uint8_t> rest_;
};

void observe_elixir(const View& view, Cursor& cursor) {
  const int most = view.rules().elixir.most_drops;
  cursor.put(share(view.drops, most));
  cursor.put(share(view.enemy_drops.value_or(0), most));
  cursor.put(flag(view.drops * 21 >= most * 20));  // about to be wasted
  for (int level = 1; level <= elixir_levels; ++level) cursor.put(flag(view.drops * elixir_levels >= most * level));
}

void observe_cards(const View& view, Cursor& cursor) {
  const int cards = view.rules().card_count();
  const auto held = cursor.take(cards);
  const auto affordable = cursor.take(cards);
  for (int slot = 0; slot < hand_size; ++slot) {
    held[view.hand[slot]] = full_scale;
    affordable[view.hand[slot]] = flag(view.can_afford(slot));
  }
  cursor.take(cards)[view.next_card] = full_scale;

  // The enemy's last four plays are its queue: each byte is how far that card is from coming back.
  const auto enemy_queue = cursor.take(cards);
  for (int index = view.plays.size() - 1, place = queue_size; index >= 0 && place > 0; --index) {
    if (view.plays[index].seat != view.seat) enemy_queue[view.plays[index].card] = share(place--, queue_size);
  }
}

void observe_towers(const Battle& battle, Cursor& cursor) {
  for (const BodyIndex index : towers_as_seen) {
    const Body& tower = battle.bodies[index];
    cursor.put(share(tower.hp, tower.unit->hp));
    cursor.put(flag(!tower.alive()));
  }
  for (const Seat side : {own, enemy}) cursor.put(flag(battle.is_active(battle.tower(side, king))));
}

void observe_clock(const Rules& rules, int frame, Cursor& cursor) {
  const bool overtime = frame >= rules.regulation_frames;
  const int frames_left = (overtime ? rules.total_frames : rules.regulation_frames) - frame;
  const int closing_frames = closing_seconds * rules.frame_rate;
  cursor.put(share(frame, rules.total_frames));
  cursor.put(flag(frame >= rules.elixir.late_from));
  cursor.put(flag(overtime));
  cursor.put(share(closing_frames - frames_left, closing_frames));
  // A teacher that thinks once a second can be imitated only by a pupil that knows when.
  cursor.put(flag(frame % rules.frame_rate < rules.frames_per_step));
}

}  // namespace

Encoding Clash::encoding(const Rules& rules) {
  const int cards = rules.card_count();
  Encoding encoding{.version = 1,
                    .dense = elixir_bytes + bytes_per_card * cards + tower_bytes + clock_bytes,
                    .sparse = 2 * rules.troop_kinds * cells_per_kind,
                    .hidden = 2 * cards + 1,
                    .choices = first_card_choice + cards,
                    .targets = tiles};
  encoding.targeted.assign(encoding.choices, 1);
  encoding.targeted[wait_choice] = 0;
  encoding.initial_logits.assign(encoding.choices, 0);
  encoding.initial_logits[wait_choice] = initial_wait_logit;
  for (int tile = 0; tile < tiles; ++tile) {
    encoding.target_regions.push_back(static_cast<std::uint16_t>(target_cells.of(Tile::of_index(tile))));
  }
  std::vector<std::string> words = rules.card_names();
  encoding.choice_names = words;
  encoding.choice_names.insert(encoding.choice_names.begin(), "wait");
  encoding.boldness.assign(encoding.choices, hesitation);
  encoding.boldness[wait_choice] = 0;
  for (int card = 0; card < cards; ++card) words[card] += rules.cards[card].spell ? spell_mark : "";
  encoding.vocabulary = join(words);
  encoding.fields = {Field::sparse_entities(most_attended, features_per_troop)};
  encoding.observed_rules = {"detector."};
  return encoding;
}

Meanings Clash::meanings(std::string_view vocabulary) {
  const auto add = [](std::vector<std::string>& names, const std::string& group, int count) {
    for (int i = 0; i < count; ++i) names.push_back(concat(group, ' ', i));
  };
  std::vector<std::string> cards;
  for (const auto word : std::views::split(vocabulary, ',')) cards.emplace_back(trim({word.begin(), word.end()}));
  Meanings all{.choices = {"wait"}};
  all.choices.insert(all.choices.end(), cards.begin(), cards.end());
  add(all.dense, "elixir", elixir_bytes);
  for (int byte = 0; byte < bytes_per_card; ++byte) {
    for (const std::string& card : cards) all.dense.push_back(concat("byte ", byte, " of ", card));
  }
  add(all.dense, "towers and clock", tower_bytes + clock_bytes);
  for (const Seat side : {own, enemy}) {
    for (const std::string& card : cards) {
      if (!card.ends_with(spell_mark)) add(all.sparse, concat(card, " of side ", side, " in cell"), cells_per_kind);
    }
  }
  return all;
}

void Clash::observe(const View& view, std::span<std::uint8_t> bytes) {
  if (view.detection) return observe(detect(view, *view.detection), bytes);
  Cursor cursor(bytes);
  observe_elixir(view, cursor);
  observe_cards(view, cursor);
  observe_towers(view.battle, cursor);
  observe_clock(view.rules(), view.battle.frame, cursor);
}

void Clash::observe_sparse(const View& view, std::vector<Feature>& features) {
  if (view.detection) return observe_sparse(detect(view, *view.detection), features);
  // Side by side, since troops that both seats create in one frame are in seat order.
  for (const Seat side : {own, enemy}) {
    for (const Body& troop : view.battle.troops()) {
      if (troop.seat != side) continue;
      const int first = (side * view.rules().troop_kinds + troop.unit->kind) * cells_per_kind;
      const Tile tile = Tile::at(troop.position);
      const std::uint16_t weight = share(troop.hp, troop.unit->hp);
      features.push_back({static_cast<std::uint16_t>(first + fine_cells.of(tile)), weight});
      features.push_back({static_cast<std::uint16_t>(first + fine_cells.count() + coarse_cells.of(tile)), weight});
    }
  }
}

void Clash::observe_hidden(Seat seat, std::span<std::uint8_t> bytes) const {
  const Side& other = sides_[enemy_of(seat)];
  Cursor cursor(bytes);
  const auto held = cursor.take(rules().card_count());
  for (int slot = 0; slot < hand_size; ++slot) held[other.cards[slot]] = full_scale;
  cursor.take(rules().card_count())[other.cards[hand_size]] = full_scale;
  cursor.put(share(other.drops, rules().elixir.most_drops));
}

void Clash::mask_choices(const View& view, std::span<std::uint8_t> mask) {
  mask[wait_choice] = 1;
  for (int slot = 0; slot < hand_size; ++slot)
    mask[first_card_choice + view.hand[slot]] = view.can_afford(slot) ? 1 : 0;
}

void Clash::mask_targets(const View& view, int choice, std::span<std::uint8_t> mask) {
  if (choice == wait_choice) return;
  std::ranges::copy(view.battle.zone(own, choice - first_card_choice).allows, mask.begin());
}

std::optional<Move> Clash::move_of(const View& view, Action action) {
  if (action.choice == wait_choice) return Move::wait();
  const auto slot = view.slot_of(action.choice - first_card_choice);
  if (!slot || action.target >= tiles) return std::nullopt;
  return Move::play(*slot, Tile::of_index(action.target));
}

std::optional<Action> Clash::action_of(const View& view, Move move) {
  if (!move.in_range()) return std::nullopt;
  if (move.is_wait()) return Action{wait_choice};
  return Action{static_cast<std::uint16_t>(first_card_choice + view.hand[move.slot()]),
                static_cast<std::uint16_t>(move.tile().index())};
}

Move Clash::random_move(const View& view, Random& random) {
  std::array<int, hand_size> counts{};
  int legal = 1;
  for (int slot = 0; slot < hand_size; ++slot) {
    if (view.can_afford(slot)) legal += counts[slot] = static_cast<int>(view.zone(slot).listed.size());
  }
  int drawn = random.below(legal);
  for (int slot = 0; slot < hand_size; drawn -= counts[slot++]) {
    if (drawn < counts[slot]) return Move::play(slot, Tile::of_index(view.zone(slot).listed[drawn]));
  }
  return Move::wait();
}

}  // namespace palestra::clash
