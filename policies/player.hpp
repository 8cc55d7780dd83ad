#pragma once

#include <memory>
#include <span>
#include <stdexcept>

#include "engine/seat_view.hpp"
#include "policies/agent.hpp"
#include "policies/state_format.hpp"

namespace palestra {

/// What a player keeps from one game to the next. policies/memory_file.hpp stores it.
class Memory {
 public:
  virtual ~Memory() = default;

  virtual Json write() const = 0;
  /// Throws, naming the cause and changing nothing, on anything that `write` could not have given.
  virtual void read(const Json& written) = 0;

  /// For people to read: whom it has met, and what it has found out about itself.
  virtual Json summary() const = 0;
  /// For people to read: what it knows of one player. Null for a stranger.
  virtual Json profile(const std::string& name) const = 0;
};

/// A view that wants a move.
struct Question {
  const SeatView* view;
  Random random;
  Json* reasons = nullptr;  ///< If it is set, an object that gets whatever reasons the player has.
  std::string move;         ///< The answer, as views spell it.
  /// The seat's recurrent state, which is empty at the start of a match. The answer moves it on.
  std::vector<float> state;
};

/// An agent that people can meet: it answers a bare view, and may remember whom it has played.
class Player : public Agent {
 public:
  /// Fills in each question's move, as for a stranger. Unlike the other calls, threads may make this one at once.
  virtual void answer(std::span<Question> /*questions*/) const {
    throw std::runtime_error("this player needs a whole match, and cannot answer a view");
  }

  /// For whoever keeps a `Question::state` outside the program.
  virtual StateFormat state_format() const { return {}; }
  /// Moves the seat's recurrent state past a turn whose move is already known. Threads may call this at once.
  virtual void follow(VectorEnv& /*env*/, const Turn& /*turn*/) const {}

  /// For a player with a memory: another that shares it, for other `VectorEnv` on the same thread.
  virtual std::unique_ptr<Player> twin() { return nullptr; }
  /// Null for a player that learns nothing from its games, and so need not be told of them by the two calls below.
  virtual Memory* memory() { return nullptr; }
  /// Says who sits in each seat of a match that has just been dealt. An empty name, or none, is a stranger's.
  virtual void begin_game(int /*env_id*/, std::span<const std::string> /*names*/) {}
  /// Hands over the record of the game that `begin_game` announced, once it is over.
  virtual void end_game(int /*env_id*/, const Record& /*record*/) {}
};

}  // namespace palestra
