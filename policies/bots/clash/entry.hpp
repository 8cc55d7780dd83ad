#pragma once

#include "policies/catalogue.hpp"

namespace palestra {

/// Clash, with `random`, `idle`, `spammer`, `heuristic` and `tactician`.
GameEntry clash_entry();

}  // namespace palestra
