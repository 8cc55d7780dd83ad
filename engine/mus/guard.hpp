#pragma once

#include "engine/mus/count.hpp"
#include "engine/mus/prospects.hpp"

namespace palestra::mus {

/// Strikes out a move if, whatever the hidden cards,
///  1. another wins the game whatever the rivals reply, and this one does not;
///  2. it loses the game at once, and another does not; or
///  3. it makes a sign that the partner will not see, which can only inform the rivals.
/// In a vaca it guards each game.
class Guard {
 public:
  explicit Guard(const View& view);

  bool empty() const { return rule_ == Rule::none; }
  bool strikes(const Move& move) const;
  /// Passes or answers before it bets.
  Move modest() const;

 private:
  enum class Rule : std::uint8_t { none, must_cut, must_win, must_not_lose, must_not_sign };

  Rule find_rule() const;
  Betting after(Betting betting, const Move& move) const;
  bool surely_wins(const Betting& betting) const;
  bool loses_at_once(const Betting& betting) const;
  Award worst_award(Team team, Lance lance, const Betting& betting) const;
  bool surely_goes_out(Team team, const Betting& closed) const;

  const View* view_;
  Seat mano_;
  std::optional<Prospects> prospects_;  ///< Only if the game could end in this hand's lances.
  Rule rule_ = Rule::none;
};

}  // namespace palestra::mus
