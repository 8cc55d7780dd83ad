#pragma once

#include "policies/catalogue.hpp"

namespace palestra::cli {

/// The whole command line, over the games of a catalogue. Returns the exit status: 0 done, 1 failed, 2 wrong usage.
int run(int argc, const char* const* argv, const Catalogue& catalogue);

}  // namespace palestra::cli
