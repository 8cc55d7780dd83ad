// An input's first byte picks a game and a direction, and the rest is a message for a real server or client. With
// PALESTRA_SEEDS set to a folder, the program first writes some good inputs there.
#include <messages.pb.h>
#include <zmq_addon.hpp>

#include "actors/transport/learner_server.hpp"
#include "actors/transport/worker_client.hpp"
#include "config/toml.hpp"
#include "core/log.hpp"
#include "learner/rollout/rollout_worker.hpp"
#include "learner/run/checkpoint.hpp"
#include "policies/network/compute.hpp"
#include "tests/fuzz/fuzzing.hpp"

namespace palestra::test {
namespace {

using namespace transport;

/// Stands between the two frames of a parcel in an input.
constexpr std::string_view next_frame = "|frame|";

std::string as_input(const EncodedParcel& parcel) {
  const auto columns = parcel.columns.data;
  return concat(parcel.header, next_frame,
                std::string_view(reinterpret_cast<const char*>(columns.data()), columns.size()));
}

/// A server that hears the fuzzer as a worker, and trains on what it accepts; and a client that hears it as a learner.
class Ends {
 public:
  explicit Ends(const std::string& game)
      : config_(config_of(
            game, "network.hidden = [4]\nrollout = {games = 1, parcel = 8}\nppo = {update = 16, minibatch = 16}")) {
    as_worker_.connect(net::local_endpoint);
    as_learner_.bind("inproc://fuzzer");
  }

  void to_learner(std::string_view bytes) {
    if (!joined()) exchange(hello());
    const std::size_t split = std::min(bytes.find(next_frame), bytes.size());
    pb::ToLearner message;
    const bool readable = message.ParseFromString(bytes.substr(0, split));
    message.set_session(session_);
    const std::string header = readable ? message.SerializeAsString() : std::string(bytes.substr(0, split));
    if (split < bytes.size()) as_worker_.send(zmq::buffer(header), zmq::send_flags::sndmore);
    exchange(split < bytes.size() ? std::string(bytes.substr(split + next_frame.size())) : header);
    if (const auto batch = queue_.take(0)) {
      make_algorithm(false, config_.ppo, config_.play, start_.training)->update(*batch, 0, {});
    }
  }

  void to_worker(std::string_view bytes) {
    if (!client_.state().joined) {
      for (const std::string& good :
           {welcome_, encode(*rollout_setup_.mix), encode(*rollout_setup_.weights, config_.play)})
        tell_link(good);
    }
    tell_link(bytes);
  }

  std::array<std::vector<std::string>, 2> good_messages() {
    const Parcel parcel = RolloutWorker(config_.play, 1).collect(rollout_setup_);
    OpponentMix mix = {
        {{.name = "past", .policy = std::make_shared<const Policy>(start_.policy)}, OpponentKind::pool, 0.2}};
    for (const std::string& bot : config_.play.game->bot_names()) mix.push_back({{.name = bot, .bot = bot}});
    return {{{hello(), as_input(encode(parcel, config_.play.encoding, {})),
              as_input(encode(parcel, config_.play.encoding, {.form = Envelope::Form::compressed}))},
             {welcome_, encode(mix), encode(*rollout_setup_.weights, config_.play)}}};
  }

 private:
  static std::string hello() {
    pb::ToLearner message;
    message.mutable_hello()->set_protocol(protocol_version);
    message.mutable_hello()->set_workers(1);
    return message.SerializeAsString();
  }

  bool joined() const { return server_.traffic().processes > 0; }

  void exchange(const std::string& bytes) {
    as_worker_.send(zmq::buffer(bytes));
    server_.receive(queue_, wakeup_);
    server_.tick(queue_, Clock::now());
    for (zmq::message_t frame; as_worker_.recv(frame, zmq::recv_flags::dontwait);) {
      pb::ToWorker answer;
      if (!answer.ParseFromString(frame.to_string_view())) throw std::logic_error("the gateway wrote nonsense");
      if (!answer.has_welcome()) continue;
      session_ = answer.welcome().session();
      welcome_ = frame.to_string();
    }
  }

  void tell_link(std::string_view bytes) {
    for (zmq::message_t frame; as_learner_.recv(frame, zmq::recv_flags::dontwait);) continue;
    as_learner_.send(zmq::buffer(bytes));
    client_.receive(wakeup_);
  }

  TrainConfig config_;
  Checkpoint start_ = Checkpoint::fresh(config_);
  RolloutSetup rollout_setup_{std::make_shared<const Weights>(Weights{0, start_.policy.weights}),
                              std::make_shared<const OpponentMix>()};
  zmq::context_t context_;
  net::EventFd wakeup_;
  ExperienceQueue queue_{config_.ppo};
  LearnerServer server_{{context_, max_bytes_to_learner(config_.play)},
                        {config_.play, config_.ppo, 1, 1, rollout_setup_}};
  WorkerClient client_{context_, {"inproc://fuzzer"}, 1, test_catalogue()};
  zmq::socket_t as_worker_{context_, zmq::socket_type::dealer};
  zmq::socket_t as_learner_{context_, zmq::socket_type::dealer};
  std::uint64_t session_ = 0;
  std::string welcome_;
};

std::deque<Ends>& make_ends() {
  static const LogRedirect quiet([](const std::string& /*line*/) {});
  compute_with_threads(1);
  static std::deque<Ends> ends;
  for (const char* game : {"truco", "darts", "clash"}) ends.emplace_back(game).to_learner("");
  const char* seeds = std::getenv("PALESTRA_SEEDS");  // NOLINT(concurrency-mt-unsafe): nothing sets a variable
  for (std::size_t first = 0; seeds != nullptr && first < 2 * ends.size(); ++first) {
    const auto messages = ends[first / 2].good_messages();
    for (const std::string& message : messages[first % 2]) {
      write_file(std::filesystem::path(seeds) / std::to_string(checksum(message, first)),
                 static_cast<char>(first) + message);
    }
  }
  return ends;
}

}  // namespace

void fuzz(std::string_view input) {
  static std::deque<Ends>& ends = make_ends();
  if (input.empty()) return;
  const std::size_t first = static_cast<unsigned char>(input.front()) % (2 * ends.size());
  first % 2 == 0 ? ends[first / 2].to_learner(input.substr(1)) : ends[first / 2].to_worker(input.substr(1));
}

}  // namespace palestra::test
