// A table's hints and reviews. policies/advice.hpp works them out.
#include "core/text.hpp"
#include "policies/advice.hpp"
#include "server/table.hpp"

namespace palestra::server {
namespace {

constexpr std::size_t most_moves_reviewed = 5;

/// Adds where in a turn-based match the decision was made: its `index` among the record's moves, and the seat's `step`
/// and `scene` just before it.
void add_position(Json& written, const ReviewedMove& reviewed, const Ruleset& ruleset, const Record& record) {
  const auto match = ruleset.host(record.seed);
  std::size_t index = 0;
  for (int decisions = 0;; ++index) {
    const auto& [seat, move] = record.moves.at(index);
    if (!match->forced_move(seat) && decisions++ == reviewed.decision) break;
    match->play_unchecked(seat, move);
  }
  const Json story = ruleset.story(match->record(), {.viewer = reviewed.seat, .since = INT32_MAX, .most = 0});
  written.update({{"index", index},
                  {"step", story["next"].get<std::int64_t>() - 1},
                  {"scene", match->show(reviewed.seat)["scene"]}});
}

}  // namespace

Adviser Table::adviser() const {
  if (!advice_.player)
    throw RequestError(409, "no_adviser", "no champion knows these rules, and no policy sits at this table");
  return {*advice_.player, advice_.has_values, *advice_.game, *ruleset_};
}

Json Table::hint(Seat seat) const {
  if (!hints_allowed_) throw RequestError(403, "hints_off", "hints are off at this table");
  expect_turn(seat);
  Json hint = adviser().hint(*match_, seat);
  hint["adviser"] = advice_.name;
  return hint;
}

Json Table::review(Seat seat) const {
  if (!over()) throw RequestError(409, "match_not_over", "a review is given once the match is over");
  const Adviser judge = adviser();
  if (!judge.has_values()) {
    throw RequestError(409, "no_values",
                       quote(advice_.name) + " has not learnt the value of each move, and so cannot say what one cost");
  }
  const Record record = match_->record();
  std::vector<ReviewedMove> moves = judge.review(record, seat);
  const auto cost_of = [](const ReviewedMove& move) { return move.cost().value_or(0); };
  double total = 0;
  for (const ReviewedMove& move : moves) total += cost_of(move);
  Json review = {{"adviser", advice_.name},
                 {"unit", judge.unit()},
                 {"decisions", moves.size()},
                 {"total_cost", rounded(total)},
                 {"moves", Json::array()}};
  std::ranges::stable_sort(moves, std::greater(), cost_of);
  for (const ReviewedMove& move : std::span(moves).first(std::min(moves.size(), most_moves_reviewed))) {
    if (cost_of(move) == 0) break;
    Json& written = review["moves"].emplace_back(move.write());
    if (!match_->real_time()) add_position(written, move, *ruleset_, record);
  }
  return review;
}

}  // namespace palestra::server
