#include "server/table_session.hpp"

#include "core/error.hpp"
#include "core/log.hpp"
#include "policies/bad_input.hpp"
#include "server/platform.hpp"

namespace palestra::server {
namespace {

void restore_secrets(const Json& setup, std::vector<Table::Participant>& participants) {
  const auto secret = [&](std::string_view key, std::size_t seat, std::string_view name) {
    const Json& secrets = as_list(member(setup, key), key, participants.size(), participants.size());
    std::string text = as_text(secrets[seat], name);
    expect(!text.empty(), name, " is empty");
    return text;
  };
  for (std::size_t seat = 0; seat < participants.size(); ++seat) {
    Table::Participant& participant = participants[seat];
    participant.token = secret("tokens", seat, "a token");
    if (!participant.invitation.empty()) participant.invitation = secret("invitations", seat, "an invitation");
  }
}

}  // namespace

TableSession::TableSession(ServerContext& context, BotMemoryStore& memories, const FolderLock* folder, std::string id)
    : context_(context), memories_(memories), id_(std::move(id)) {
  if (folder != nullptr) file_.emplace(*folder, id_);
}

Table::Advice TableSession::advice_for(const GameEntry& game, const std::shared_ptr<const Ruleset>& ruleset) const {
  std::vector<std::shared_ptr<const OfferedPlayer>> candidates = {context_.players.offered(game, "champion")};
  std::ranges::copy(players_, std::back_inserter(candidates));
  for (const auto& candidate : candidates) {
    if (!candidate || !candidate->contestant().policy) continue;
    try {
      return {candidate->name(), candidate->at_full_strength(ruleset), &game,
              Adviser::has_values(candidate->contestant())};
    } catch (const BadInput&) {
      continue;  // it was trained for other rules
    }
  }
  return {};
}

std::unique_ptr<Table> TableSession::make_table(const OpenTable& request, const Json& stored) {
  const GameEntry* game = nullptr;
  std::shared_ptr<const Ruleset> ruleset;
  std::vector<Table::Participant> participants;
  std::map<std::string, std::shared_ptr<Player>> with_memory;  // a bot that has two seats learns from the match once
  players_.clear();
  validating([&] {
    game = &context_.catalogue.game(request.game);
    ruleset = context_.rules(*game, request.rules);
    game = &game->under(*ruleset);
    expect(std::ssize(request.seats) == ruleset->info.seats, "'seats' must be a list of ", ruleset->info.seats);
    for (const SeatChoice& seat : request.seats) {
      if (!seat.player) {
        participants.push_back(
            {.name = checked_name(seat.person, "person"), .invitation = seat.invited ? new_secret() : ""});
        continue;
      }
      const auto& offered = *players_.emplace_back(context_.players.find(*game, *seat.player));
      const auto [player, adaptation] = offered.choose(*seat.player, ruleset);
      const auto& bot = with_memory.try_emplace(offered.name(), memories_.seat(offered)).first->second;
      participants.push_back({offered.name(), bot ? bot : player, *seat.player, adaptation});
    }
  });
  if (!stored.is_null()) restore_secrets(stored, participants);
  int people = 0;
  for (const Table::Participant& participant : participants) {
    if (participant.player) continue;
    ++people;
    if (stored.is_null()) expect_room_for(participant.name);
  }
  return std::make_unique<Table>(context_, id_, ruleset, request.seed.value(), std::move(participants),
                                 advice_for(*game, ruleset), request.hints.value_or(people <= 1));
}

void TableSession::expect_room_for(const std::string& person) const {
  for (const auto& offered : players_) memories_.expect_room_for(*offered, person);
}

Json TableSession::open(OpenTable request) {
  const bool has_guests = std::ranges::any_of(request.seats, &SeatChoice::invited);
  if (has_guests && request.seed) {
    throw RequestError(422, "seed_with_invitation",
                       "a table with an invitation takes no 'seed', since whoever chose it would know the cards");
  }
  if (!request.seed) request.seed = derive_seed(unpredictable_number(), 0);
  table_ = make_table(request, nullptr);
  const Ruleset& ruleset = table_->ruleset();
  if (file_) {
    file_->add_setup({{"game", ruleset.info.name},
                      {"rules", settings_to_json(ruleset.changed_rules)},
                      {"seed", *request.seed},
                      {"seats", write_seats(request)},
                      {"hints", table_->hints_allowed()},
                      {"tokens", table_->tokens()},
                      {"invitations", table_->invitations()}});
  }
  Json opened = {{"id", id_}, {"tokens", table_->tokens()}, {"rules", settings_to_json(ruleset.rules)}};
  if (!has_guests) return opened;
  opened["invitations"] = table_->invitations();
  // A player's token shows its cards, which would be no fairer to the guests than showing theirs.
  for (std::size_t seat = 0; seat < request.seats.size(); ++seat) {
    if (request.seats[seat].invited || request.seats[seat].player) opened["tokens"][seat] = nullptr;
  }
  return opened;
}

Json TableSession::join(const Acceptance& acceptance) {
  return table().join(acceptance, [&] { expect_room_for(acceptance.person); });
}

std::unique_ptr<Table> TableSession::stored_table(const Json& setup) {
  const OpenTable request = read_open_table(setup);
  expect(request.seed.has_value(), "'seed' is missing");
  return make_table(request, setup);
}

void TableSession::adopt_file() {
  file_->read([&](const Json& setup) { stored_table(setup); },
              [&](const Json& change) { over_ = over_ || change.contains("over"); });
}

Table& TableSession::table() {
  if (table_) return *table_;
  try {
    std::unique_ptr<Table> table;
    file_->read([&](const Json& setup) { table = stored_table(setup); },
                [&](const Json& change) { table->apply_change(change); });
    return *(table_ = std::move(table));
  } catch (const std::exception& error) {  // a RequestError too, since this caller did not write the file
    throw std::runtime_error(concat("cannot restore ", file_->path().string(), ": ", error.what()));
  }
}

void TableSession::save() {
  if (!table_) return;
  over_ = table_->over();
  const Json change = table_->take_change();
  if (!file_) return;
  if (!change.is_null()) file_->add_change(change);
  file_->flush();
  save_failed_ = false;
}

void TableSession::save_or_warn() {
  try {
    save();
  } catch (const std::system_error& error) {
    if (!save_failed_.exchange(true)) log_warning(error.what(), "; trying again each second");
  }
}

void TableSession::close() {
  closed_ = true;
  table_.reset();
  try {
    if (file_) file_->remove();
  } catch (const std::system_error& error) {
    log_warning(error.what());
  }
}

}  // namespace palestra::server
