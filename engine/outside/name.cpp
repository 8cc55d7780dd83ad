#include "engine/outside/name.hpp"

#include <algorithm>
#include <array>

#include "core/parse.hpp"
#include "core/text.hpp"

namespace palestra {
namespace {

constexpr std::array<std::string_view, 5> kinds = {"gymnasium", "pettingzoo", "openspiel", "python", "host"};

/// How much of the target is a path.
std::size_t path_length(const OutsideName& name) {
  if (name.kind == "host") return name.target.size();
  const std::size_t colon = name.target.rfind(':');
  const bool is_file = name.kind != "openspiel" && colon != std::string::npos &&
                       lower_case(name.target.substr(0, colon)).ends_with(".py");
  return is_file ? colon : 0;
}

}  // namespace

std::optional<OutsideName> OutsideName::parse(std::string_view word) {
  const std::size_t colon = word.find(':');
  const std::string kind = lower_case(trim(word.substr(0, colon)));
  if (colon == std::string_view::npos || std::ranges::count(kinds, kind) == 0) return std::nullopt;
  return OutsideName{kind, std::string(trim(word.substr(colon + 1)))};
}

bool OutsideName::has_file() const { return path_length(*this) > 0; }

OutsideName OutsideName::from(const std::filesystem::path& folder) const {
  const std::size_t length = path_length(*this);
  if (length == 0) return *this;
  return {kind,
          absolute(parse_path(target.substr(0, length), folder)).lexically_normal().string() + target.substr(length)};
}

std::string OutsideName::identity() const {
  const std::size_t slash = target.substr(0, path_length(*this)).rfind('/');
  return concat(kind, ':', slash == std::string::npos ? target : target.substr(slash + 1));
}

std::string identity_of(std::string_view word) {
  const auto name = OutsideName::parse(word);
  return name ? name->identity() : std::string(word);
}

}  // namespace palestra
