#include <messages.pb.h>

#include "actors/transport/codec.hpp"
#include "actors/transport/learner_server.hpp"
#include "actors/transport/local_frames.hpp"
#include "actors/transport/worker_client.hpp"
#include "core/error.hpp"
#include "net/address.hpp"
#include "policies/bots/builtin.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

using namespace transport;

template <class Message>
Message parsed(const std::string& bytes) {
  Message message;
  EXPECT_TRUE(message.ParseFromString(bytes));
  return message;
}

Parcel decoded(const EncodedParcel& sent, const TrainConfig& config) {
  return decode(parsed<pb::ToLearner>(sent.header).delivery(), sent.columns, config.play);
}

constexpr Envelope compressing{1, Envelope::Form::compressed};

TEST(Codec, AParcelCrossesUnchanged) {
  for (const auto& [game, toml] : {std::pair("truco", ""),
                                   {"truco", "ppo.critic = 'action'"},
                                   {"darts", ""},
                                   {"clash", "network.core = 'gru'"},
                                   {"steering", "rules.vectors = true"}}) {
    const TrainConfig config = config_of(game, toml);
    const Parcel in_place = RolloutWorker(config.play, 1).collect(setup_of(config, 3));
    const Parcel parcel = in_place.packed(config.play.encoding);
    for (const Envelope& envelope : {Envelope{1}, compressing}) {
      const EncodedParcel sent = encode(in_place, config.play.encoding, envelope);
      const Parcel received = decoded(sent, config);
      EXPECT_TRUE(std::ranges::equal(received.bytes.data, parcel.bytes.data)) << game;
      EXPECT_TRUE(received.segments == parcel.segments && received.results == parcel.results) << game;
      EXPECT_LT(sent.header.size() + sent.columns.data.size(), max_bytes_to_learner(config.play));
    }
  }
}

TEST(Codec, ADecisionOfTrucoTakesUnder24Bytes) {
  const TrainConfig config = config_of("truco", "rollout = {games = 128, parcel = 8192}");
  const Parcel parcel = parcel_of(config);
  EXPECT_LT(encode(parcel, config.play.encoding, compressing).columns.data.size(), 24 * parcel.size());
}

TEST(Codec, ColumnsOfAnotherShapeDoNotDecompress) {
  const TrainConfig config = config_of("darts");
  const EncodedParcel sent = encode(parcel_of(config), config.play.encoding, compressing);
  for (const int more : {-1, 1, 1 << 30}) {
    for (const bool of_rows : {true, false}) {
      pb::Delivery delivery = parsed<pb::ToLearner>(sent.header).delivery();
      of_rows ? delivery.set_rows(delivery.rows() + more)
              : delivery.set_target_mask_bytes(delivery.target_mask_bytes() + more);
      EXPECT_THAT(error_of([&] { decode(delivery, sent.columns, config.play); }),
                  HasSubstr(more > 1 ? "would grow larger" : "does not decompress"));
    }
  }
}

TEST(Codec, OnlyTheMatricesAreRoundedAndNoneInFloat32) {
  for (const bool exact : {true, false}) {
    const TrainConfig config = config_of("steering", exact ? "precision = 'float32'" : "precision = 'auto'");
    const Weights weights = *setup_of(config, 2).weights;
    pb::Weights sent = parsed<pb::ToWorker>(encode(weights, config.play)).weights();
    const std::vector<float> received = decode(sent, config.play).values;
    for (const auto& [name, shape, offset, size] : config.play.graph.parameters()) {
      const float share = exact || shape.size() == 1 ? 0 : 1.0F / 256;
      for (std::int64_t i = offset; i < offset + size; ++i)
        ASSERT_NEAR(received[i], weights.values[i], share * std::abs(weights.values[i])) << name;
    }
    EXPECT_EQ(sent.ByteSizeLong() < 3 * weights.values.size(), !exact);
    exact ? sent.mutable_values()->RemoveLast() : sent.mutable_rounded()->pop_back();
    EXPECT_THAT(error_of([&] { decode(sent, config.play); }), HasSubstr("do not fit"));
  }
}

TEST(Codec, ACompressedParcelIsHeldToTheSameSize) {
  const TrainConfig small = config_of("truco", "rollout = {games = 1, parcel = 1}");
  const TrainConfig large = config_of("truco", "rollout.parcel = 4096");
  EncodedParcel sent = encode(parcel_of(large), large.play.encoding, compressing);
  EXPECT_THAT(error_of([&] { decoded(sent, small); }), HasSubstr("would grow larger"));
  sent.columns.data = sent.columns.data.first(sent.columns.data.size() - 1);
  EXPECT_THAT(error_of([&] { decoded(sent, large); }), HasSubstr("does not decompress"));
}

TEST(Codec, AParcelThatDoesNotAddUpIsRefused) {
  const TrainConfig config = config_of("darts");
  const auto complaint = [&](const auto& damage) {
    Parcel parcel = parcel_of(config);
    damage(parcel);
    return error_of([&] { decoded(encode(parcel, config.play.encoding, {}), config); });
  };
  const auto set = []<class T>(std::span<const T> column, T first) { *const_cast<T*>(column.data()) = first; };
  EXPECT_THAT(complaint([](Parcel& p) { p.bytes.data = p.bytes.data.subspan(4); }), HasSubstr("wrong size"));
  EXPECT_THAT(complaint([&](Parcel& p) { set(p.decisions.sparse.ends, UINT32_MAX); }), HasSubstr("shape"));
  EXPECT_THAT(complaint([&](Parcel& p) { set(p.decisions.sparse.items, Feature{99, 1}); }), HasSubstr("index"));
  EXPECT_THAT(complaint([&](Parcel& p) { set(p.rewards, NAN); }), HasSubstr("out of range"));
  EXPECT_THAT(complaint([&](Parcel& p) { set(p.log_probabilities, 1.0F); }), HasSubstr("log-probability"));
  EXPECT_THAT(complaint([](Parcel& p) { p.segments[0].length = 1 << 30; }), HasSubstr("do not cover"));
  EXPECT_THAT(complaint([](Parcel& p) { p.results.stats.push_back(1); }), HasSubstr("results"));
}

TEST(Codec, AnOpponentMixCarriesPoliciesAndTunedBots) {
  const TrainConfig config = config_of("truco");
  const auto policy = std::make_shared<const Policy>(Policy::untrained(*config.play.ruleset, config.play.graph, 1));
  const config::Settings options = config::parse_toml("fold.least_stake = 5", "mine.toml");
  const OpponentMix sent = {{{.name = "past", .policy = policy}, OpponentKind::pool, 0.2},
                            {{.name = "mine", .bot = "muerte-hard", .bot_options = options}, OpponentKind::fixed, 0.1}};
  const OpponentMix mix = decode(parsed<pb::ToWorker>(encode(sent)).mix(), config.play);
  EXPECT_EQ(mix.at(0).contestant.policy->weights, policy->weights);
  EXPECT_EQ(mix.at(1).contestant.bot_options, options);
  EXPECT_EQ(mix.at(1).share, 0.1);
}

/// A server and a client on one thread, stepped by hand.
class Transport : public ::testing::Test {
 public:
  void serve(Clock::duration later = {}) {
    wakeup.signal();
    server.receive(queue, wakeup);
    server.tick(queue, Clock::now() + later);
  }

  /// Steps both ends until the link reports an event of this kind.
  template <class Event>
  Event await(WorkerClient& from) {
    for (int step = 0; step < 100; ++step) {
      serve();
      for (const WorkerClient::Event& event : from.receive(wakeup)) {
        if (const auto* wanted = std::get_if<Event>(&event)) return *wanted;
      }
    }
    throw std::logic_error("the event never came");
  }

  const TrainConfig config = config_of("darts", "precision = 'float32'");
  LogBook book;
  const net::EventFd wakeup;
  zmq::context_t context;
  ExperienceQueue queue{config.ppo};
  LearnerServer server{bound_socket(), {config.play, config.ppo, 1, 1, setup_of(config, 5)}};
  WorkerClient client{context, {"inproc://other"}, 1, test_catalogue()};

 private:
  net::RouterSocket bound_socket() {
    net::RouterSocket socket(context, max_bytes_to_learner(config.play));
    socket.listen("inproc://other", std::nullopt);
    return socket;
  }
};

TEST_F(Transport, AWorkerGetsTheConfigurationThenWeightsThenCredit) {
  const auto assignment = await<Assignment>(client);
  EXPECT_EQ(assignment.config.graph, config.play.graph);
  EXPECT_EQ(await<RolloutSetup>(client).weights->values, setup_of(config, 5).weights->values);
  EXPECT_EQ(await<Credit>(client).parcels, 2);
  client.deliver(encode(parcel_of(config, 5), config.play.encoding, assignment.envelope));
  serve();
  EXPECT_EQ(queue.totals().received, parcel_of(config, 5).size());
  server.publish(setup_of(config, 6), Seconds(1));
  EXPECT_EQ(await<RolloutSetup>(client).weights->version, 6);
}

TEST_F(Transport, WithinAProcessNeitherWeightsNorDecisionsAreCopied) {
  client.say_goodbye("");
  serve();
  WorkerClient own(context, {std::string(net::local_endpoint)}, 1, test_catalogue());
  const Envelope envelope = await<Assignment>(own).envelope;
  EXPECT_EQ(await<RolloutSetup>(own).weights, server.setup().weights);
  await<Credit>(own);
  RolloutWorker rollout(config.play, 1);
  const Parcel parcel = rollout.collect(server.setup());
  ASSERT_FALSE(parcel.places.empty());
  own.deliver(encode(parcel, config.play.encoding, envelope));
  serve();
  EXPECT_EQ(queue.cut(1, 5).samples.at(0).parcel->decisions.dense.items.data(), parcel.decisions.dense.items.data());
}

TEST(LocalFrames, ACopyOfOnesBytesStandsForNothing) {
  const auto object = std::make_shared<const int>(7);
  zmq::message_t frame = local_frame(object);
  EXPECT_EQ(shared_in<int>(frame), object);
  EXPECT_EQ(shared_in<Parcel>(frame), nullptr);
  EXPECT_EQ(shared_in<int>(zmq::message_t(frame.data(), frame.size())), nullptr);
  frame.rebuild();
  EXPECT_EQ(object.use_count(), 1);
}

TEST_F(Transport, MalformedUninvitedAndStrayMessagesAreCountedAndDropped) {
  const std::uint64_t session = await<Assignment>(client).envelope.session;
  client.socket().send(zmq::message_t(std::string("not protobuf")), zmq::send_flags::none);
  client.socket().send(zmq::message_t(std::string("")), zmq::send_flags::none);
  client.deliver(encode(parcel_of(config, 6), config.play.encoding, {session}));
  client.deliver(encode(parcel_of(config, 5), config.play.encoding, {session + 1}));
  client.deliver(encode(parcel_of(config, 5), config.play.encoding, {session}));
  client.deliver(encode(parcel_of(config, 5), config.play.encoding, {session}));  // its two credits are spent
  serve();
  EXPECT_EQ(server.traffic().malformed, 4);
  EXPECT_EQ(server.traffic().stray_parcels, 1);
  EXPECT_EQ(queue.totals().received, parcel_of(config, 5).size());
  EXPECT_THAT(book.text, HasSubstr("without credit"));
}

TEST_F(Transport, ASilentProcessIsDroppedAndMayJoinAgain) {
  const std::uint64_t session = await<Assignment>(client).envelope.session;
  EXPECT_EQ(server.traffic().processes, 1);
  serve(net::silence_limit + heartbeat_interval);
  EXPECT_EQ(server.traffic().processes, 0);
  EXPECT_EQ(server.traffic().lost, 1);
  EXPECT_THAT(book.text, AllOf(HasSubstr("left: silent for 8 s"), HasSubstr("there are no workers")));
  client.deliver(encode(parcel_of(config), config.play.encoding, {session}));
  EXPECT_NE(await<Assignment>(client).envelope.session, session);
  EXPECT_EQ(queue.totals().received, 0);
}

TEST_F(Transport, AProcessThatReadsNothingIsSentNoBacklogOfWeights) {
  await<Credit>(client);
  serve();  // the receipt for the first
  const RolloutSetup setup = setup_of(config, 6);
  const std::int64_t before = server.traffic().bytes_sent;
  for (int version = 6; version < 100; ++version) server.publish(setup_of(config, version), Seconds(1));
  EXPECT_EQ(server.traffic().bytes_sent - before,
            4 * (encode(*setup.weights, config.play).size() + encode(*setup.mix).size()));
}

TEST_F(Transport, AProcessThatCallsAfterTheEndIsToldOfIt) {
  const std::jthread announcer([this](const std::stop_token& stop) { server.announce_finish(stop); });
  std::vector<WorkerClient::Event> events;
  for (int step = 0; step < 100 && events.empty(); ++step) events = client.receive(wakeup);
  EXPECT_TRUE(std::holds_alternative<RunFinished>(events.at(0)));
}

TEST_F(Transport, AnotherEngineOrEncoderIsRefusedOnBothSides) {
  Catalogue other;
  GameEntry darts = test_catalogue().game("darts");
  darts.read_rules = [original = darts.read_rules](const config::Reader& reader) {
    const auto ruleset = original(reader);
    ++std::const_pointer_cast<Ruleset>(ruleset)->encoding.version;
    return ruleset;
  };
  other.add(darts);
  WorkerClient stranger(context, {"inproc://other"}, 1, other);
  const auto both_versions = AllOf(HasSubstr("encoder 1"), HasSubstr("encoder 2"));
  EXPECT_THAT(error_of([&] { await<Assignment>(stranger); }), both_versions);
  serve();
  EXPECT_THAT(book.text, both_versions);
}

TEST_F(Transport, ABuildThatLacksAnOpponentIsRefusedOnBothSides) {
  await<Credit>(client);
  server.publish(setup_of(config, 6, {{{.name = "new", .bot = "newer-bot"}, OpponentKind::fixed, 0.5}}), Seconds(1));
  EXPECT_THAT(error_of([&] { await<RolloutSetup>(client); }), HasSubstr("has no bot 'newer-bot'"));
  serve();
  EXPECT_THAT(book.text, HasSubstr("left: 'darts has no bot"));
}

TEST_F(Transport, GreetingsThatHavePiledUpOpenOneSession) {
  pb::ToLearner message;
  message.mutable_hello()->set_protocol(protocol_version);
  message.mutable_hello()->set_workers(1);
  client.socket().send(zmq::message_t(std::string(message.SerializeAsString())), zmq::send_flags::none);
  const Envelope first = await<Assignment>(client).envelope;
  await<Credit>(client);
  client.deliver(encode(parcel_of(config, 5), config.play.encoding, first));
  serve();
  EXPECT_GT(queue.totals().received, 0);
}

TEST_F(Transport, AnotherProtocolIsRefusedOnBothSides) {
  await<Credit>(client);
  pb::ToLearner message;
  message.mutable_hello()->set_protocol(99);
  client.socket().send(zmq::message_t(std::string(message.SerializeAsString())), zmq::send_flags::none);
  EXPECT_THAT(error_of([&] { await<Assignment>(client); }), HasSubstr("it speaks protocol 99, and the learner 5"));
  EXPECT_THAT(book.text, HasSubstr("warning: refused worker process"));
}

TEST_F(Transport, ABuildThatLacksTheGameIsRefusedOnBothSides) {
  const Catalogue without_darts = builtin_catalogue();
  WorkerClient stranger(context, {"inproc://other"}, 1, without_darts);
  EXPECT_THAT(error_of([&] { await<Assignment>(stranger); }), HasSubstr("this build cannot join the run"));
  serve();
  EXPECT_THAT(book.text, HasSubstr("not 'darts'"));
}

}  // namespace
}  // namespace palestra::test
