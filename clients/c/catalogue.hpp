#pragma once

#include "policies/bots/builtin.hpp"

namespace palestra::c {

/// The games of this library. Only the WebAssembly module, which has one thread, changes them.
inline Catalogue& catalogue() {
  static Catalogue games = builtin_catalogue();
  return games;
}

}  // namespace palestra::c
