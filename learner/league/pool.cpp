#include "learner/league/pool.hpp"

#include "core/files.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "learner/league/matchmaking.hpp"

namespace palestra {
namespace {

constexpr int most_finalists = 2;

// Streams of the run's seed, so that no two kinds of match meet the same deals.
constexpr std::uint64_t rating_stream = 1;
constexpr std::uint64_t playoff_stream = 2;

}  // namespace

Pool::Pool(const RunFiles& run, const TrainConfig& config, League league)
    : run_(run), config_(config), league_(std::move(league)) {
  const auto& players = config.league.players;
  const std::vector<std::string> earlier = std::exchange(league_.outsiders, {});
  for (const Contestant& player : players) league_.outsiders.push_back(player.name);
  for (const std::string& name : earlier) {
    const bool listed = std::ranges::count(players, name, &Contestant::name) > 0;
    if (!listed && league_.payoffs.has(name)) league_.outsiders.push_back(name);
  }
}

void Pool::add(Member member, const Policy& policy) {
  const PoolOptions& options = config_.pool;
  unwritten_[member.version] = std::make_shared<const Policy>(policy);
  league_.expel(member.version);
  league_.members.push_back(member);
  while (std::ssize(league_.members) > options.capacity)
    league_.expel(least_useful(league_, ratings(), options.priority));
  league_.residents =
      draw_residents(league_, priorities(league_, ratings(), options.priority), options.resident, league_.random);
  try {
    flush();
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the next checkpoint tries again, and reports it
  }
}

void Pool::flush() {
  std::erase_if(unwritten_, [&](const auto& entry) { return league_.find(entry.first) == nullptr; });
  for (; !unwritten_.empty(); unwritten_.erase(unwritten_.begin())) {
    const auto& [version, policy] = *unwritten_.begin();
    create_directories(run_.pool());
    write_file(numbered_file(run_.pool(), version), policy->to_bytes());
  }
}

OpponentMix Pool::mix() {
  OpponentMix mix;
  const auto seat = [&](const std::vector<std::int64_t>& versions, OpponentKind kind, double share) {
    if (share == 0) return;
    const std::vector<Contestant> players = load(versions);
    for (const Contestant& player : players) {
      // A member that was drawn twice is sent once, with both shares.
      if (mix.empty() || mix.back().kind != kind || mix.back().contestant.name != player.name) {
        mix.push_back({player, kind, 0});
      }
      mix.back().share = std::min(share, mix.back().share + share / static_cast<double>(players.size()));
    }
  };
  seat(std::vector(league_.residents), OpponentKind::pool, config_.pool.share);
  if (const Member* exploiter = league_.newest(true)) {
    seat({exploiter->version}, OpponentKind::exploiter, config_.exploiters.share);
  }
  return mix;
}

std::optional<EvaluationJob> Pool::rating_job() {
  if (config_.league.games == 0 || league_.members.empty() || league_.members.back().rated) return std::nullopt;
  const std::int64_t version = league_.members.back().version;
  const auto newest = load(version);
  if (!newest) return std::nullopt;
  EvaluationJob job{*newest, load(rivals_of_newest(league_, ratings(), config_.league.rivals)), config_.league.games,
                    derive_seed(derive_seed(config_.seed, rating_stream), version)};
  std::ranges::copy(config_.league.players, std::back_inserter(job.rivals));
  return job;
}

void Pool::record(const Evaluation& results) {
  Member* member = named(results.player);
  if (member == nullptr) return;  // it left while they played
  member->rated = true;
  ratings_.reset();
  for (const auto& [rival, result] : results.results) {
    if (Member::could_be_named(rival) && named(rival) == nullptr) continue;
    const auto games = static_cast<double>(result.games);
    league_.payoffs.add(results.player, rival, {games, result.win_rate * games});
  }
}

std::optional<EvaluationJob> Pool::playoff() {
  const Member* newest = league_.newest(false);
  if (newest == nullptr || !newest->rated || config_.league.playoff == 0) return std::nullopt;
  const std::int64_t version = newest->version;
  std::vector<std::int64_t> finalists;
  for (const Member& member : league_.ranking(ratings())) {
    if (member.version == version || std::ssize(finalists) == most_finalists) break;
    finalists.push_back(member.version);
  }
  const auto latest = finalists.empty() ? std::nullopt : load(version);
  if (!latest) return std::nullopt;
  return EvaluationJob{*latest, load(finalists), config_.league.playoff,
                       derive_seed(derive_seed(config_.seed, playoff_stream), version)};
}

std::optional<Contestant> Pool::choose_policy(const EvaluationJob& playoff, const Evaluation& results) {
  record(results);
  std::optional<Contestant> winner;
  double worst = 0.5;
  for (const auto& [rival, result] : results.results) {
    if (result.ci95[1] >= worst) continue;
    worst = result.ci95[1];
    winner = *std::ranges::find(playoff.rivals, rival, &Contestant::name);
    league_.chosen = named(rival)->version;
  }
  return winner;
}

const Ratings& Pool::ratings() {
  if (!ratings_) ratings_ = league_.ratings();
  return *ratings_;
}

void Pool::sweep() const {
  for (const std::int64_t version : numbered_files(run_.pool())) {
    if (league_.find(version) == nullptr) remove(numbered_file(run_.pool(), version));
  }
}

std::optional<Contestant> Pool::load(std::int64_t version) {
  const Member* member = league_.find(version);
  if (member == nullptr) return std::nullopt;
  if (unwritten_.contains(version)) return Contestant{.name = member->name(), .policy = unwritten_.at(version)};
  try {
    return Contestant::of_policy(member->name(), numbered_file(run_.pool(), version), *config_.play.ruleset);
  } catch (const std::system_error& error) {
    if (unreadable_.insert(version).second) log_warning("a member of the pool sits out: ", error.what());
  } catch (const std::runtime_error& error) {
    log_warning("a member leaves the pool: ", error.what());
    set_aside(numbered_file(run_.pool(), version));
    league_.expel(version);
  }
  return std::nullopt;
}

std::vector<Contestant> Pool::load(const std::vector<std::int64_t>& versions) {
  std::vector<Contestant> players;
  for (const std::int64_t version : versions) {
    if (auto player = load(version)) players.push_back(std::move(*player));
  }
  return players;
}

Member* Pool::named(const std::string& name) {
  if (!Member::could_be_named(name)) return nullptr;
  const Member* member = league_.find(std::strtoll(name.c_str() + name.find('-') + 1, nullptr, 10));
  return member != nullptr && member->name() == name ? &league_.members[member - league_.members.data()] : nullptr;
}

}  // namespace palestra
