#pragma once

#include "engine/truco/guard.hpp"
#include "engine/truco/pairs/moves.hpp"
#include "engine/truco/pairs/view.hpp"

namespace palestra::truco::pairs {

/// Strikes out a move if, whatever the hidden cards,
///  1. another wins the match at once, and this one does not;
///  2. it loses the match at once, and another does not; or
///  3. it gives up a hand that the seat's own cards and those on the table win.
/// It counts on nothing from the partner, and takes no account of signs or announcements.
/// It also strikes a sign that the partner would not see, which could only tell the rivals.
class Guard {
 public:
  explicit Guard(const View& view);

  bool empty() const { return guard_.empty() && !signs_unseen_; }
  bool strikes(const AnyMove& move) const {
    const Move* plain = std::get_if<Move>(&move);
    return plain != nullptr ? guard_.strikes(*plain) : signs_unseen_ && std::holds_alternative<Sign>(move);
  }
  AnyMove modest() const { return signs_unseen_ ? AnyMove(NoSign{}) : AnyMove(guard_.modest()); }

 private:
  truco::Guard guard_;
  bool signs_unseen_;
};

}  // namespace palestra::truco::pairs
