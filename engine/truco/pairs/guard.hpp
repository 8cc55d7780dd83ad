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
class Guard {
 public:
  explicit Guard(const View& view);

  bool empty() const { return guard_.empty(); }
  bool strikes(const AnyMove& move) const {
    const Move* plain = std::get_if<Move>(&move);
    return plain != nullptr && guard_.strikes(*plain);
  }
  AnyMove modest() const { return guard_.modest(); }

 private:
  truco::Guard guard_;
};

}  // namespace palestra::truco::pairs
