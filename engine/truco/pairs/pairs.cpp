#include "engine/truco/pairs/pairs.hpp"

#include "core/text.hpp"
#include "engine/truco/deal.hpp"
#include "engine/truco/pairs/unseen.hpp"

namespace palestra::truco::pairs {

Pairs::Start Pairs::Start::from_seed(std::uint64_t seed) {
  return {.mano = Random(derive_seed(seed, 0)).below(seats), .deal = deal_of<Deal>(seed, 1)};
}

Pairs::Pairs(const Rules& rules, std::uint64_t seed) : Pairs(rules.in_force(seed), seed, Start::from_seed(seed)) {}

Pairs::Pairs(const Rules& rules, std::uint64_t seed, const Json& start)
    : Pairs(rules.in_force(seed), seed, Start::read(rules.in_force(seed), seed, start)) {}

Pairs::Pairs(const Rules& rules, std::uint64_t seed, const Start& start)
    : rules_(rules),
      seed_(seed),
      deal_(start.deal),
      values_(Values::of(rules, deal_)),
      hand_(rules, values_, start.mano),
      scores_(start.scores) {
  open_hand();
}

Senas Pairs::senas_known_to(Seat seat) const {
  if (!rules_.senas) return {};
  Senas known{.gazes = gazes_, .open = !to_sign_.empty(), .signing = to_sign_.contains(seat)};
  known.signs[seat] = signs_[seat];
  if (const Seat watched = gazes_[seat]; watched != mesa && !known.open) known.signs[watched] = signs_[watched];
  return known;
}

std::optional<std::string> Pairs::refusal(Seat seat, const Move& move) const {
  if (winner_ != nobody) return "the match is over";
  if (seat < 0 || seat >= seats) return concat("there is no seat ", seat);
  if (!to_sign_.empty()) return refusal_in_window(seat, move);
  if (const auto* plain = std::get_if<truco::Move>(&move)) return hand_.refusal(seat, MoveSet::of(deal_[seat]), *plain);
  return rules_.senas ? "the window for señas has closed" : "these rules have no señas";
}

std::optional<std::string> Pairs::refusal_in_window(Seat seat, const Move& move) const {
  if (!to_sign_.contains(seat)) return concat("seat ", seat, " has finished its señas, and waits for the others");
  if (std::holds_alternative<truco::Move>(move)) return "señas come first: make one with sena, or finish with sin_sena";
  if (const auto* look = std::get_if<Look>(&move)) {
    if (!to_look_.contains(seat)) return "a gaze may be chosen once, before anybody has signed or declined to";
    if (look->at == seat || look->at < 0 || look->at > mesa) return "a seat looks at another seat, or at the mesa";
  }
  if (const auto* sign = std::get_if<Sign>(&move); sign != nullptr && !signs_left(seat).contains(*sign)) {
    return concat("the sign ", name_of(*sign),
                  signs_[seat].contains(*sign) ? " has already been made" : " is not true of this hand");
  }
  return std::nullopt;
}

void Pairs::play(Seat seat, const Move& move) {
  if (const auto reason = refusal(seat, move)) throw IllegalMove(*reason);
  if (!to_sign_.empty()) return play_in_window(seat, move);
  const auto plain = std::get<truco::Move>(move);
  calls_made_[seat].note(plain);

  const bool side_bet_scored = hand_.side_bet().winner != nobody;
  hand_.play(rules_, values_, plain);
  if (!side_bet_scored) score_side_bet();
  if (hand_.winner() == nobody) return;
  score(hand_.winner(), hand_.points());
  if (winner_ == nobody) deal_next_hand();
}

void Pairs::play_in_window(Seat seat, const Move& move) {
  if (const auto* look = std::get_if<Look>(&move)) {
    gazes_[seat] = look->at;
    to_look_ = to_look_.without(seat);
    return;
  }
  to_look_ = {};  // a seat has now acted on the gazes as they are
  const auto* sign = std::get_if<Sign>(&move);
  if (sign != nullptr) {
    signs_[seat] = signs_[seat].with(*sign);
    ++signs_made_[seat];
  }
  if (sign == nullptr || signs_left(seat).empty()) to_sign_ = to_sign_.without(seat);
}

void Pairs::score(Team team, int points) {
  scores_[team] = std::min(rules_.target, scores_[team] + points);
  if (scores_[team] == rules_.target) winner_ = team;
}

void Pairs::score_side_bet() {
  const SideBet& bet = hand_.side_bet();
  if (bet.winner != nobody) score(bet.winner, bet.prize().value(rules_, scores_, bet.winner));
}

void Pairs::open_hand() {
  score_side_bet();  // the flores, if the mano has one
  signs_ = {};
  if (!rules_.senas || winner_ != nobody) return;
  Random random(derive_seed(derive_seed(seed_, hands_dealt_), 1));  // a stream of their own, so the deals stay the same
  for (const Seat seat : everybody) gazes_[seat] = partners::draw_gaze(seat, random);
  to_sign_ = to_look_ = everybody;
}

void Pairs::deal_next_hand() {
  last_hand_ = hand_;
  last_deal_ = deal_;
  deal_ = deal_of<Deal>(seed_, ++hands_dealt_);
  values_ = Values::of(rules_, deal_);
  hand_ = Hand(rules_, values_, after(hand_.mano()));
  open_hand();
}

void Pairs::resample_hidden(Seat seat, Random& random) {
  if (winner_ != nobody && !hand_.showing().empty()) return;  // the match has ended with cards on show
  const View seen = view(seat);
  seed_ = random.next();  // the deals to come are hidden too
  deal_ = Unseen(seen).draw(random);
  values_ = Values::of(rules_, deal_);
  signs_ = seen.senas.signs;
}

std::vector<std::string> Pairs::stat_names(const Rules& /*rules*/) {
  std::vector<std::string> names = CallCounts::stat_names();
  names.emplace_back("signs");
  return names;
}

void Pairs::add_stats(Seat seat, std::span<double> totals) const {
  calls_made_[seat].add_stats(hands_dealt_, totals);
  totals[CallCounts::stats] += signs_made_[seat];
}

}  // namespace palestra::truco::pairs
