#pragma once

#include "learner/run/standings.hpp"

namespace palestra::cli {

/// One self-contained HTML page on a run: its learning curves, its league, and how its policy plays.
std::string league_page(const RunFiles& run, const Standings& standings, const Catalogue& catalogue);

}  // namespace palestra::cli
