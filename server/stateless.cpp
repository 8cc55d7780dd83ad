#include "server/stateless.hpp"

#include "core/error.hpp"
#include "core/stopwatch.hpp"
#include "policies/bad_input.hpp"
#include "server/platform.hpp"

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
  thread_local Random seeds(unpredictable_number());
  const auto [offered, ruleset, game_id] = validating([&] {
    const Json& given_rules = request.rules();
    const GameEntry& game = context.players.game(request.game);
    const auto rules = game.read_rules ? context.rules(game, given_rules) : nullptr;
    const auto found = context.players.find(rules ? game.under(*rules) : game, request.player);
    return std::tuple{found, rules ? rules : found->outside_ruleset(), checked_name(request.game_id, "game_id")};
  });
  Json explanation;
  if (context.options.dev && !game_id.empty()) explanation = {{"player", offered->name()}, {"view", request.view}};
  Json answer;
  try {
    answer = palestra::act(*offered, ruleset, request, seeds.next(), explanation.is_null() ? nullptr : &explanation);
  } catch (const BadInput& error) {
    throw refusal_of(error, 422, {});
  }
  context.metrics.count_move(offered->game().name, offered->name());
  if (!explanation.is_null()) context.explanations.add(game_id, explanation);
  return json_response(answer);
}

Response replay(ServerContext& context, const Replay& request) {
  const auto tell = [&] {
    const Record record = Record::parse(to_line(request.record));
    const auto ruleset =
        context.rulesets.find(context.catalogue.game(record.game), optional_member(request.record, "rules"));
    Telling telling{.since = request.since.value_or(0), .seconds = max_replay_time.count()};
    if (request.seat) telling.viewer = as_integer(*request.seat, "seat", 0, ruleset->info.seats - 1);
    Json story = story_of(*ruleset, record, telling);
    story.update({{"game", ruleset->info.name}, {"rules", settings_to_json(ruleset->rules)}});
    return story;
  };
  return json_response(validating(tell, 422, "bad_record"));
}

}  // namespace palestra::server
