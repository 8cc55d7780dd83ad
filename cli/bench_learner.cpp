#include <iostream>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "actors/replayers.hpp"
#include "cli/bench_samples.hpp"
#include "cli/commands.hpp"
#include "cli/program.hpp"
#include "cli/stop_signals.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "learner/run/run_request.hpp"
#include "net/resolver.hpp"

namespace palestra::cli {
namespace {

/// Replayers in a child process, so that this one's time and memory are the learner's alone. Make it before any thread.
class ReplayingProcess {
 public:
  ReplayingProcess(const net::WorkerKeys& keys, int connections, const Catalogue& catalogue) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) == 0) child_ = fork();
    if (child_ < 0) {
      throw std::system_error(errno, std::generic_category(), "cannot start the replayers");
    }
    line_ = ends[child_ == 0 ? 0 : 1];
    close(ends[child_ == 0 ? 1 : 0]);
    if (child_ == 0) _exit(replay(keys, connections, catalogue));
  }
  ReplayingProcess(const ReplayingProcess&) = delete;
  ReplayingProcess& operator=(const ReplayingProcess&) = delete;
  ~ReplayingProcess() {
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, 0);
    close(line_);
  }

  void connect_to(const std::string& endpoint) const { send(line_, endpoint.data(), endpoint.size(), MSG_NOSIGNAL); }

  /// The child's end of the line closes with it.
  bool failed() const {
    char any = 0;
    return recv(line_, &any, 1, MSG_PEEK | MSG_DONTWAIT) == 0;
  }

  Replayed figures() const {
    Replayed replayed;
    expect(read(line_, &replayed, sizeof replayed) == sizeof replayed, "the replayers failed");
    return replayed;
  }

 private:
  int replay(const net::WorkerKeys& keys, int connections, const Catalogue& catalogue) const {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    try {
      std::array<char, 256> endpoint{};
      expect(read(line_, endpoint.data(), endpoint.size() - 1) > 0, "the learner did not start");
      const Replayed replayed = replay_experience({endpoint.data(), keys, Seconds(30)}, connections, catalogue);
      return write(line_, &replayed, sizeof replayed) > 0 ? 0 : 1;
    } catch (const std::exception& error) {
      std::cerr << "palestra: " << error.what() << '\n';
      return 1;
    }
  }

  pid_t child_ = -1;
  int line_ = -1;
};

Json figures_of(const BenchSamples& readings, const Replayed& replayed) {
  Json figures = readings.figures();
  const Status& status = readings.last().status;
  const auto per_decision = [&](std::int64_t count) {
    return static_cast<double>(count) / static_cast<double>(status.queue.received);
  };
  figures.update({{"bytes_per_decision", per_decision(status.traffic.bytes_received)},
                  {"plain_bytes_per_decision", replayed.plain_bytes_per_decision},
                  {"sent_bytes_per_decision", per_decision(status.traffic.bytes_sent)},
                  {"dropped_share", per_decision(status.queue.dropped)},
                  {"worker_decisions_per_cpu_second", replayed.decisions_per_cpu_second},
                  {"connections", status.traffic.processes},
                  {"fewest_parcels", replayed.fewest_parcels},
                  {"most_parcels", replayed.most_parcels}});
  return figures;
}

std::optional<ranks::RankInfo> benchmark_place() {
  auto place = ranks::RankInfo::from_environment();
  if (place && (is_public(place->master) || is_public(place->own_address))) {
    throw UsageError("the ranks' link has no authentication: give MASTER_ADDR a private address");
  }
  return place;
}

int bench_replayed(const BenchLearnerArguments& arguments, const Context& context, bool learning) {
  const TrainConfig config = arguments.config.request(context.catalogue).new_run(context.catalogue);
  const ScratchFolder folder;
  net::make_keys(folder / "keys", {});
  // Each rank has keys and replayers of its own.
  const auto place = learning ? benchmark_place() : std::nullopt;
  const ReplayingProcess replayers(net::WorkerKeys::load(folder / "keys"), arguments.connections, context.catalogue);

  const StopSignals signals;
  std::stop_source stop;
  const std::stop_callback on_signal(signals.token(), [&] { stop.request_stop(); });
  BenchSamples readings;
  const auto take_reading = [&](const Status& status) {
    if (replayers.failed()) stop.request_stop();
    readings.take(status);
  };
  const Launch launch{.folder = folder / "run",
                      .workers = 0,
                      .listen = net::Endpoint::parse(":0"),
                      .keys = net::LearnerKeys::load(folder / "keys"),
                      .place = place,
                      .shares_workers = false,
                      .program = own_program(),
                      .on_listening = [&](const std::string& endpoint) { replayers.connect_to(endpoint); },
                      .on_status = take_reading,
                      .stop = stop.get_token()};
  if (learning) {
    train(config, context.catalogue, launch);
  } else {
    receive_only(config, launch);
  }
  expect(!stop.stop_requested(), "the benchmark was interrupted");
  if (place && place->rank > 0) return 0;
  print_figures(figures_of(readings, replayers.figures()), context.json);
  return 0;
}

}  // namespace

int bench_intake_command(const BenchLearnerArguments& arguments, const Context& context) {
  return bench_replayed(arguments, context, false);
}

int bench_learner_command(const BenchLearnerArguments& arguments, const Context& context) {
  return bench_replayed(arguments, context, true);
}

}  // namespace palestra::cli
