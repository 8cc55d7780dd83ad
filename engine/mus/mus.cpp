#include "engine/mus/mus.hpp"

namespace palestra::mus {
namespace {

// The streams of a match's seed. Each hand has one of its own, from `first_hand_stream` on.
constexpr int mano_stream = 0;
constexpr int house_stream = 1;
constexpr int first_hand_stream = 2;

Team team_at(int target, const Scores& scores) {
  if (scores[0] == target) return 0;
  return scores[1] == target ? 1 : nobody;
}

}  // namespace

Mus::Mus(const Rules& rules, std::uint64_t seed)
    : house_(rules.in_force(derive_seed(seed, house_stream))),
      house_was_drawn_(rules.varied != 0),
      ranking_(&Ranking::under(house_)),
      seed_(seed),
      deck_(hand_seed()),
      hand_(Random(derive_seed(seed, mano_stream)).below(seats), opens_with_corrido()) {
  deal_cards();
}

std::uint64_t Mus::hand_seed() const { return derive_seed(seed_, first_hand_stream + hands_finished_); }

View Mus::view(Seat seat) const {
  return {.house = house_,
          .house_was_drawn = house_was_drawn_,
          .seat = seat,
          .due = is_due(seat),
          .scores = scores_,
          .games_won = games_won_,
          .holding = holdings_[seat],
          .signs = house_.senas ? signs_known_to(seat) : SignLog{},
          .cards = cards_[seat],
          .hand = hand_};
}

SignLog Mus::signs_known_to(Seat seat) const {
  SignLog known{};
  for (const Lance lance : lances) {
    known[lance][seat] = signs_[lance][seat];
    const Seat watched = hand_.gazes(lance)[seat];
    const bool window_open = lance == hand_.lance() && hand_.phase() == Phase::senas;
    if (watched != mesa && !window_open) known[lance][watched] = signs_[lance][watched];
  }
  return known;
}

bool Mus::allows(Seat seat, const Move& move) const {
  if (seat < 0 || seat >= seats || !is_due(seat)) return false;
  if (hand_.phase() == Phase::senas) return allows_in_window(seat, move);
  return move.act == Act::descarte ? allows_discard(seat, move.cards) : hand_.allows(move.act, move.amount);
}

bool Mus::allows_in_window(Seat seat, const Move& move) const {
  if (move.act == Act::mira) return to_look_.contains(seat) && move.gaze <= mesa && Seat{move.gaze} != seat;
  return move.act == Act::sin_sena || (move.act == Act::sena && signs_left(seat).contains(move.sign));
}

bool Mus::allows_discard(Seat seat, CardSet thrown) const {
  return hand_.allows(Act::descarte, thrown.size()) && thrown.without(CardSet::of(cards_[seat].held)).empty() &&
         (!hand_.would_reshuffle(thrown.size()) || deck_.missing_from_restock(thrown).empty());
}

std::optional<Move> Mus::forced_move(Seat seat) const {
  if (hand_.phase() == Phase::mus && hand_.must_cut()) return Move{Act::corto};
  if (hand_.phase() == Phase::senas && signs_left(seat).empty()) return Move{Act::sin_sena};
  return std::nullopt;
}

void Mus::play(Seat seat, const Move& move) {
  if (!allows(seat, move)) throw IllegalMove(*refusal(seat, move));
  ++acts_made_[seat][static_cast<int>(move.act)];
  if (hand_.phase() == Phase::senas) return play_in_window(seat, move);
  if (move.act == Act::descarte) return discard(seat, move.cards);
  speak(move);
}

void Mus::deal_cards() {
  for (OwnCards& own : cards_) {
    own.deal({deck_.draw(), deck_.draw(), deck_.draw(), deck_.draw()}, house_.kings);
  }
  appraise_cards();
}

void Mus::appraise_cards() {
  for (const Seat seat : everybody) holdings_[seat] = &ranking_->of(cards_[seat].held);
  holders_ = holders_among(holdings_);
}

void Mus::discard(Seat seat, CardSet thrown) {
  const Seat mano = hand_.mano();
  const int count = thrown.size();
  const bool reshuffling = hand_.would_reshuffle(count);
  cards_[seat].discard(thrown);
  deck_.discard(thrown);
  hand_.play(Act::descarte, count, house_, holders_);
  if (hand_.phase() == Phase::discard) return;

  for (int position = 0; position < seats; ++position) {
    OwnCards& own = cards_[after(mano, position)];
    own.refill(house_.kings, [&] { return deck_.draw(); });
    if (reshuffling) own.dead = {};
  }
  appraise_cards();
}

void Mus::speak(const Move& move) {
  hand_.play(move.act, move.act == Act::envido ? move.amount : 0, house_, holders_);
  if (move.act == Act::no_quiero) {
    for (const Team team : {0, 1}) scores_[team] = std::min(house_.target, scores_at_deal_[team] + hand_.paid()[team]);
    if (const Team reached = team_at(house_.target, scores_); reached != nobody) return finish_hand(reached);
  }
  if (hand_.phase() == Phase::senas) return open_window();
  if (hand_.phase() != Phase::over) return;
  if (move.act == Act::quiero && hand_.betting().ordago) {
    return finish_hand(team_of(best_seat(hand_.lance(), holdings_, hand_.mano())));
  }
  scores_ = after_count(scores_, house_.target, hand_, holdings_);
  finish_hand(team_at(house_.target, scores_));
}

void Mus::open_window() {
  Random random(derive_seed(hand_seed(), static_cast<int>(hand_.lance())));
  for (const Seat seat : everybody) hand_.look(seat, draw_gaze(seat, random));
  to_sign_ = to_look_ = everybody;
}

void Mus::play_in_window(Seat seat, const Move& move) {
  if (move.act == Act::mira) {
    hand_.look(seat, move.gaze);
    to_look_ = to_look_.without(seat);
    return;
  }
  signs_[hand_.lance()][seat] = move.act == Act::sena ? move.sign : Sign::none;
  to_look_ = {};  // a seat has now acted on the gazes as they are
  to_sign_ = to_sign_.without(seat);
  if (to_sign_.empty()) hand_.close_window();
}

void Mus::finish_hand(Team game_winner) {
  hand_.stop();
  ++hands_finished_;
  showdown_ = {scores_at_deal_,
               {cards_[0].held, cards_[1].held, cards_[2].held, cards_[3].held},
               holdings_,
               game_winner != nobody,
               hand_};
  if (game_winner != nobody) {
    if (++games_won_[game_winner] == house_.games_to_win) {
      winner_ = game_winner;
      return;
    }
    scores_ = {};
  }
  scores_at_deal_ = scores_;
  hand_ = Hand(after(hand_.mano()), opens_with_corrido());
  deck_ = Deck(hand_seed());
  cards_ = {};
  signs_ = {};
  deal_cards();
}

std::vector<std::string> Mus::stat_names(const Rules& /*rules*/) {
  return {"hands", "cuts", "bets", "ordagos", "accepts", "declines", "signs"};
}

void Mus::add_stats(Seat seat, std::span<double> totals) const {
  totals[0] += hands_finished_;
  for (int stat = 1; const Act act : {Act::corto, Act::envido, Act::ordago, Act::quiero, Act::no_quiero, Act::sena}) {
    totals[stat++] += acts_made_[seat][static_cast<int>(act)];
  }
}

}  // namespace palestra::mus
