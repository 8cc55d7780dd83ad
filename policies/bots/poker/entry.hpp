#pragma once

#include "policies/catalogue.hpp"

namespace palestra {

/// Their only bot is `random`: an exact best response measures a player better than any script could.
GameEntry kuhn_entry();
GameEntry leduc_entry();

}  // namespace palestra
