// Real numbers to and from text, in any locale. <charconv> does this too, but not in the libc++ of Android or of any
// but the latest Apple systems, and in libstdc++ its tables would add 150 KB to the C library.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace palestra {

/// The whole text as a finite number in decimal, such as 0.35, -.5 or 1e-3.
std::optional<double> parse_real(std::string_view text);

/// The fewest digits that read back as the same number, with an exponent only if that is shorter.
std::string spell_real(double number);

}  // namespace palestra
