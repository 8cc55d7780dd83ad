#include "engine/clash/ladder/game/ladder.hpp"

#include <numeric>

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace palestra::clash::ladder {
namespace {

static_assert(Game<Ladder>);

/// Where the rules vary it: their own in most matches, and otherwise from half a second to a second and a half.
int draw_delay(const GameRules& rules, std::uint64_t seed) {
  if (!rules.varies_delay) return rules.play_delay;
  constexpr int stream = 2;
  Random random(derive_seed(seed, stream));
  return random.chance(0.25) ? ticks_per_second / 2 + random.below(ticks_per_second + 1) : rules.play_delay;
}

/// With the price of the cards that it has paid for and that have yet to land.
double elixir_held(const Rules& rules, const Player& player) {
  int elixir = player.elixir;
  for (const Tap& tap : player.taps) elixir += rules.card(tap.card).cost * rules.one_elixir;
  return static_cast<double>(elixir) / rules.one_elixir;
}

}  // namespace

Ladder::Ladder(const Rules& rules, std::uint64_t seed)
    : Ladder(rules, seed, {deal(rules, 0, seed), deal(rules, 1, seed)}) {}

Ladder::Ladder(const Rules& rules, std::uint64_t seed, const std::array<Deck, 2>& decks)
    : rules_(&rules), match_(rules, decks, draw_delay(rules, seed)) {
  for (const Seat seat : {0, 1}) {
    sides_[seat] = {.deck = decks[seat], .detection = rules.detector.draw(seed, seat)};
    note_ready_slots(seat);
  }
}

void Ladder::note_ready_slots(Seat seat) {
  for (int slot = 0; slot < hand_size; ++slot) sides_[seat].ready[slot] = !match_.refusal(seat, slot, {});
}

std::optional<std::string> Ladder::refusal(Seat seat, Move move) const {
  if (seat < 0 || seat >= info.seats) return concat("there is no seat ", seat);
  if (match_.battle().over) return describe(Refusal::match_over);
  if (!due_.contains(seat)) return concat("seat ", seat, " has already moved in this step");
  const auto refused = move.is_wait() ? std::nullopt : match_.refusal(seat, move.slot, move.tile);
  if (refused != Refusal::elixir) return refused ? std::optional<std::string>(describe(*refused)) : std::nullopt;
  const Player& player = match_.player(seat);
  const Card& card = rules_->card(player.hand[move.slot]);
  return concat(card.name, " costs ", card.cost, " elixir, and the seat has ", player.elixir / rules_->one_elixir);
}

void Ladder::submit(Seat seat, Move move, int until) {
  if (const auto refused = refusal(seat, move)) throw IllegalMove(*refused);
  if (!move.is_wait()) {
    Side& side = sides_[seat];
    ++side.plays[std::ranges::find(side.deck, match_.player(seat).hand[move.slot]) - side.deck.begin()];
    match_.tap(seat, move.slot, move.tile);
    side.ready = {};
  }
  due_ = due_.without(seat);
  if (!due_.empty()) return;

  const Battle& battle = match_.battle();
  match_.run(std::min(rules_->step - battle.tick % rules_->step, until - battle.tick));
  for (const Seat each : {0, 1}) {
    note_ready_slots(each);
    sides_[each].full_steps += match_.player(each).elixir == rules_->most_elixir ? 1 : 0;
  }
  if (rules_->shaping != 0) material_lead_ = rules_->traits.material_lead(battle, 0);
  if (!battle.over) due_ = SeatSet::all(info.seats);
}

std::optional<Move> Ladder::forced_move(Seat seat) const {
  return std::ranges::count(sides_[seat].ready, true) == 0 ? std::optional(Move{}) : std::nullopt;
}

double Ladder::earned(Seat seat) const {
  double total = rules_->shaping *
                 (material_lead_ + elixir_held(*rules_, match_.player(0)) - elixir_held(*rules_, match_.player(1)));
  if (const auto won = winner()) total += *won == 0 ? rules_->result_reward : -rules_->result_reward;
  return facing(seat) * total + 0.0;  // adding zero turns -0 into 0
}

View Ladder::view(Seat seat) const {
  View seen(*rules_, match_, seat);
  seen.ready = sides_[seat].ready;
  seen.detection = sides_[seat].detection;
  return seen;
}

/// Cards that were seen played keep their places at the back of a queue. The rival's elixir follows from its plays.
void Ladder::resample_hidden(Seat seat, Random& random) {
  for (const Seat holder : {0, 1}) {
    Player& player = match_.player(holder);
    const int known = std::min(player.queued, std::reduce(sides_[holder].plays.begin(), sides_[holder].plays.end()));
    FixedList<int*, deck_size> hidden;
    for (int& card : player.hand) {
      if (holder != seat && card != no_card) hidden.push_back(&card);
    }
    for (int place = holder == seat ? 1 : 0; place < player.queued - known; ++place)
      hidden.push_back(&player.queue[place]);
    for (int last = hidden.size() - 1; last > 0; --last) std::swap(*hidden[last], *hidden[random.below(last + 1)]);
  }
  note_ready_slots(enemy_of(seat));
}

Json Ladder::write_view(const View& view) { return ladder::write_view(view); }

View Ladder::read_view(const Rules& rules, const Json& json) {
  return json.contains("allies") ? read_buildabot_state(rules, json) : ladder::read_view(rules, json);
}

std::vector<std::string> Ladder::stat_names(const Rules& rules) {
  std::vector<std::string> names(rules.counted_cards.size());
  std::ranges::transform(rules.counted_cards, names.begin(), [&](int card) {
    std::string name = "plays_" + rules.card(card).key;
    std::ranges::replace(name, '-', '_');
    return name;
  });
  names.insert(names.end(), {"seconds_at_full_elixir", "crowns"});
  return names;
}

void Ladder::add_stats(Seat seat, std::span<double> totals) const {
  const std::vector<int>& counted = rules_->counted_cards;
  const Side& side = sides_[seat];
  for (int place = 0; place < deck_size; ++place) {
    const auto found = std::ranges::find(counted, side.deck[place]);
    if (found != counted.end()) totals[found - counted.begin()] += side.plays[place];
  }
  totals[counted.size()] += static_cast<double>(side.full_steps) * rules_->step / ticks_per_second;
  totals[counted.size() + 1] += match_.battle().crowns(seat);
}

}  // namespace palestra::clash::ladder
