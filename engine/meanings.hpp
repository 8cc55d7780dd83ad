#pragma once

#include <string>
#include <vector>

namespace palestra {

/// A name for each of a network's inputs and outputs, which stays the same when the game gains others. It lets a run
/// start from a policy of the smaller game. Where a list is empty, places keep their meanings.
struct Meanings {
  std::vector<std::string> dense;
  std::vector<std::string> sparse;
  std::vector<std::string> reals;
  std::vector<std::string> choices;
  std::vector<std::string> components;  ///< Of their outputs.
};

}  // namespace palestra
