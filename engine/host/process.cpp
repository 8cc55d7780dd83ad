#include "engine/host/process.hpp"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <mutex>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/error.hpp"
#include "embedded/host_bootstrap.hpp"
#include "engine/host/python_modules.hpp"

namespace palestra::host {
namespace {

// As the host has them.
constexpr int socket_number = 3;
constexpr int memory_number = 4;
constexpr int lifeline_number = 5;

constexpr std::size_t longest_reply = std::size_t{1} << 30;
constexpr Seconds time_to_close{1};

/// Out of the way of the numbers that it is to be given.
Descriptor raised(const Descriptor& descriptor) {
  return Descriptor(fcntl(descriptor.number(), F_DUPFD_CLOEXEC, lifeline_number + 1));
}

std::array<Descriptor, 2> pair_from(const auto& make) {
  std::array ends = {-1, -1};
  make(ends.data());
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// Hosts already fill the CPUs, so their libraries get one thread each, unless the user has said otherwise.
std::vector<const char*> variables() {
  std::vector<const char*> all;
  for (char** variable = environ; *variable != nullptr; ++variable) all.push_back(*variable);
  for (const char* fallback : {"OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "PYGAME_HIDE_SUPPORT_PROMPT=1"}) {
    const std::string_view name(fallback, std::strlen(fallback) - 1);
    if (std::ranges::none_of(all, [&](std::string_view one) { return one.starts_with(name); })) all.push_back(fallback);
  }
  all.push_back(nullptr);
  return all;
}

/// It may be a long download, so it has no time limit.
void set_up_python(const std::string& program) {
  static std::mutex mutex;
  static bool done = false;
  const std::scoped_lock lock(mutex);
  if (done) return;
  std::array<const char*, 2> arguments = {program.c_str()};
  pid_t id = 0;
  int status = 1;
  posix_spawnattr_t attributes;  // this process blocks Ctrl-C, which must stop the other
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  if (posix_spawnp(&id, arguments[0], nullptr, &attributes, const_cast<char**>(arguments.data()), environ) == 0)
    waitpid(id, &status, 0);
  posix_spawnattr_destroy(&attributes);
  if (status != 0) throw UsageError(concat(quote(program), ", which PALESTRA_PYTHON_SETUP names, has failed"));
  done = true;
}

}  // namespace

Descriptor::Descriptor(int number) : number_(number) {
  if (number < 0) throw std::system_error(errno, std::generic_category(), "cannot start a host");
}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

bool is_readable(int descriptor, Seconds timeout) {
  pollfd watched{.fd = descriptor, .events = POLLIN};
  return poll(&watched, 1, static_cast<int>(timeout.count() * 1000)) > 0;
}

Process::Process(const OutsideName& name, const Json& keywords, const Options& options, bool first)
    : name_(OutsideName{name.kind == "function" ? "python" : name.kind, name.target}.identity()),
      start_timeout_(options.start_timeout()) {
  if (name.kind == "host") {
    spawn({name.target});
  } else {
    if (!options.setup.empty()) set_up_python(options.setup);
    spawn({options.python, "-c", std::string(embedded::host_bootstrap), "palestra-host"});
  }
  const timeval patience{.tv_sec = static_cast<time_t>(std::ceil(start_timeout_.count()))};
  setsockopt(socket(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  if (name.kind != "host") send(python_modules());
  send({{"protocol", protocol_version},
        {"kind", name.kind},
        {"name", name.target},
        {"options", keywords},
        {"first", first}});
}

void Process::spawn(const std::vector<std::string>& command) {
  auto sockets = pair_from([](int* ends) { socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends); });
  auto pipe_ends = pair_from([](int* ends) { return pipe2(ends, O_CLOEXEC); });
  socket_ = std::move(sockets[0]);
  lifeline_ = std::move(pipe_ends[1]);
  memory_ = raised(Descriptor(memfd_create("palestra-host", MFD_CLOEXEC)));
  const Descriptor its_socket = raised(sockets[1]);
  const Descriptor its_lifeline = raised(pipe_ends[0]);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);  // standard output is for results
  posix_spawn_file_actions_adddup2(&files, its_socket.number(), socket_number);
  posix_spawn_file_actions_adddup2(&files, memory(), memory_number);
  posix_spawn_file_actions_adddup2(&files, its_lifeline.number(), lifeline_number);
  posix_spawn_file_actions_addclosefrom_np(&files, lifeline_number + 1);
  // In a session of its own, a host does not get the Ctrl-C that asks this process to save.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  std::vector<const char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), &std::string::c_str);
  const int error = posix_spawnp(&id_, arguments[0], &files, &attributes, const_cast<char**>(arguments.data()),
                                 const_cast<char**>(variables().data()));
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) {
    throw UsageError(concat("cannot run ", quote(command[0]), " for ", name_, ": ",
                            std::generic_category().message(error),
                            command.size() > 1 ? ". Install Python, or name its interpreter in PALESTRA_PYTHON" : ""));
  }
  // When the pipe's other end closes, as it does even on kill -9, the kernel kills the host's whole process group.
  fcntl(its_lifeline.number(), F_SETOWN, -id_);
  fcntl(its_lifeline.number(), F_SETSIG, SIGKILL);
  fcntl(its_lifeline.number(), F_SETFL, O_ASYNC);
}

Process::~Process() {
  if (id_ == 0) return;
  hang_up();
  const auto deadline = std::chrono::steady_clock::now() + time_to_close;
  std::array<char, 4096> dropped{};
  while (std::chrono::steady_clock::now() < deadline && is_readable(socket(), time_to_close) &&
         recv(socket(), dropped.data(), dropped.size(), MSG_DONTWAIT) > 0) {
  }
  kill();
}

void Process::hang_up() const { shutdown(socket(), SHUT_WR); }

void Process::kill() {
  if (id_ == 0) return;
  ::kill(-id_, SIGKILL);
  while (waitpid(id_, &status_, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
}

void Process::send(const Json& request) const {
  const std::string line = to_line(request) + '\n';
  for (std::string_view left = line; !left.empty();) {
    const ssize_t sent = ::send(socket(), left.data(), left.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;
    left.remove_prefix(std::max<ssize_t>(sent, 0));
  }
}

std::optional<Json> Process::receive() {
  std::size_t end = unread_.find('\n');
  while (end == std::string::npos) {
    std::array<char, 16384> bytes;  // NOLINT(cppcoreguidelines-pro-type-member-init): recv fills it
    const ssize_t count = recv(socket(), bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return std::nullopt;
    if (count <= 0) {
      kill();
      throw Failure(WIFSIGNALED(status_) ? concat("it was killed by signal ", WTERMSIG(status_))
                                         : concat("it exited with status ", WEXITSTATUS(status_)));
    }
    if (unread_.size() > longest_reply) throw Failure("its reply has no end");
    const std::size_t searched = unread_.size();
    end = unread_.append(bytes.data(), count).find('\n', searched);
  }
  const std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return checked(line);
}

Json Process::checked(std::string_view line) const {
  Json reply;
  try {
    reply = parse_json(line);
    expect(reply.is_object(), "it is not an object");
  } catch (const std::runtime_error& error) {
    throw Failure(concat("its reply ", quote(line), " is malformed: ", error.what()));
  }
  const auto text = [&](const char* key) { return reply[key].is_string() ? reply[key].get<std::string>() : ""; };
  if (reply.contains("refusal")) throw FatalError(concat("cannot use ", name_, ": ", text("refusal")));
  if (!reply.contains("error")) return reply;
  throw Failure(text("origin").empty() ? text("error") : text("origin"), text("origin").empty() ? "" : text("error"));
}

Json Process::await(Seconds timeout) {
  constexpr Seconds pause{0.1};
  // Counting pauses, and not the clock, leaves out any time for which this process is suspended.
  for (Seconds waited{0}; waited < timeout; waited += is_readable(socket(), pause) ? Seconds(0) : pause) {
    if (auto reply = receive()) return std::move(*reply);
  }
  kill();
  throw Failure(concat("it gave no answer for ", timeout.count(), " s. If it needs longer, set PALESTRA_HOST_TIMEOUT"));
}

Json Process::await_description() try {
  Json description = await(start_timeout_);
  if (description["protocol"] == protocol_version) return description;
  throw Failure(concat("it speaks protocol ", to_line(description["protocol"]), ", and this build ", protocol_version));
} catch (const FatalError& refusal) {
  throw UsageError(refusal.what());
} catch (const Failure& failure) {
  throw UsageError(
      concat("cannot use ", name_, ':',
             failure.traceback.empty() ? concat(" its host failed: ", failure.what()) : '\n' + failure.traceback));
}

double Process::resident_megabytes() const {
  double size = 0;
  double resident = 0;
  double shared = 0;
  std::ifstream(concat("/proc/", id_, "/statm")) >> size >> resident >> shared;
  return (resident - shared) * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

bool Process::is_asleep() const {
  std::string line;
  std::getline(std::ifstream(concat("/proc/", id_, "/stat")), line);
  const std::size_t name_end = line.rfind(')');
  return name_end != std::string::npos && line.compare(name_end, 3, ") S") == 0;
}

}  // namespace palestra::host
