#pragma once

#include "policies/catalogue.hpp"

namespace palestra {

/// The games that ship with Palestra, each with its bots.
Catalogue builtin_catalogue();

}  // namespace palestra
