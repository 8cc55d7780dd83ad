// A tournament's results, in each of the forms that `tournament` and `report` give.
#pragma once

#include "cli/report/html.hpp"
#include "learner/evaluation/tournament.hpp"

namespace palestra::cli {

/// In aligned columns, with no control characters.
std::string plain_table(const TextTable& rows);

Json tournament_json(const Tournament& tournament);
std::string tournament_text(const Tournament& tournament);
std::string tournament_sections(const Tournament& tournament);

}  // namespace palestra::cli
