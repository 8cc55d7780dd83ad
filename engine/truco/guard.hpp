#pragma once

#include "engine/truco/view.hpp"

namespace palestra::truco {

/// Strikes out a move if, whatever the hidden cards,
///  1. another wins the match whatever the replies, and this one does not;
///  2. it loses the match at once, and another does not; or
///  3. it gives up a hand that is won.
class Guard {
 public:
  explicit Guard(const View& view);
  /// Of the `legal` moves, given those that certainly win the match, lose it, and keep a hand that is won.
  Guard(MoveSet legal, MoveSet winning, MoveSet losing, MoveSet keeping);

  bool empty() const { return struck_.empty(); }
  bool strikes(Move move) const { return struck_.contains(move); }
  /// The lowest card left, or else an answer, or else the lowest call.
  Move modest() const;

 private:
  void keep_only(MoveSet moves);

  MoveSet left_;
  MoveSet struck_;
};

}  // namespace palestra::truco
