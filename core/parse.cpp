#include "core/parse.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "core/error.hpp"
#include "core/reals.hpp"

namespace palestra {
namespace {

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// The leading digits, without the underscores that may group them.
std::string take_digits(std::string_view& text) {
  std::string digits(text.substr(0, text.starts_with('_') ? 0 : text.find_first_not_of("0123456789_")));
  text.remove_prefix(digits.size());
  std::erase(digits, '_');
  return digits;
}

template <class T>
std::optional<T> take_number(std::string_view& text) {
  T number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc() ? std::optional(number) : std::nullopt;
}

std::optional<double> take_real(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789.e+-"));
  text.remove_prefix(digits.size());
  return parse_real(digits);
}

/// The power of ten that follows a count's digits.
std::optional<int> exponent_of(std::string_view suffix) {
  if (take(suffix, "e")) {
    take(suffix, "+");
    const auto exponent = take_number<std::int8_t>(suffix);
    return suffix.empty() ? exponent : std::nullopt;
  }
  constexpr std::array<std::string_view, 4> multipliers = {"", "k", "m", "g"};
  const auto found = std::ranges::find(multipliers, trim(suffix));
  return found == multipliers.end() ? std::nullopt : std::optional(3 * static_cast<int>(found - multipliers.begin()));
}

}  // namespace

std::optional<std::int64_t> parse_count(std::string_view text) {
  const std::string lowered = lower_case(trim(text));
  std::string_view rest = lowered;
  const bool negative = !take(rest, "+") && take(rest, "-");
  std::string digits = take_digits(rest);
  const std::string decimals = take(rest, ".") ? take_digits(rest) : "";
  const auto exponent = exponent_of(rest);
  const bool could_be_thousands = decimals.size() == 3 && rest.empty();
  if (digits.empty() || !exponent || could_be_thousands) return std::nullopt;

  // Shifting the digits keeps every count exact, which a double would not.
  digits += decimals;
  int shift = *exponent - static_cast<int>(decimals.size());
  for (; shift < 0 && digits.size() > 1 && digits.back() == '0'; ++shift) digits.pop_back();
  if (shift < 0) return std::nullopt;
  digits = (negative ? "-" : "") + digits + std::string(shift, '0');
  rest = digits;
  return take_number<std::int64_t>(rest);
}

std::optional<std::chrono::duration<double>> parse_time(std::string_view text) {
  constexpr double longest = 1e9;
  constexpr std::array<std::pair<std::string_view, double>, 4> units = {
      {{"d", 86400}, {"h", 3600}, {"m", 60}, {"s", 1}}};
  const std::string lowered = lower_case(text);
  std::string_view rest = trim(lowered);
  double seconds = 0;
  auto unit = units.begin();
  do {
    const auto amount = take_real(rest);
    rest = trim(rest);
    while (unit != units.end() && !take(rest, unit->first)) ++unit;
    if (!amount || unit == units.end() || *amount < 0) return std::nullopt;
    seconds += *amount * (unit++)->second;
    rest = trim(rest);
  } while (!rest.empty());
  return seconds <= longest ? std::optional(std::chrono::duration<double>(seconds)) : std::nullopt;
}

std::filesystem::path parse_path(std::string_view text, const std::filesystem::path& folder) {
  if (text != "~" && !text.starts_with("~/")) return folder / text;
  const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): nothing here sets a variable
  if (home == nullptr || *home == '\0') throw UsageError(concat("cannot find ", quote(text), ": HOME is not set"));
  return std::string(home).append(text.substr(1));
}

}  // namespace palestra
