#pragma once

#include "policies/catalogue.hpp"

namespace palestra {

/// Truco, with La Muerte at her four levels and `bully`.
GameEntry truco_entry();

}  // namespace palestra
