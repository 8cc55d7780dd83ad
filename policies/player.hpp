#pragma once

#include <span>

#include "engine/tables.hpp"

namespace palestra {

/// Whatever chooses moves: a bot or a network. One player may sit at many tables, and belongs to one thread.
class Player {
 public:
  virtual ~Player() = default;

  /// Makes a move for each turn.
  virtual void play(Tables& tables, std::span<const Turn> turns) = 0;
};

}  // namespace palestra
