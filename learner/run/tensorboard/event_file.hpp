#pragma once

#include <map>

#include "config/settings.hpp"
#include "core/append_file.hpp"

namespace palestra {

/// A TensorBoard event file of scalars and hyperparameters. It takes the place of those in the folder, which it
/// empties.
class EventFile {
 public:
  using Scalars = std::vector<std::pair<std::string, double>>;

  /// Times are in seconds since 1970.
  EventFile(const std::filesystem::path& folder, const config::Settings& hyperparameters, double started);

  static bool is_ours(const std::filesystem::path& file);

  /// Leaves out any tag that has had this step or a later one, which TensorBoard would take for a restart.
  /// Returns false if that is all of them.
  bool add(const Scalars& scalars, std::int64_t step, double time);
  /// Throws `std::system_error` if the disk has not taken every event. Those are kept for the next try.
  void flush() { records_.flush(); }

 private:
  AppendFile records_;
  std::map<std::string, std::int64_t> last_steps_;
};

}  // namespace palestra
