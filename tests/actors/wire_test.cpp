#include <messages.pb.h>

#include "actors/wire/address.hpp"
#include "actors/wire/codec.hpp"
#include "actors/wire/gateway.hpp"
#include "actors/wire/link.hpp"
#include "config/error.hpp"
#include "policies/bots/builtin.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

using namespace wire;

template <class Message>
Message parsed(const std::string& bytes) {
  Message message;
  EXPECT_TRUE(message.ParseFromString(bytes));
  return message;
}

TEST(Address, OnlyTheLoopbackAndFilesAreLocal) {
  EXPECT_EQ(Endpoint::parse("LocalHost:7").text, "tcp://127.0.0.1:7");
  for (const char* text : {":7", "tcp://127.9.9.9:7", "[::1]:7", "ipc://run.socket"})
    EXPECT_TRUE(Endpoint::parse(text).local) << text;
  for (const char* text : {"tcp://*:7", "0.0.0.0:7", "127.0.0.1.example:7"})
    EXPECT_FALSE(Endpoint::parse(text).local) << text;
  for (const char* text : {"7700", "host:", "host:70000", "udp://host:7", "a,b:7"})
    EXPECT_THROW(Endpoint::parse(text), UsageError) << text;
}

TEST(Codec, AParcelCrossesUnchanged) {
  for (const char* game : {"truco", "darts"}) {
    const TrainConfig config = config_of(game);
    const Experience parcel = parcel_of(config, 3);
    EXPECT_TRUE(decode(parsed<pb::ToLearner>(encode(parcel, 1)).parcel(), config.play) == parcel) << game;
  }
}

TEST(Codec, AParcelThatDoesNotAddUpIsRefused) {
  const TrainConfig config = config_of("darts");
  const pb::Parcel whole = parsed<pb::ToLearner>(encode(parcel_of(config), 1)).parcel();
  const auto complaint = [&](const auto& damage) {
    pb::Parcel parcel = whole;
    damage(parcel);
    return error_of([&] { decode(parcel, config.play); });
  };
  EXPECT_THAT(complaint([](pb::Parcel& p) { p.mutable_dense()->pop_back(); }), HasSubstr("shape"));
  EXPECT_THAT(complaint([](pb::Parcel& p) { p.mutable_actions()->pop_back(); }), HasSubstr("middle of a value"));
  EXPECT_THAT(complaint([](pb::Parcel& p) { p.mutable_features()->front() = 99; }), HasSubstr("index"));
  EXPECT_THAT(complaint([](pb::Parcel& p) { p.set_rewards(0, NAN); }), HasSubstr("out of range"));
  EXPECT_THAT(complaint([](pb::Parcel& p) { p.set_log_probabilities(0, 1); }), HasSubstr("log-probability"));
  EXPECT_THAT(complaint([](pb::Parcel& p) { p.set_segment_lengths(0, 1 << 30); }), HasSubstr("do not cover"));
  EXPECT_THAT(complaint([](pb::Parcel& p) { p.clear_values(); }), HasSubstr("differ in length"));
  EXPECT_THAT(complaint([](pb::Parcel& p) { p.add_stats(1); }), HasSubstr("results"));
}

TEST(Codec, ALineupCarriesPoliciesAndTunedBots) {
  const TrainConfig config = config_of("truco");
  const auto policy =
      std::make_shared<const Policy>(Policy::untrained(*config.play.ruleset, config.play.architecture, 1));
  const config::Settings options = config::parse_toml("fold.least_stake = 5", "mine.toml");
  const Lineup sent = {{{.name = "past", .policy = policy}, Rival::pool, 0.2},
                       {{.name = "mine", .bot = "muerte-hard", .bot_options = options}, Rival::fixed, 0.1}};
  const Lineup lineup = decode(parsed<pb::ToWorker>(encode(sent)).lineup(), config.play);
  EXPECT_EQ(lineup.at(0).contestant.policy->weights, policy->weights);
  EXPECT_EQ(lineup.at(1).contestant.bot_options, options);
  EXPECT_EQ(lineup.at(1).share, 0.1);
}

/// A gateway and a link on one thread, stepped by hand.
class Wire : public ::testing::Test {
 public:
  void serve(Clock::duration later = {}) {
    bell.ring();
    gateway.receive(intake, bell);
    gateway.keep_house(intake, Clock::now() + later);
  }

  /// Steps both ends until the link reports an event of this kind.
  template <class Event>
  Event await(Link& from) {
    for (int step = 0; step < 100; ++step) {
      serve();
      for (const Link::Event& event : from.receive(bell)) {
        if (const auto* wanted = std::get_if<Event>(&event)) return *wanted;
      }
    }
    throw std::logic_error("the event never came");
  }

  const TrainConfig config = config_of("darts");
  LogBook book;
  const Doorbell bell;
  zmq::context_t context;
  Intake intake{config.ppo};
  Gateway gateway{bound_socket(), {config.play, 1, 1, orders_of(config, 5)}, book.log()};
  Link link{context, "inproc://other", 1, test_catalogue(), book.log()};

 private:
  zmq::socket_t bound_socket() {
    zmq::socket_t socket = learner_socket(context);
    listen(socket, "inproc://other");
    return socket;
  }
};

TEST_F(Wire, AWorkerGetsTheConfigurationThenWeightsThenCredit) {
  const auto assignment = await<Assignment>(link);
  EXPECT_EQ(assignment.config.architecture, config.play.architecture);
  EXPECT_EQ(await<Orders>(link).weights->values, orders_of(config, 5).weights->values);
  EXPECT_EQ(await<Credit>(link).parcels, 2);
  link.send(encode(parcel_of(config, 5), assignment.session));
  serve();
  EXPECT_EQ(intake.totals().received, parcel_of(config, 5).size());
  gateway.publish(orders_of(config, 6));
  EXPECT_EQ(await<Orders>(link).weights->version, 6);
}

TEST_F(Wire, MalformedUninvitedAndStrayMessagesAreCountedAndDropped) {
  const std::uint64_t session = await<Assignment>(link).session;
  link.send("not protobuf");
  link.send("");
  link.send(encode(parcel_of(config, 6), session));
  link.send(encode(parcel_of(config, 5), session + 1));
  link.send(encode(parcel_of(config, 5), session));
  link.send(encode(parcel_of(config, 5), session));  // its two credits are spent
  serve();
  EXPECT_EQ(gateway.traffic().malformed, 4);
  EXPECT_EQ(gateway.traffic().stray_parcels, 1);
  EXPECT_EQ(intake.totals().received, parcel_of(config, 5).size());
  EXPECT_THAT(book.text, HasSubstr("without credit"));
}

TEST_F(Wire, ASilentProcessIsDroppedAndMayJoinAgain) {
  const std::uint64_t session = await<Assignment>(link).session;
  EXPECT_EQ(gateway.traffic().processes, 1);
  serve(silence_limit + heartbeat_interval);
  EXPECT_EQ(gateway.traffic().processes, 0);
  EXPECT_THAT(book.text, AllOf(HasSubstr("left: silent for 8 s"), HasSubstr("there are no workers")));
  link.send(encode(parcel_of(config), session));
  EXPECT_NE(await<Assignment>(link).session, session);
  EXPECT_EQ(intake.totals().received, 0);
}

TEST_F(Wire, AnotherProtocolIsRefusedOnBothSides) {
  pb::ToLearner message;
  message.mutable_hello()->set_protocol(99);
  message.mutable_hello()->set_workers(1);
  link.send(message.SerializeAsString());
  EXPECT_THAT(error_of([&] { await<Assignment>(link); }), HasSubstr("it speaks protocol 99, and the learner 1"));
  EXPECT_THAT(book.text, HasSubstr("warning: refused worker process"));
}

TEST_F(Wire, ABuildThatLacksTheGameIsRefusedOnBothSides) {
  const Catalogue without_darts = builtin_catalogue();
  Link stranger(context, "inproc://other", 1, without_darts, [](const std::string& /*line*/) {});
  EXPECT_THAT(error_of([&] { await<Assignment>(stranger); }), HasSubstr("this build cannot join the run"));
  serve();
  EXPECT_THAT(book.text, HasSubstr("not 'darts'"));
}

}  // namespace
}  // namespace palestra::test
