#include "server/table.hpp"

#include "core/error.hpp"

namespace palestra::server {
namespace {

constexpr std::chrono::milliseconds max_player_time{50};
constexpr std::hash<std::string> hash_of;

}  // namespace

Table::Table(ServerContext& context, std::string id, std::shared_ptr<const Ruleset> ruleset, std::uint64_t seed,
             std::vector<Participant> participants, Advice advice, bool hints_allowed)
    : context_(context),
      id_(std::move(id)),
      ruleset_(std::move(ruleset)),
      match_(ruleset_->host(seed)),
      participants_(std::move(participants)),
      retries_(participants_.size()),
      advice_(std::move(advice)),
      hints_allowed_(hints_allowed) {
  if (waiting().empty()) introduce_people();
  if (context_.options.dev) context_.explanations.hide(id_);
}

void Table::introduce_people() {
  std::vector<std::string> people;
  people.reserve(participants_.size());
  for (const Participant& participant : participants_) people.push_back(participant.player ? "" : participant.name);
  for (Player* player : players_with_memory()) player->begin_game(0, people);
}

Table::~Table() { context_.explanations.reveal(id_); }

std::set<Player*> Table::players_with_memory() const {
  std::set<Player*> players;
  for (const Participant& participant : participants_) {
    if (participant.player && participant.player->memory() != nullptr) players.insert(participant.player.get());
  }
  return players;
}

Json Table::tokens() const {
  Json tokens;
  for (const Participant& participant : participants_) tokens.push_back(participant.token);
  return tokens;
}

Json Table::invitations() const {
  Json invitations;
  for (const Participant& one : participants_)
    invitations.push_back(one.invitation.empty() ? Json() : Json(one.invitation));
  return invitations;
}

Seat Table::seat_of(const std::string& token) const {
  const auto participant =
      std::ranges::find_if(participants_, [&](const Participant& one) { return same_secret(token, one.token); });
  if (participant == participants_.end())
    throw RequestError(403, "bad_seat_token", "the header Seat-Token must hold the token of a seat at this table");
  const auto seat = static_cast<Seat>(participant - participants_.begin());
  if (left_.contains(seat)) throw RequestError(404, "seat_left", "that seat has left the table");
  return seat;
}

void Table::leave(Seat seat) {
  left_ = left_.with(seat);
  change_["left"] = seat;
}

bool Table::has_people() const {
  for (Seat seat = 0; seat < std::ssize(participants_); ++seat) {
    if (!participants_[seat].player && !left_.contains(seat) && !waiting().contains(seat)) return true;
  }
  return false;
}

void Table::remember(Seat seat, const MoveRequest& request) {
  RetryState& retries = retries_[seat];
  if (!request.idempotency_key.empty()) retries.moves_by_key[hash_of(request.idempotency_key)] = hash_of(request.move);
  retries.outdated = request.since ? std::optional(request) : std::nullopt;
  change_["request"] = {{"seat", seat}, {"move", request.move}, {"key", request.idempotency_key}};
  if (request.since) change_["request"]["since"] = *request.since;
}

bool Table::was_played(Seat seat, const MoveRequest& request) const {
  const RetryState& retries = retries_[seat];
  if (request == retries.outdated) {
    throw RequestError(
        409, "repeated_move",
        "that move has been played already, with the same 'since'; to play it again, pass the last reply's 'next'");
  }
  const auto found = retries.moves_by_key.find(hash_of(request.idempotency_key));
  if (found == retries.moves_by_key.end()) return false;
  if (found->second != hash_of(request.move)) throw RequestError(422, "that Idempotency-Key was used for another move");
  return true;
}

void Table::expect_turn(Seat seat) const {
  if (participants_[seat].player)
    throw RequestError(409, "not_your_seat", concat(quote(participants_[seat].name), " plays that seat"));
  if (!waiting().empty()) throw RequestError(409, "waiting_for_people", "the match starts once every guest has come");
  if (over()) throw RequestError(409, "match_over", "the match is over");
  if (!match_->due().contains(seat))
    throw RequestError(409, "not_your_turn", concat("it is not the turn of seat ", seat));
}

void Table::play(Seat seat, const MoveRequest& request) {
  if (was_played(seat, request)) return let_players_move();
  expect_turn(seat);
  // Without a key, `since` marks a retry only if the caller keeps it up to date. Some always send the same.
  const bool up_to_date =
      request.idempotency_key.empty() && request.since &&
      story(seat, *request.since, 0) == Json{{"steps", Json::array()}, {"next", *request.since}, {"more", false}};
  try {
    match_->play(seat, request.move);
  } catch (const IllegalMove& error) {
    throw RequestError(409, "illegal_move", error.what());
  }
  note_move(seat, request.move);
  remember(seat, {.move = request.move, .idempotency_key = request.idempotency_key});
  let_players_move();
  if (up_to_date && story(seat, *request.since, 0)["more"] == true) remember(seat, request);
}

void Table::note_move(Seat seat, const std::string& move) {
  change_["moves"].push_back(RecordedMove{seat, move}.written());
}

std::optional<Seat> Table::player_due() const {
  if (!waiting().empty()) return std::nullopt;
  for (const Seat seat : match_->due()) {
    if (!participants_[seat].player) return std::nullopt;
  }
  return over() ? std::nullopt : std::optional(match_->due().first());
}

void Table::let_players_move() {
  const auto deadline = std::chrono::steady_clock::now() + max_player_time;
  for (auto seat = player_due(); seat && std::chrono::steady_clock::now() < deadline; seat = player_due())
    move_player(*seat);
  if (!over() || std::exchange(concluded_, true)) return;
  context_.explanations.reveal(id_);
  for (Player* player : players_with_memory()) player->end_game(0, match_->record());
}

void Table::move_player(Seat seat) {
  if (const auto forced = match_->forced_move(seat)) {
    match_->play_unchecked(seat, *forced);
    return note_move(seat, *forced);
  }
  const Turn turn = match_->turn_of(seat).value();
  const Participant& participant = participants_[seat];
  VectorEnv& env = match_->env();
  if (context_.options.dev) {
    Json explanation = participant.player->explain(env, turn);
    explanation.update({{"seat", seat}, {"player", participant.name}, {"view", match_->show(seat)["view"]}});
    context_.explanations.add(id_, explanation);
  }
  if (participant.player->memory() != nullptr && !match_->real_time()) {
    participant.player->play(env, {&turn, 1});
    note_move(seat, env.moves(0).back().text);
  } else {  // other tables share this player, and threads may share only `answer`
    const auto view = match_->view_of(seat);
    Question question{.view = view.get(), .random = env.random(turn), .state = env.states(turn).player};
    participant.player->answer({&question, 1});
    match_->play_unchecked(seat, question.move);
    env.random(turn) = question.random;
    env.states(turn).player = std::move(question.state);
    note_move(seat, question.move);
  }
  context_.metrics.count_move(std::string(ruleset_->info.name), participant.name);
}

Json Table::story(Seat seat, std::int64_t since, std::int64_t max_steps) {
  return match_->story({.viewer = seat, .since = since, .most = max_steps, .seconds = max_replay_time.count()});
}

Json Table::rules_seen_by(Seat seat, const config::Settings& rules) const {
  Json seen = settings_to_json(rules);
  for (Seat other = 0; other < ruleset_->info.seats; ++other) {
    if (other != seat) seen.erase(concat("seat", other));
  }
  return seen;
}

Json Table::adaptation_at(Seat seat) const {
  std::optional<Adaptation> adaptation = participants_[seat].adaptation;
  if (!adaptation) return nullptr;
  if (over()) adaptation->add(outcome_against(ruleset_->seat_teams[seat], match_->winner()));
  return adaptation->write();
}

Json Table::show(Seat seat, std::optional<std::int64_t> since) {
  Json shown = Json::object();
  if (waiting().empty()) {
    shown = match_->show(seat);
    if (since) shown.update(story(seat, *since, Telling().most));
    shown["view"]["rules"] = rules_seen_by(seat, ruleset_->changed_rules);
  }
  const bool is_person = !participants_[seat].player;
  if (!is_person || !waiting().empty()) shown.update({{"your_turn", false}, {"legal", Json::array()}});
  for (const Seat empty : waiting()) shown["waiting"].push_back(empty);
  shown["people"] = Json::array();
  for (Seat each = 0; each < ruleset_->info.seats; ++each) {
    if (!participants_[each].player) shown["people"].push_back(each);
  }
  for (const Seat gone : left_) shown["left"].push_back(gone);
  for (const Seat willing : rematch_ ? rematch_->accepted : SeatSet()) shown["rematch"].push_back(willing);
  if (std::ranges::any_of(participants_, [](const Participant& one) { return one.adaptation.has_value(); })) {
    for (Seat each = 0; each < ruleset_->info.seats; ++each) shown["adaptations"].push_back(adaptation_at(each));
  }
  for (const Participant& participant : participants_) shown["names"].push_back(participant.name);
  const auto winner = match_->winner();
  shown.update({{"game", ruleset_->info.name},
                {"seat", seat},
                {"over", over()},
                {"winner", winner ? Json(*winner) : Json()},
                {"busy", player_due().has_value()},
                {"hints", is_person && hints_allowed_ && advice_.player != nullptr},
                {"review", advice_.has_values}});
  return shown;
}

std::string Table::record() const {
  if (!over())
    throw RequestError(409, "match_not_over",
                       "the record holds every seat's secrets, and so is given only once the match is over");
  Record record = match_->record();
  for (const Participant& participant : participants_) record.players.push_back(participant.name);
  return record.to_line() + '\n';
}

Json Table::take_change() {
  if (change_.contains("moves")) {
    for (Seat seat = 0; seat < std::ssize(participants_); ++seat)
      change_["generators"].push_back(match_->env().random({.seat = seat}).state());
    if (over()) change_["over"] = true;
  }
  return std::exchange(change_, nullptr);
}

void Table::apply_change(const Json& change) {
  check_keys(change, "a change", {"moves", "generators", "over", "request", "left", "joined", "rematch", "accepted"});
  const auto read_seat = [&](const Json& seat) {
    return static_cast<Seat>(as_integer(seat, "seat", 0, std::ssize(participants_) - 1));
  };
  if (const Json& joined = optional_member(change, "joined"); !joined.is_null()) {
    take_seat(read_seat(member(joined, "seat")), as_text(member(joined, "person"), "person"),
              as_text(member(joined, "key"), "key"));
  }
  for (const Json& written : optional_member(change, "moves")) {
    const auto [seat, move] = RecordedMove::parse(as_text(written, "a move"));
    expect(match_->due().contains(seat), "the move ", quote(move), " is out of turn");
    if (const auto& player = participants_[seat].player; player && !match_->forced_move(seat))
      player->follow(match_->env(), {.seat = seat});
    match_->play_unchecked(seat, move);
  }
  if (change.contains("generators")) {
    for (Seat seat = 0;
         const Json& state : as_list(change["generators"], "generators", participants_.size(), participants_.size()))
      match_->env().random({.seat = seat++}) = Random(state.get<std::uint64_t>());
  }
  if (const Json& request = optional_member(change, "request"); !request.is_null()) {
    remember(read_seat(member(request, "seat")),
             {as_text(member(request, "move"), "move"), optional_count(request, "since"),
              as_text(member(request, "key"), "key")});
  }
  if (change.contains("left")) leave(read_seat(change["left"]));
  if (const Json& rematch = optional_member(change, "rematch"); !rematch.is_null())
    set_rematch(as_text(member(rematch, "id"), "id"), member(rematch, "tokens"));
  if (change.contains("accepted")) accept_rematch(read_seat(change["accepted"]));
  change_ = nullptr;
  concluded_ = over();  // the players have learnt from it already
  if (concluded_) context_.explanations.reveal(id_);
}

}  // namespace palestra::server
