#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace palestra {

/// What names code outside the program: an environment such as `gymnasium:CartPole-v1`, or a Python function.
struct OutsideName {
  std::string kind;    ///< gymnasium, pettingzoo, openspiel, python or host.
  std::string target;  ///< What follows the first colon.

  /// Nothing unless the word begins with a kind, in any letter case, and a colon.
  static std::optional<OutsideName> parse(std::string_view word);

  /// Whether the target begins with a file's path.
  bool has_file() const;
  /// With that path, if it is relative, starting from the folder.
  OutsideName from(const std::filesystem::path& folder) const;
  /// Without the file's folder, so that it is the same wherever the file is kept.
  std::string identity() const;
};

/// The identity of an outside name; any other word as it is.
std::string identity_of(std::string_view word);

}  // namespace palestra
