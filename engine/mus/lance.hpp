#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace palestra::mus {

/// In the order of play. Punto is played only when nobody has juego.
enum class Lance : std::uint8_t { grande, chica, pares, juego, punto };

inline constexpr std::array lances = {Lance::grande, Lance::chica, Lance::pares, Lance::juego, Lance::punto};

template <class T>
struct ByLance : std::array<T, lances.size()> {
  constexpr T& operator[](Lance lance) { return this->data()[static_cast<int>(lance)]; }
  constexpr const T& operator[](Lance lance) const { return this->data()[static_cast<int>(lance)]; }
};

constexpr std::string_view name_of(Lance lance) {
  return ByLance<std::string_view>{{"grande", "chica", "pares", "juego", "punto"}}[lance];
}

}  // namespace palestra::mus
