#include <future>
#include <thread>

#include <calls.pb.h>
#include <nlohmann/json.hpp>
#include <zmq.hpp>

#include "core/log.hpp"
#include "engine/poker/poker.hpp"
#include "policies/bots/builtin.hpp"
#include "policies/game_entry.hpp"
#include "server/server.hpp"
#include "tests/support/support.hpp"

namespace palestra::test {
namespace {

constexpr const char* view =
    R"({"seat": 1, "mano": 0, "scores": [3, 7], "hand": ["6b", "5b", "2o"], "moves": ["0:4c"]})";

/// A bot of Kuhn poker that first does something else.
struct ScriptedBot {
  std::function<void()> first;

  poker::Kuhn::Move choose(const poker::Kuhn::View& seen, Random& random) const {
    first();
    return poker::Kuhn::random_move(seen, random);
  }
};

/// A secured server on the loopback, and a caller whose key it lists.
class ZeroMqCalls : public ::testing::Test {
 public:
  ZeroMqCalls() {
    net::make_keys(folder_ / "keys", {});
    options_.listen = net::Address::parse(":0");
    options_.zeromq = net::Endpoint::parse(":0");
    options_.keys = net::LearnerKeys::load(folder_ / "keys");
    options_.token = "s3cret";
    GameEntry kuhn = builtin_catalogue().game("kuhn");
    const auto add = [&](const std::string& name, const std::function<void()>& first) {
      add_bot<poker::Kuhn>(kuhn, name, [=](config::Reader& /*reader*/) { return ScriptedBot{first}; });
    };
    add("broken", [] { throw std::runtime_error("a secret cause"); });
    add("stuck", [this] {
      ++stuck;
      released.wait(false);
    });
    for (const std::string& name : builtin_catalogue().names())
      catalogue_.add(name == "kuhn" ? kuhn : builtin_catalogue().game(name));
    server_ = std::jthread([this](const std::stop_token& stop) {
      options_.stop = stop;
      server::serve(options_, catalogue_);
    });
    const auto keys = net::WorkerKeys::load(folder_ / "keys");
    socket_.set(zmq::sockopt::curve_serverkey, keys.learner);
    socket_.set(zmq::sockopt::curve_publickey, net::public_key_of(keys.secret));
    socket_.set(zmq::sockopt::curve_secretkey, keys.secret);
    socket_.set(zmq::sockopt::req_relaxed, true);  // lets a call be left unanswered
    socket_.set(zmq::sockopt::req_correlate, true);
    socket_.set(zmq::sockopt::rcvtimeo, 60'000);
    socket_.connect(endpoint_.get_future().get());
  }

  void TearDown() override {
    released = true;
    released.notify_all();
  }

  std::string log() {
    const std::scoped_lock lock(mutex_);
    return log_;
  }

  void send_only(calls::Call message) {
    message.set_token("s3cret");
    socket_.send(zmq::buffer(message.SerializeAsString()));
  }

  /// The person's seat, which is the first, at a new table.
  calls::AtTable sit(const std::string& game, const std::string& rival) {
    const calls::Reply opened = call([&](calls::Call& message) {
      message.mutable_open_table()->set_game(game);
      message.mutable_open_table()->add_seats()->set_person("");
      message.mutable_open_table()->add_seats()->set_player(rival);
    });
    calls::AtTable at;
    at.set_table(opened.table());
    at.set_seat_token(opened.tokens(0));
    return at;
  }

  Json look(const calls::AtTable& at) {
    return Json::parse(call([&](calls::Call& message) { *message.mutable_view_table() = at; }).json());
  }

  /// Two calls that make a player of Kuhn poker think: a move at its table, and a question.
  std::array<calls::Call, 2> calls_to(const std::string& player) {
    calls::AtTable at = sit("kuhn", player);
    const Json shown = look(at);
    at.set_move(shown["legal"][0].get<std::string>());
    std::array<calls::Call, 2> both;
    *both[0].mutable_move() = at;
    both[1].mutable_act()->set_game("kuhn");
    both[1].mutable_act()->set_player(player);
    both[1].mutable_act()->set_view_json(shown["view"].dump());
    return both;
  }

  calls::Reply exchange(const std::string& bytes) {
    socket_.send(zmq::buffer(bytes));
    zmq::message_t frame;
    calls::Reply reply;
    EXPECT_TRUE(socket_.recv(frame) && reply.ParseFromString(frame.to_string_view()));
    return reply;
  }

  calls::Reply call(const auto& fill) {
    calls::Call message;
    message.set_id(++calls_);
    message.set_token("s3cret");
    fill(message);
    calls::Reply reply = exchange(message.SerializeAsString());
    EXPECT_EQ(reply.id(), calls_);
    return reply;
  }

  calls::Reply act(const std::string& view_json) {
    return call([&](calls::Call& message) {
      message.mutable_act()->set_game("truco");
      message.mutable_act()->set_seed(7);
      message.mutable_act()->set_view_json(view_json);
    });
  }

  std::atomic<int> stuck = 0;
  std::atomic<bool> released = false;

 private:
  ScratchFolder folder_;
  Catalogue catalogue_;
  std::mutex mutex_;
  std::string log_;
  server::Options options_;
  std::promise<std::string> endpoint_;
  LogRedirect redirect_{[this](const std::string& line) {
    if (line.starts_with("ZeroMQ")) endpoint_.set_value(line.substr(line.find("tcp://")));
    const std::scoped_lock lock(mutex_);
    log_ += line;
  }};
  std::jthread server_;
  zmq::context_t context_;
  zmq::socket_t socket_{context_, zmq::socket_type::req};
  std::uint64_t calls_ = 0;
};

TEST_F(ZeroMqCalls, AMoveIsAskedForAndBadCallsAreToldTheirCause) {
  EXPECT_THAT(act(view).move(), ::testing::AnyOf("6b", "5b", "2o", "envido", "real_envido", "falta_envido", "truco"));
  EXPECT_THAT(act("{").error(), HasSubstr("not valid JSON"));
  EXPECT_EQ(act("{}").status(), 422);
  EXPECT_EQ(act(std::string(300'000, ' ')).status(), 413);
  EXPECT_THAT(exchange("\x07 noise").error(), HasSubstr("not a Call"));
  EXPECT_EQ(call([](calls::Call& message) { message.mutable_health(); }).status(), 200);
  EXPECT_THAT(call([](calls::Call& message) { message.mutable_games(); }).json(), HasSubstr("leduc"));
  const auto without_token = [](calls::Call& message) {
    message.mutable_games();
    message.clear_token();
  };
  EXPECT_EQ(call(without_token).status(), 401);
}

TEST_F(ZeroMqCalls, AStyleAndAnAdaptationGoWithAQuestion) {
  const auto ask = [&](const std::string& style) {
    return call([&](calls::Call& message) {
      calls::Act& question = *message.mutable_act();
      question.set_game("truco");
      question.set_view_json(view);
      question.set_level("adaptive");
      question.set_adaptation_json(R"({"results": ["win"]})");
      question.set_style(style);
    });
  };
  EXPECT_EQ(Json::parse(ask("bold").json())["adaptation"]["level"], 0.7);
  EXPECT_EQ(ask("rude").code(), "bad_style");
}

TEST_F(ZeroMqCalls, AGuestJoinsAndHasHintsAReviewAndARematch) {
  const calls::Reply opened = call([](calls::Call& message) {
    calls::OpenTable& table = *message.mutable_open_table();
    table.set_game("truco");
    table.add_seats()->set_invite(true);
    table.add_seats()->set_player("bully");
  });
  EXPECT_THAT(opened.tokens(), ::testing::ElementsAre("", ""));
  const calls::Reply joined = call([&](calls::Call& message) {
    message.mutable_join()->set_table(opened.table());
    message.mutable_join()->set_invitation(Json::parse(opened.json())["invitations"][0].get<std::string>());
  });
  calls::AtTable at;
  at.set_table(opened.table());
  at.set_seat_token(Json::parse(joined.json())["token"].get<std::string>());
  for (Json shown = look(at); shown["over"] == false; shown = look(at)) {
    if (shown["your_turn"] == false) continue;
    const calls::Reply hint = call([&](calls::Call& message) { *message.mutable_hint() = at; });
    at.set_move(Json::parse(hint.json())["best"].get<std::string>());
    ASSERT_EQ(call([&](calls::Call& message) { *message.mutable_move() = at; }).status(), 200);
  }
  EXPECT_EQ(Json::parse(call([&](calls::Call& message) { *message.mutable_review() = at; }).json())["total_cost"], 0);
  const calls::Reply again = call([&](calls::Call& message) { *message.mutable_rematch() = at; });
  EXPECT_EQ(again.status(), 200);
  EXPECT_NE(again.table(), opened.table());
}

TEST_F(ZeroMqCalls, ValuesThatProtobufAllowsButTheRoutesDoNotAreRefused) {
  calls::AtTable at = sit("kuhn", "random");
  at.set_since(-1);
  EXPECT_THAT(look(at)["error"].get<std::string>(), HasSubstr("'since' must be a whole number from 0"));
  const calls::Reply reply = call([](calls::Call& message) {
    message.mutable_open_table()->set_game("kuhn");
    message.mutable_open_table()->add_seats()->set_person("Ana");
    message.mutable_open_table()->add_seats();
  });
  EXPECT_EQ(reply.status(), 422);
  EXPECT_THAT(reply.error(), HasSubstr("a 'person' or else a 'player'"));
}

TEST_F(ZeroMqCalls, ATableIsPlayedToItsRecord) {
  const calls::Reply opened = call([](calls::Call& message) {
    message.mutable_open_table()->set_game("truco");
    message.mutable_open_table()->set_rules_json(R"({"target": 30})");
    message.mutable_open_table()->add_seats()->set_person("");
    message.mutable_open_table()->add_seats()->set_player("bully");
  });
  calls::AtTable at;
  at.set_table(opened.table());
  at.set_seat_token(opened.tokens(0));
  Json shown = Json::parse(call([&](calls::Call& message) { *message.mutable_view_table() = at; }).json());
  while (shown.at("over") == false) {
    at.set_move(shown["legal"].empty() ? "" : shown["legal"][0].get<std::string>());
    shown = Json::parse(call([&](calls::Call& message) {
                          *(shown["busy"] ? message.mutable_view_table() : message.mutable_move()) = at;
                        }).json());
  }
  const std::string record = call([&](calls::Call& message) { *message.mutable_record() = at; }).json();
  EXPECT_THAT(record, HasSubstr(R"("target":30)"));
  EXPECT_THAT(call([&](calls::Call& message) { message.mutable_replay()->set_record_json(record); }).json(),
              HasSubstr("scenes"));
  for (const int status : {200, 404}) {
    EXPECT_EQ(call([&](calls::Call& message) { *message.mutable_close_table() = at; }).status(), status);
  }
}

TEST_F(ZeroMqCalls, ARetriedMoveIsPlayedOnce) {
  calls::AtTable at = sit("clash", "idle");
  at.set_move("wait");
  const auto frame_after = [&](const std::string& key) {
    at.set_idempotency_key(key);
    return Json::parse(call([&](calls::Call& message) { *message.mutable_move() = at; }).json())["view"]["frame"]
        .get<int>();
  };
  const int step = frame_after("a");
  EXPECT_EQ(frame_after("a"), step);
  EXPECT_EQ(frame_after("b"), 2 * step);
}

TEST_F(ZeroMqCalls, APlayerThatFailsIsTheServersFaultAndOnlyTheLogHasTheCause) {
  for (const calls::Call& failing : calls_to("broken")) {
    const calls::Reply reply = call([&](calls::Call& message) { message.MergeFrom(failing); });
    EXPECT_EQ(reply.status(), 500);
    EXPECT_THAT(reply.json(), ::testing::Not(HasSubstr("secret")));
  }
  EXPECT_THAT(log(), AllOf(HasSubstr("move failed: a secret cause"), HasSubstr("act failed: a secret cause")));
}

TEST_F(ZeroMqCalls, APlayerThatThinksForEverHoldsUpNoOtherCall) {
  for (const calls::Call& endless : calls_to("stuck")) send_only(endless);
  while (stuck < 2) ASSERT_EQ(act(view).status(), 200);
  for (const calls::Call& quick : calls_to("random"))
    EXPECT_EQ(call([&](calls::Call& message) { message.MergeFrom(quick); }).status(), 200);
}

}  // namespace
}  // namespace palestra::test
