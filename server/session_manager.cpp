#include "server/session_manager.hpp"

#include "core/error.hpp"
#include "core/log.hpp"

namespace palestra::server {
namespace {

/// The bots' memories are saved as soon as they change, but for no more than one part in this many of the time.
constexpr int saving_share = 20;
constexpr std::chrono::seconds max_save_interval{30};

void check_key(const std::string& key) {
  const auto printable = [](char letter) { return letter >= ' ' && letter <= '~'; };
  if (key.size() <= max_idempotency_key_bytes && std::ranges::all_of(key, printable)) return;
  throw RequestError(
      400, concat("an Idempotency-Key is at most ", max_idempotency_key_bytes, " printable ASCII characters"));
}

Acceptance checked_acceptance(Acceptance acceptance) {
  check_key(acceptance.idempotency_key);
  if (!acceptance.idempotency_key.empty() && acceptance.idempotency_key.size() < min_join_key_bytes) {
    throw RequestError(400, concat("an Idempotency-Key that goes with an invitation is at least ", min_join_key_bytes,
                                   " random characters, since it can fetch the seat's token again"));
  }
  acceptance.person = checked_name(acceptance.person, "person");
  return acceptance;
}

MoveRequest checked_move(MoveRequest request) {
  request.move = lower_case(trim(request.move));
  if (request.move.size() > max_move_bytes)
    throw RequestError(422, concat("'move' may be at most ", max_move_bytes, " bytes long"));
  check_key(request.idempotency_key);
  return request;
}

std::optional<FolderLock> lock_folder(const Options& options) {
  if (!options.memory) return std::nullopt;
  auto lock = FolderLock::acquire(*options.memory);
  expect(lock.has_value(), "another process is using ", options.memory->string(),
         "; give each server a --memory folder of its own");
  return lock;
}

}  // namespace

SessionManager::SessionManager(ServerContext& context)
    : context_(context), folder_(lock_folder(context.options)), memories_(context, folder_ ? &*folder_ : nullptr) {
  if (!folder_) return;
  for (const std::string& id : TableFile::list(*folder_)) {
    try {
      const Session session = new_session(id);
      session->adopt_file();
      tables_[id] = {session};
    } catch (const std::runtime_error& error) {
      log_warning("cannot restore ", TableFile(*folder_, id).path().string(),
                  ", which is left as it is: ", error.what());
    }
  }
  context.metrics.set_tables(tables_.size());
}

SessionManager::Session SessionManager::new_session(std::string id) {
  return std::make_shared<TableSession>(context_, memories_, folder_ ? &*folder_ : nullptr, std::move(id));
}

std::shared_ptr<const JobQueue> SessionManager::queue_of(const std::string& id, const JobQueueFactory& make_queue) {
  const std::scoped_lock lock(mutex_);
  const auto found = tables_.find(id);
  auto queue = found == tables_.end() ? nullptr : found->second.queue.lock();
  if (!queue) queue = std::make_shared<const JobQueue>(make_queue());
  if (found != tables_.end()) found->second.queue = queue;
  return queue;
}

SessionManager::Session SessionManager::admit(const Session& session, const std::string& spared) {
  const std::scoped_lock lock(mutex_);
  Session evicted;
  if (std::ssize(tables_) >= context_.options.max_tables) {
    for (const auto& [id, entry] : tables_) {
      if (id != spared && entry.session->over() && (!evicted || entry.session->last_used() < evicted->last_used()))
        evicted = entry.session;
    }
    if (!evicted) throw RequestError(429, "tables_full", concat("all ", tables_.size(), " tables are in use"));
    tables_.erase(evicted->id());
  }
  tables_[session->id()] = {session};
  context_.metrics.set_tables(tables_.size());
  return evicted;
}

void SessionManager::discard(TableSession& session) {
  session.close();
  const std::scoped_lock lock(mutex_);
  tables_.erase(session.id());
  context_.metrics.set_tables(tables_.size());
}

Response SessionManager::open(const OpenTable& request) { return json_response(open_table(request, {}), 201); }

Json SessionManager::open_table(const OpenTable& request, const std::string& spared) {
  const Session session = new_session(new_secret());
  Json opened = session->open(request);
  if (const Session evicted = admit(session, spared)) {
    const std::scoped_lock lock(evicted->mutex);
    evicted->close();
  }
  const std::scoped_lock lock(session->mutex);
  if (session->closed()) throw RequestError(503, "the server is too busy");  // it has expired already
  try {
    session->table().let_players_move();
  } catch (const std::exception&) {
    discard(*session);
    throw;
  }
  session->save_or_warn();
  return opened;
}

std::pair<SessionManager::Session, std::unique_lock<std::mutex>> SessionManager::locked(const std::string& id) {
  const auto missing = [&] {
    return RequestError(404, "no_table", concat("there is no table ", quote(id), "; it may have expired"));
  };
  std::unique_lock map_lock(mutex_);
  const auto found = tables_.find(id);
  if (found == tables_.end()) throw missing();
  const Session session = found->second.session;
  map_lock.unlock();

  std::unique_lock lock(session->mutex);
  if (session->closed()) throw missing();
  return {session, std::move(lock)};
}

Response SessionManager::at_table(const SeatCredentials& credentials,
                                  const std::function<Response(TableSession&, Seat)>& work) {
  const auto [session, lock] = locked(credentials.table);
  const Seat seat = session->table().seat_of(credentials.token);
  Response response;
  try {
    response = work(*session, seat);
  } catch (const std::exception&) {  // moves may have been played before it
    response = current_failure();
  }
  session->mark_used();
  session->save_or_warn();
  return response;
}

Response SessionManager::view(const ViewTable& request) {
  return at_table(request, [&](TableSession& session, Seat seat) {
    session.table().let_players_move();
    return json_response(session.table().show(seat, request.since));
  });
}

Response SessionManager::move(const PlayMove& request) {
  return at_table(request, [&](TableSession& session, Seat seat) {
    session.table().play(seat, checked_move(request));
    return json_response(session.table().show(seat, request.since));
  });
}

Response SessionManager::record(const GetRecord& request) {
  return at_table(request,
                  [](TableSession& session, Seat /*seat*/) { return Response{.body = session.table().record()}; });
}

Response SessionManager::hint(const GetHint& request) {
  return at_table(request, [](TableSession& session, Seat seat) { return json_response(session.table().hint(seat)); });
}

Response SessionManager::review(const GetReview& request) {
  return at_table(request,
                  [](TableSession& session, Seat seat) { return json_response(session.table().review(seat)); });
}

Response SessionManager::join(const JoinTable& request) {
  const auto [session, lock] = locked(request.table);
  const Json seated = session->join(checked_acceptance(request));
  session->mark_used();
  session->save_or_warn();
  return json_response(seated);
}

/// No call holds two tables' locks. The old table's calls take turns in its queue, so only one opens the new table.
Response SessionManager::rematch(const AskRematch& request) {
  std::optional<OpenTable> wanted;
  std::optional<std::string> id;
  Response refusal = at_table(request, [&](TableSession& session, Seat /*seat*/) {
    id = session.table().rematch_id();
    if (!id) wanted = session.table().rematch_request();
    return Response();
  });
  if (!id && !wanted) return refusal;
  if (id) {
    const auto [session, lock] = locked(*id);  // which throws if it has closed
    session->table().expect_nobody_left();
  }
  const Json opened = wanted ? open_table(*wanted, request.table) : Json();
  return at_table(request, [&](TableSession& session, Seat seat) {
    if (wanted) session.table().set_rematch(opened["id"].get<std::string>(), opened["tokens"]);
    return json_response(session.table().accept_rematch(seat));
  });
}

Response SessionManager::close(const CloseTable& request) {
  std::optional<SeatCredentials> declined;
  Response response = at_table(request, [&](TableSession& session, Seat seat) {
    declined = session.table().unaccepted_rematch(seat);
    session.table().leave(seat);
    if (!session.table().has_people()) discard(session);
    return json_response(Json::object());
  });
  try {
    if (declined) close({*declined});
  } catch (const RequestError&) {
    return response;  // the new table has closed already
  }
  return response;
}

std::vector<SessionManager::Session> SessionManager::sessions_where(
    const std::function<bool(const TableSession&)>& wanted) {
  const std::scoped_lock lock(mutex_);
  std::vector<Session> sessions;
  for (const auto& [id, entry] : tables_) {
    if (wanted(*entry.session)) sessions.push_back(entry.session);
  }
  return sessions;
}

void SessionManager::tick() {
  const auto expired = [&, now = Clock::now()](const TableSession& session) {
    return now - session.last_used() > context_.options.table_idle;
  };
  for (const Session& session :
       sessions_where([&](const TableSession& one) { return expired(one) || one.save_failed(); })) {
    const std::unique_lock lock(session->mutex, std::try_to_lock);
    if (!lock) continue;  // it is in use
    if (expired(*session)) {
      discard(*session);
    } else {
      session->save_or_warn();
    }
  }
  save_memories_when_due();
}

void SessionManager::save_memories_when_due() {
  const auto began = Clock::now();
  if (began < next_save_) return;
  try {
    memories_.save();
    next_save_ = began + std::min<Clock::duration>(saving_share * (Clock::now() - began), max_save_interval);
  } catch (const std::runtime_error& error) {
    log_warning(error.what());
    next_save_ = began + max_save_interval;
  }
}

void SessionManager::save() {
  int unsaved = 0;
  std::string cause;
  for (const Session& session : sessions_where(&TableSession::save_failed)) {
    const std::scoped_lock lock(session->mutex);
    try {
      session->save();
    } catch (const std::system_error& error) {
      ++unsaved;
      cause = error.what();
    }
  }
  memories_.save();
  expect(unsaved == 0, "the latest moves at ", unsaved, " tables are not saved: ", cause);
}

}  // namespace palestra::server
