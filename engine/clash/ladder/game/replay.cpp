#include <charconv>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "engine/clash/ladder/game/ladder.hpp"

namespace palestra::clash::ladder {
namespace {

[[noreturn]] void refuse(const Record& record, std::size_t index, std::string_view reason) {
  throw IllegalMove(concat("move ", index + 1, ' ', quote(record.moves[index].written()), ": ", reason));
}

/// The tick of each move.
std::vector<int> read_ticks(const GameRules& rules, const Record& record) {
  std::vector<int> ticks(record.moves.size());
  std::array<int, 2> last = {-1, -1};
  for (std::size_t index = 0; index < ticks.size(); ++index) {
    const auto& [seat, text] = record.moves[index];
    const std::size_t at = text.find('@');
    const std::string_view digits = at == std::string::npos ? "" : trim(std::string_view(text).substr(at + 1));
    int& tick = ticks[index];
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), tick);
    if (error != std::errc() || end != digits.data() + digits.size() || tick < 0) {
      refuse(record, index, "a move is SEAT:CARD COLUMN ROW@TICK");
    }
    if (seat >= Ladder::info.seats) refuse(record, index, concat("there is no seat ", seat));
    if (tick % rules.step != 0)
      refuse(record, index, concat("no step starts then, as a step is ", rules.step, " ticks"));
    if (tick < std::ranges::max(last)) refuse(record, index, "it is earlier than the move before it");
    if (tick == std::exchange(last[seat], tick)) refuse(record, index, "the seat has already moved in this step");
  }
  return ticks;
}

Move move_at(const Ladder& game, const Record& record, std::size_t index) try {
  const auto& [seat, text] = record.moves[index];
  const Move move = Ladder::read_move(game.view(seat), trim(std::string_view(text).substr(0, text.find('@'))));
  if (const auto refused = game.refusal(seat, move)) throw IllegalMove(*refused);
  return move;
} catch (const IllegalMove& error) {
  refuse(record, index, error.what());
}

}  // namespace

std::string Ladder::spell(Seat seat, Move move) const {
  if (move.is_wait()) return "";
  if (const auto refused = refusal(seat, move)) throw IllegalMove(*refused);
  return concat(rules_->card(match_.player(seat).hand[move.slot]).key, ' ', move.tile.column, ' ', move.tile.row, '@',
                frames());
}

Json Ladder::report() const {
  const Battle& battle = match_.battle();
  Json json = {{"frame", battle.tick}, {"troops", Json::array()}};
  for (const Seat seat : {0, 1}) {
    const auto hp = [&](Tower which) { return std::max(0, battle.tower(seat, which).hp); };
    json["scores"].push_back(battle.crowns(seat));
    json["elixir"].push_back(rounded(static_cast<double>(match_.player(seat).elixir) / rules_->one_elixir));
    json["towers"].push_back({hp(Tower::left), hp(Tower::right), hp(Tower::king)});
    Json& cards = json["decks"].emplace_back();
    for (const int card : deck(seat)) cards.push_back(rules_->card(card).key);
  }
  for (const Body& body : std::span(battle.bodies.begin() + tower_count, battle.bodies.end())) {
    json["troops"].push_back({body.seat, body.unit->key, body.position.x, body.position.y, body.hp});
  }
  return json;
}

Ladder Ladder::replay(const Rules& rules, const Record& record, const Visitor& visit) {
  if (record.start) throw std::runtime_error("records of clash have no 'start'");
  const std::vector<int> ticks = read_ticks(rules, record);
  const int until = static_cast<int>(std::min<std::int64_t>(record.until.value_or(never), never));
  Ladder game(rules, record.seed);
  std::size_t next = 0;
  while (!game.due().empty() && game.frames() < until) {
    std::array<Move, 2> step;
    for (; next < ticks.size() && ticks[next] == game.frames(); ++next)
      step[record.moves[next].seat] = move_at(game, record, next);
    for (const Seat seat : {0, 1}) {
      if (visit) visit(game, seat, step[seat]);
      game.submit(seat, step[seat], until);
    }
  }
  if (next < ticks.size() && ticks[next] < until)
    refuse(record, next, concat("the match was over after ", game.frames(), " ticks"));
  return game;
}

}  // namespace palestra::clash::ladder
