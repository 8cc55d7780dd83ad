// How people come to sit at a table other than by opening it: an invitation, or a rematch.
#include "core/error.hpp"
#include "server/table.hpp"

namespace palestra::server {

SeatSet Table::waiting() const {
  SeatSet seats;
  for (Seat seat = 0; seat < std::ssize(participants_); ++seat) {
    if (!participants_[seat].invitation.empty() && !participants_[seat].join_key) seats = seats.with(seat);
  }
  return seats;
}

void Table::expect_nobody_left() const {
  for (const Seat seat : left_) {
    if (!participants_[seat].player)
      throw RequestError(409, "person_left", concat("the person at seat ", seat, " has left"));
  }
}

Json Table::seated(const std::string& id, Seat seat, const std::string& token) const {
  return {{"id", id},
          {"game", ruleset_->info.name},
          {"seat", seat},
          {"token", token},
          {"rules", rules_seen_by(seat, ruleset_->rules)}};
}

Json Table::join(const Acceptance& acceptance, const std::function<void()>& expect_room) {
  const auto invited = std::ranges::find_if(participants_, [&](const Participant& one) {
    return !one.invitation.empty() && same_secret(acceptance.invitation, one.invitation);
  });
  if (invited == participants_.end()) throw RequestError(403, "bad_invitation", "that is no invitation to this table");
  const auto seat = static_cast<Seat>(invited - participants_.begin());
  if (!invited->join_key) {
    expect_nobody_left();
    expect_room();
    take_seat(seat, acceptance.person, acceptance.idempotency_key);
  } else if (invited->join_key->empty() || !same_secret(acceptance.idempotency_key, *invited->join_key)) {
    throw RequestError(409, "invitation_used", "that invitation has been used");
  }
  return seated(id_, seat, invited->token);
}

void Table::take_seat(Seat seat, const std::string& person, const std::string& key) {
  expect(waiting().contains(seat), "seat ", seat, " awaits nobody");
  participants_[seat].name = person;
  participants_[seat].join_key = key;
  change_["joined"] = {{"seat", seat}, {"person", person}, {"key", key}};
  if (waiting().empty()) introduce_people();
}

OpenTable Table::rematch_request() const {
  if (!over()) throw RequestError(409, "match_not_over", "a rematch can be asked for once the match is over");
  expect_nobody_left();
  OpenTable request{std::string(ruleset_->info.name), settings_to_json(ruleset_->changed_rules)};
  request.hints = hints_allowed_;
  for (Seat seat = 0; seat < std::ssize(participants_); ++seat) {
    const Participant& participant = participants_[seat];
    SeatChoice& choice = request.seats.emplace_back();
    if (!participant.player) {
      choice.person = participant.name;
      continue;
    }
    choice.player = participant.choice;
    if (participant.adaptation) choice.player->adaptation = adaptation_at(seat);
  }
  return request;
}

void Table::set_rematch(const std::string& id, const Json& tokens) {
  if (rematch_) return;
  Rematch rematch{id};
  for (const Json& token : as_list(tokens, "tokens", participants_.size(), participants_.size()))
    rematch.tokens.push_back(as_text(token, "a token"));
  rematch_ = std::move(rematch);
  change_["rematch"] = {{"id", id}, {"tokens", tokens}};
}

Json Table::accept_rematch(Seat seat) {
  expect(rematch_.has_value(), "there is no rematch to accept");
  if (!rematch_->accepted.contains(seat)) change_["accepted"] = seat;
  rematch_->accepted = rematch_->accepted.with(seat);
  return seated(rematch_->id, seat, rematch_->tokens[seat]);
}

std::optional<SeatCredentials> Table::unaccepted_rematch(Seat seat) const {
  if (!rematch_ || rematch_->accepted.contains(seat) || participants_[seat].player) return std::nullopt;
  return SeatCredentials{rematch_->id, rematch_->tokens[seat]};
}

}  // namespace palestra::server
