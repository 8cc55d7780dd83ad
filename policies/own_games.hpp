#pragma once

#include "policies/catalogue.hpp"

namespace palestra {

/// A project with games of its own defines this, and names the sources in `palestra_add_libraries`. The C library, the
/// WebAssembly module and the Python package that it builds then have those games beside the built-in ones.
void add_own_games(Catalogue& catalogue);

}  // namespace palestra
