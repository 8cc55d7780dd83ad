#pragma once

#include "learner/run/provenance.hpp"

namespace palestra::cli {

/// The commit that this program was built from, and its command line.
Program own_program();

}  // namespace palestra::cli
