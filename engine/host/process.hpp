#pragma once

#include <stdexcept>
#include <sys/types.h>

#include <nlohmann/json.hpp>

#include "engine/host/options.hpp"
#include "engine/json.hpp"
#include "engine/outside/name.hpp"

namespace palestra::host {

inline constexpr int protocol_version = 1;

/// A host has died, hung or raised an exception. Another may do better.
class Failure : public std::runtime_error {
 public:
  explicit Failure(const std::string& cause, std::string python_traceback = "")
      : std::runtime_error(cause), traceback(std::move(python_traceback)) {}

  std::string traceback;
};

class Descriptor {
 public:
  Descriptor() = default;
  /// Takes the result of a system call, and throws if that failed.
  explicit Descriptor(int number);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_ = -1;
};

/// A host's process, and the lines of JSON that pass between it and this one. It and all its children end with this
/// object, or with this process, however that ends.
class Process {
 public:
  /// Starts it, and asks it to open the name. The first reply is its description. Only the `first` for a name shows
  /// Python's warnings. Throws `UsageError` if there is no such program.
  Process(const OutsideName& name, const Json& keywords, const Options& options, bool first);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// If the host is gone, it is `receive` that says so.
  void send(const Json& request) const;
  /// The next reply, if one has come. Throws `Failure` for an exception or a death, and `FatalError` for a refusal.
  std::optional<Json> receive();
  /// Likewise, but waits for it.
  Json await(Seconds timeout);
  /// The first reply. Whatever goes wrong is a `UsageError`.
  Json await_description();

  /// Lets it close its environments and exit.
  void hang_up() const;
  void kill();

  int socket() const { return socket_.number(); }
  int memory() const { return memory_.number(); }
  double resident_megabytes() const;
  /// Neither on a CPU nor waiting for one.
  bool is_asleep() const;

 private:
  void spawn(const std::vector<std::string>& command);
  Json checked(std::string_view line) const;

  std::string name_;
  Seconds start_timeout_;
  Descriptor socket_;
  Descriptor memory_;
  Descriptor lifeline_;
  pid_t id_ = 0;  ///< 0 once it has been reaped.
  int status_ = 0;
  std::string unread_;
};

/// Whether the descriptor has something to read, or has been closed, within that time.
bool is_readable(int descriptor, Seconds timeout);

}  // namespace palestra::host
