#include "policies/style.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace palestra {

std::optional<Style> style_named(std::string_view text) {
  const auto found = std::ranges::find(style_names, lower_case(trim(text)));
  if (found == style_names.end()) return std::nullopt;
  return static_cast<Style>(found - style_names.begin());
}

Style parse_style(std::string_view text) {
  if (const auto style = style_named(text)) return *style;
  throw UsageError("the style must be bold, cautious, bluffer or none, not " + quote(text));
}

}  // namespace palestra
