#pragma once

#include "policies/catalogue.hpp"

namespace palestra {

/// Mus, with `sencillo`, `medio`, `profesional` and `bettor`.
GameEntry mus_entry();

}  // namespace palestra
