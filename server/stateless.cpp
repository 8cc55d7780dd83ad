#include "server/stateless.hpp"

#include "core/error.hpp"
#include "core/stopwatch.hpp"
#include "net/socket.hpp"

namespace palestra::server {
namespace {

/// The limit is on the wall clock. If this thread had little of that time, the record is not to blame.
Json story_of(const Ruleset& ruleset, const Record& record, const Telling& telling) {
  const auto began = std::chrono::steady_clock::now();
  const double cpu_before = thread_cpu_seconds();
  try {
    return ruleset.story(record, telling);
  } catch (const std::runtime_error&) {
    const bool starved = std::chrono::steady_clock::now() - began > max_replay_time &&
                         thread_cpu_seconds() - cpu_before < max_replay_time.count() / 2;
    if (starved) throw RequestError(503, "the server is too busy");
    throw;
  }
}

}  // namespace

bool asks_a_bot(const ServerContext& context, const Act& request) {
  return validating([&] { return context.players.may_be_a_bot(context.players.game(request.game), request.player); });
}

Response act(ServerContext& context, const Act& request) {
  thread_local Random seeds(net::unpredictable_number());
  const auto [registered, ruleset, player, view, game_id] = validating([&] {
    expect(request.view.is_object(), "'view' must be an object");
    const GameEntry& game = context.players.game(request.game);
    auto rules = game.read_rules ? context.rulesets.find(game, optional_member(request.view, "rules")) : nullptr;
    const auto found = context.players.find(rules ? game.under(*rules) : game, request.player);
    if (!rules) rules = found->outside_ruleset();
    return std::tuple{found, rules, found->player(request.player, *rules), rules->read_view(request.view),
                      checked_name(request.game_id, "game_id")};
  });
  Json explanation;
  if (context.options.dev && !game_id.empty()) explanation = {{"player", registered->name()}, {"view", request.view}};
  Question question{view.get(), Random(request.seed ? *request.seed : seeds.next()),
                    explanation.is_null() ? nullptr : &explanation};
  const StateFormat format = player->state_format();
  question.state = validating([&] { return format.read(request.state); });
  player->answer({&question, 1});
  context.metrics.count_move(registered->game().name, registered->name());
  if (!explanation.is_null()) {
    explanation["move"] = question.move;
    context.explanations.add(game_id, explanation);
  }
  Json answer = {{"move", question.move}, {"player", registered->name()}};
  if (request.state) answer["state"] = format.write(question.state);
  if (ruleset->layout) answer["action"] = parse_json(question.move);
  view->add_to_answer(question.move, answer);
  return json_response(answer);
}

Response replay(ServerContext& context, const Replay& request) {
  return json_response(validating([&] {
    const Record record = Record::parse(to_line(request.record));
    const auto ruleset =
        context.rulesets.find(context.catalogue.game(record.game), optional_member(request.record, "rules"));
    Telling telling{.since = request.since.value_or(0), .seconds = max_replay_time.count()};
    if (request.seat) telling.viewer = as_integer(*request.seat, "seat", 0, ruleset->info.seats - 1);
    Json story = story_of(*ruleset, record, telling);
    story.update({{"game", ruleset->info.name}, {"rules", settings_to_json(ruleset->rules)}});
    return story;
  }));
}

}  // namespace palestra::server
