// A policy's style: which moves it leans towards, at any level.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace palestra {

enum class Style : std::uint8_t { none, bold, cautious, bluffer };

inline constexpr std::array<std::string_view, 4> style_names = {"none", "bold", "cautious", "bluffer"};

/// A name in any letter case, or nothing for any other text.
std::optional<Style> style_named(std::string_view text);
/// Likewise, but throws `UsageError`.
Style parse_style(std::string_view text);
inline std::string_view spell_style(Style style) { return style_names[static_cast<std::size_t>(style)]; }

}  // namespace palestra
