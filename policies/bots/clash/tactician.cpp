#include "engine/clash/worth.hpp"
#include "policies/bots/clash/bots.hpp"
#include "policies/bots/clash/tactics.hpp"

namespace palestra::clash {
namespace {

constexpr int lookahead_seconds = 12;
constexpr double worth_of_a_win = 20;
constexpr int threat_line = 20'000;

/// The plays to try, without repeats.
class Candidates {
 public:
  explicit Candidates(const View& view) : view_(&view) {}

  void add(int slot, Vec point) {
    const Move move = aim(*view_, slot, point);
    if (!move.is_wait() && std::ranges::count(actions, move.action) == 0) actions.push_back(move.action);
  }

  SmallList<int, 64> actions;

 private:
  const View* view_;
};

// In `arena1` these two are 800 drops of 840, and frame 5000 of 5400. Other rule sets keep the proportions.
bool is_full(const View& view) { return holds_share(view, 800, 840); }
bool is_nearly_time(const View& view) { return view.battle.frame * 54 > view.rules().regulation_frames * 50; }

bool is_first_step_of_a_second(const View& view) {
  return view.battle.frame % view.rules().frame_rate < view.rules().frames_per_step;
}

const Body* sturdiest_own_troop(const View& view) {
  const Body* sturdiest = nullptr;
  for (const Body& troop : view.battle.troops()) {
    if (troop.seat == own && (sturdiest == nullptr || troop.hp > sturdiest->hp)) sturdiest = &troop;
  }
  return sturdiest;
}

void add_spell_candidates(const View& view, int slot, Candidates& candidates) {
  for (const Body& troop : view.battle.troops()) {
    if (troop.seat == enemy && !is_giant(view, troop)) candidates.add(slot, troop.position);
  }
  if (is_full(view) || is_nearly_time(view)) candidates.add(slot, weak_tower(view).position);
}

void add_troop_candidates(const View& view, int slot, Candidates& candidates) {
  if (const Body* threat = leading_enemy(view, threat_line)) {
    const auto on_its_side = [&](int x, int y) { return Vec{threat->position.x < middle_x ? x : arena_size.x - x, y}; };
    candidates.add(slot, behind(threat->position, 1'500));
    candidates.add(slot, on_its_side(7'500, 9'500));
    candidates.add(slot, on_its_side(3'500, view.card_in(slot).unit.ranged() ? 4'500 : 8'500));
  }
  if (const Body* leader = sturdiest_own_troop(view); leader != nullptr && leader->position.y > support_line) {
    candidates.add(slot, behind(leader->position, 2'000));
  }
  if (is_full(view)) {
    for (const int row : {14, 2}) candidates.add(slot, Tile{Tile::at(weak_tower(view).position).column, row}.centre());
  }
}

/// The lead in elixir after the move, with nobody else playing, less what the move cost.
double outlook(const View& view, Move move) {
  Battle future = view.battle;
  if (!move.is_wait()) future.play(own, view.hand[move.slot()], move.tile());
  future.run(lookahead_seconds * view.rules().frame_rate);
  double score = material_lead(future, own);
  if (future.winner) score += future.winner == own ? worth_of_a_win : -worth_of_a_win;
  return move.is_wait() ? score : score - view.card_in(move.slot()).cost;
}

/// Elixir in hand keeps options open, until there is so much that it spills.
double worth_of_waiting(const View& view) {
  if (is_full(view)) return -9;
  return holds_share(view, 7, 10) ? 0.5 : 1.5;
}

}  // namespace

Move Tactician::choose(const View& view, Random& /*random*/) {
  if (!is_first_step_of_a_second(view) && !is_full(view)) return Move::wait();
  Candidates candidates(view);
  for (int slot = 0; slot < hand_size; ++slot) {
    if (!view.can_afford(slot)) continue;
    (view.card_in(slot).spell ? add_spell_candidates : add_troop_candidates)(view, slot, candidates);
  }
  Move best = Move::wait();
  if (candidates.actions.empty()) return best;
  double best_score = outlook(view, best) + worth_of_waiting(view);
  for (const int action : candidates.actions) {
    const double score = outlook(view, Move{action});
    if (score <= best_score) continue;
    best_score = score;
    best = Move{action};
  }
  return best;
}

}  // namespace palestra::clash
