#pragma once

#include <string_view>

namespace palestra {

/// The bytes of this folder's GAME.safetensors, which are built into the program; empty if there is no such file.
std::string_view shipped_champion(std::string_view game);

}  // namespace palestra
