#include "server/table_session.hpp"

#include "core/error.hpp"
#include "core/log.hpp"
#include "net/socket.hpp"

namespace palestra::server {

TableSession::TableSession(ServerContext& context, BotMemoryStore& memories, const FolderLock* folder, std::string id)
    : context_(context), memories_(memories), id_(std::move(id)) {
  if (folder != nullptr) file_.emplace(*folder, id_);
}

std::unique_ptr<Table> TableSession::make_table(const OpenTable& request, const Json& tokens) {
  std::shared_ptr<const Ruleset> ruleset;
  std::vector<Table::Participant> participants;
  std::map<std::string, std::shared_ptr<Player>> with_memory;  // a bot that has two seats learns from the match once
  std::vector<std::shared_ptr<const RegisteredPlayer>> players;
  validating([&] {
    const GameEntry& game = context_.catalogue.game(request.game);
    ruleset = context_.rulesets.find(game, request.rules);
    expect(std::ssize(request.seats) == ruleset->info.seats, "'seats' must be a list of ", ruleset->info.seats);
    for (const SeatChoice& seat : request.seats) {
      if (!seat.player) {
        participants.push_back({checked_name(seat.person, "person")});
        continue;
      }
      const auto& registered = *players.emplace_back(context_.players.find(game.under(*ruleset), *seat.player));
      const auto player = registered.player(*seat.player, *ruleset);
      const auto& bot = with_memory.try_emplace(registered.name(), memories_.seat(registered)).first->second;
      participants.push_back({registered.name(), bot ? bot : player});
    }
  });
  for (std::size_t seat = 0; Table::Participant& participant : participants) {
    if (!tokens.is_null()) {
      participant.token = as_text(tokens[seat++], "a token");
      expect(!participant.token.empty(), "a token is empty");
    } else if (!participant.player) {
      for (const auto& registered : players) memories_.expect_room_for(*registered, participant.name);
    }
  }
  return std::make_unique<Table>(context_, id_, ruleset, request.seed.value(), std::move(participants));
}

Json TableSession::open(OpenTable request) {
  if (!request.seed) request.seed = derive_seed(net::unpredictable_number(), 0);
  table_ = make_table(request, nullptr);
  const Ruleset& ruleset = table_->ruleset();
  if (file_) {
    file_->add_setup({{"game", ruleset.info.name},
                      {"rules", settings_to_json(ruleset.changed_rules)},
                      {"seed", *request.seed},
                      {"seats", write_seats(request)},
                      {"tokens", table_->tokens()}});
  }
  return {{"id", id_}, {"tokens", table_->tokens()}, {"rules", settings_to_json(ruleset.rules)}};
}

std::unique_ptr<Table> TableSession::stored_table(const Json& setup) {
  const OpenTable request = read_open_table(setup);
  expect(request.seed.has_value(), "'seed' is missing");
  return make_table(request, as_list(member(setup, "tokens"), "tokens", request.seats.size(), request.seats.size()));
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
