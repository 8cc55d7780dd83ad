#include "core/reals.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <locale>
#include <sstream>

namespace palestra {
namespace {

std::string printed(double number, std::ios::fmtflags notation, int decimals) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.setf(notation, std::ios::floatfield);
  text.precision(decimals);
  text << number;
  return text.str();
}

}  // namespace

std::optional<double> parse_real(std::string_view text) {
  if (text.starts_with('+') || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) return std::nullopt;
  std::istringstream digits{std::string(text)};
  digits.imbue(std::locale::classic());
  double number = 0;
  return digits >> number && digits.eof() ? std::optional(number) : std::nullopt;
}

std::string spell_real(double number) {
  if (!std::isfinite(number)) return printed(number, std::ios::fixed, 0);
  int decimals = 0;
  std::string scientific = printed(number, std::ios::scientific, decimals);
  while (decimals + 1 < std::numeric_limits<double>::max_digits10 && parse_real(scientific) != number) {
    scientific = printed(number, std::ios::scientific, ++decimals);
  }
  const int exponent = std::stoi(scientific.substr(scientific.find('e') + 1));
  const std::string fixed = printed(number, std::ios::fixed, std::max(0, decimals - exponent));
  return fixed.size() <= scientific.size() ? fixed : scientific;
}

}  // namespace palestra
