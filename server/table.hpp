#pragma once

#include <unordered_map>

#include "policies/advice.hpp"
#include "server/server_context.hpp"

namespace palestra::server {

/// One hosted match, and who sits at it. Players move only when no person is due, so a person is never hurried. One
/// thread at a time.
class Table {
 public:
  struct Participant {
    std::string name;
    std::shared_ptr<Player> player;        ///< Null for a person. It stays the same for the whole match.
    PlayerChoice choice;                   ///< Of a player.
    std::optional<Adaptation> adaptation;  ///< Of an adaptive player, as it was before this match.
    std::string token = new_secret();
    std::string invitation;               ///< Empty unless the seat is a guest's.
    std::optional<std::string> join_key;  ///< Once the guest has come: their Idempotency-Key, which may be empty.
  };
  /// Who gives the hints and the reviews.
  struct Advice {
    std::string name;
    std::shared_ptr<const Player> player;  ///< Null if nobody can.
    const GameEntry* game = nullptr;
    bool has_values = false;
  };

  Table(ServerContext& context, std::string id, std::shared_ptr<const Ruleset> ruleset, std::uint64_t seed,
        std::vector<Participant> participants, Advice advice, bool hints_allowed);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  ~Table();

  const Ruleset& ruleset() const { return *ruleset_; }
  /// Both are by seat. The second has null where no guest is to sit.
  Json tokens() const;
  Json invitations() const;
  bool hints_allowed() const { return hints_allowed_; }
  /// Refuses a token that is none of the seats', or whose seat has left.
  Seat seat_of(const std::string& token) const;

  /// Plays a person's move, unless the request is a retry, and lets the players answer.
  void play(Seat seat, const MoveRequest& request);
  /// For a moment at most, so that the call is answered soon.
  void let_players_move();
  void leave(Seat seat);
  bool has_people() const;

  /// With `since`, it includes the steps from that one on.
  Json show(Seat seat, std::optional<std::int64_t> since);
  /// Refuses until the match is over, because the seed gives all the cards away.
  std::string record() const;
  bool over() const { return match_->due().empty(); }

  // table_advice.cpp
  Json hint(Seat seat) const;
  /// The seat's own costliest moves, once the match is over.
  Json review(Seat seat) const;

  // table_invitations.cpp
  /// The seats whose guests have yet to come. Until they all have, nobody moves, or sees a card.
  SeatSet waiting() const;
  /// Seats the guest, and answers with their token. `expect_room` may refuse them first.
  Json join(const Acceptance& acceptance, const std::function<void()>& expect_room);
  void expect_nobody_left() const;
  /// The id of its table, if it has been asked for.
  std::optional<std::string> rematch_id() const { return rematch_ ? std::optional(rematch_->id) : std::nullopt; }
  /// For a table with the same seats and rules. Refuses until the match is over, or if a person has left.
  OpenTable rematch_request() const;
  void set_rematch(const std::string& id, const Json& tokens);
  /// Answers with the seat's own token at the new table.
  Json accept_rematch(Seat seat);
  /// A person's place at the new table, if they have one and have not taken it.
  std::optional<SeatCredentials> unaccepted_rematch(Seat seat) const;

  /// What has happened since this was last called, or null. A new table that is given each of these is the same.
  Json take_change();
  void apply_change(const Json& change);

 private:
  /// What tells a seat's retries from its new moves.
  struct RetryState {
    std::unordered_map<std::size_t, std::size_t> moves_by_key;  ///< Both hashed.
    /// The last request, if it had no key and its answer gave a later `since` to go on with.
    std::optional<MoveRequest> outdated;
  };

  struct Rematch {
    std::string id;
    std::vector<std::string> tokens;  ///< By seat.
    SeatSet accepted;
  };

  /// Refuses a seat that is not a person's, or is not due.
  void expect_turn(Seat seat) const;
  /// Without the other seats' own options, such as their decks.
  Json rules_seen_by(Seat seat, const config::Settings& rules) const;
  /// Null unless the seat's player is adaptive. Once the match is over, it has taken in the result.
  Json adaptation_at(Seat seat) const;
  Adviser adviser() const;
  Json seated(const std::string& id, Seat seat, const std::string& token) const;
  void take_seat(Seat seat, const std::string& person, const std::string& key);
  void introduce_people();
  void remember(Seat seat, const MoveRequest& request);
  bool was_played(Seat seat, const MoveRequest& request) const;
  Json story(Seat seat, std::int64_t since, std::int64_t max_steps);
  void note_move(Seat seat, const std::string& move);
  std::optional<Seat> player_due() const;
  void move_player(Seat seat);
  std::set<Player*> players_with_memory() const;

  ServerContext& context_;
  std::string id_;
  std::shared_ptr<const Ruleset> ruleset_;
  std::unique_ptr<HostedMatch> match_;
  std::vector<Participant> participants_;
  std::vector<RetryState> retries_;  ///< By seat.
  Advice advice_;
  bool hints_allowed_;
  std::optional<Rematch> rematch_;
  SeatSet left_;
  bool concluded_ = false;
  Json change_;
};

}  // namespace palestra::server
