#pragma once

#include "learner/experience.hpp"
#include "policies/contestant.hpp"

namespace palestra {

struct Weights {
  std::int64_t version = 0;  ///< The updates that made them.
  std::vector<float> values;
};

struct Opponent {
  Contestant contestant;
  Rival kind = Rival::fixed;
  double share = 0;  ///< Of the matches.
};

/// Whom new matches are played against. What the shares leave is self-play.
using Lineup = std::vector<Opponent>;

/// What the learner tells its workers. Each part never changes, and is replaced whole: a new pointer means news.
struct Orders {
  std::shared_ptr<const Weights> weights;
  std::shared_ptr<const Lineup> lineup;

  bool has_teacher() const { return std::ranges::count(*lineup, Rival::teacher, &Opponent::kind) > 0; }
};

}  // namespace palestra
