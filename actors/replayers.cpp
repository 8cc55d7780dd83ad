#include "actors/replayers.hpp"

#include "actors/transport/learner_server.hpp"
#include "actors/transport/worker_client.hpp"
#include "core/log.hpp"
#include "core/machine.hpp"
#include "learner/rollout/rollout_worker.hpp"
#include "learner/run/progress.hpp"
#include "policies/network/compute.hpp"

namespace palestra {
namespace {

class Recording {
 public:
  Recording(const transport::Assignment& assignment, const RolloutSetup& setup, Replayed& figures) {
    constexpr int kept = 8;
    const PlayConfig& config = assignment.config;
    RolloutWorker rollout(config, assignment.seed);
    // Until every match has been opened, and matches are at all stages.
    for (double matches = 0; matches < config.rollout.games / 2.0;) {
      for (const double more : rollout.collect(setup).results.matches) matches += more;
    }
    double decisions = 0;
    const double start = cpu_seconds();
    while (parcels_.size() < kept) {
      parcels_.push_back(rollout.collect(setup).packed(config.encoding));
      transport::encode(parcels_.back(), config.encoding, assignment.envelope);
      decisions += static_cast<double>(parcels_.back().size());
    }
    figures.decisions_per_cpu_second = decisions / (cpu_seconds() - start);
    for (const Parcel& parcel : parcels_) {
      figures.plain_bytes_per_decision +=
          static_cast<double>(transport::encode(parcel, config.encoding, {}).header.size() + parcel.bytes.data.size()) /
          decisions;
    }
  }

  /// As if it had just been played with these weights.
  const Parcel& next(std::int64_t version) {
    Parcel& parcel = parcels_[served_++ % parcels_.size()];
    for (Segment& segment : parcel.segments) segment.version = version;
    return parcel;
  }

 private:
  std::vector<Parcel> parcels_;
  std::size_t served_ = 0;
};

struct Replayer {
  std::unique_ptr<transport::WorkerClient> client;
  transport::Assignment assignment;
  RolloutSetup setup;
  int credit = 0;
  std::int64_t parcels = 0;
  bool finished = false;

  void step() {
    for (const transport::WorkerClient::Event& event : client->step()) {
      if (const auto* news = std::get_if<transport::Assignment>(&event)) assignment = *news;
      if (const auto* news = std::get_if<RolloutSetup>(&event)) setup = *news;
      if (const auto* news = std::get_if<transport::Credit>(&event)) credit += news->parcels;
      if (std::holds_alternative<transport::LearnerLost>(event))
        throw std::runtime_error("a replayer lost the learner");
      if (std::holds_alternative<transport::RunFinished>(event) && !std::exchange(finished, true))
        client->say_goodbye("");
    }
  }
};

void wait_for_any(std::vector<Replayer>& replayers) {
  std::vector<zmq_pollitem_t> items;
  items.reserve(replayers.size());
  for (Replayer& replayer : replayers) items.push_back({replayer.client->socket().handle(), 0, ZMQ_POLLIN, 0});
  zmq::poll(items, std::chrono::milliseconds(100));
}

}  // namespace

Replayed replay_experience(const transport::Destination& learner, int connections, const Catalogue& catalogue) {
  const LogRedirect quiet([](const std::string& /*line*/) {});
  compute_with_threads(1);
  zmq::context_t context(1, 4 * connections + 16);
  std::vector<Replayer> replayers(connections);
  for (Replayer& replayer : replayers) {
    replayer.client = std::make_unique<transport::WorkerClient>(context, learner, 1, catalogue);
  }

  Replayed figures;
  std::optional<Recording> recording;
  while (!std::ranges::all_of(replayers, &Replayer::finished)) {
    wait_for_any(replayers);
    const bool all_joined =
        std::ranges::all_of(replayers, [](const Replayer& one) { return one.client->state().joined; });
    for (Replayer& replayer : replayers) {
      if (!replayer.finished) replayer.step();
      for (; all_joined && !replayer.finished && replayer.credit > 0; --replayer.credit, ++replayer.parcels) {
        if (!recording) recording.emplace(replayer.assignment, replayer.setup, figures);
        replayer.client->deliver(transport::encode(recording->next(replayer.setup.weights->version),
                                                   replayer.assignment.config.encoding, replayer.assignment.envelope));
      }
    }
  }
  figures.fewest_parcels = std::ranges::min_element(replayers, {}, &Replayer::parcels)->parcels;
  figures.most_parcels = std::ranges::max_element(replayers, {}, &Replayer::parcels)->parcels;
  return figures;
}

void receive_only(const TrainConfig& config, const Launch& launch) {
  zmq::context_t context;
  net::RouterSocket socket(context, transport::max_bytes_to_learner(config.play));
  launch.on_listening(socket.listen(launch.listen->text, launch.keys));
  const Policy policy = Policy::untrained(*config.play.ruleset, config.play.graph, config.seed);
  const RolloutSetup setup{std::make_shared<const Weights>(Weights{0, policy.weights}),
                           std::make_shared<const OpponentMix>()};
  transport::LearnerServer server(std::move(socket), {config.play, config.ppo, 0, config.seed, setup});

  ExperienceQueue queue(config.ppo);
  const net::EventFd wakeup;
  const Progress progress(config.length, 0, Seconds(0));
  const auto start = transport::Clock::now();
  Status status;
  for (Report& report = status.report; report.invocation < 1 && !launch.stop.stop_requested();) {
    server.tick(queue, transport::Clock::now());
    server.receive(queue, wakeup);
    while (queue.take(0)) report.decisions += config.ppo.update;
    report.elapsed = transport::Clock::now() - start;
    report.invocation = progress.of_invocation(report.decisions, report.elapsed);
    status.queue = queue.totals();
    status.traffic = server.traffic();
    launch.on_status(status);
  }
  server.announce_finish(launch.stop);
}

}  // namespace palestra
