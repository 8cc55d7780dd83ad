#include "actors/data_parallel/batch_coordinator.hpp"

#include "net/resolver.hpp"

namespace palestra {
namespace {

/// Calls `visit` with every figure that adds up over the ranks.
void visit_sums(TransportTotals& totals, const auto& visit) {
  const auto each = [&](auto&... figures) { (visit(figures), ...); };
  const auto each_in = [&](auto&... lists) { (std::ranges::for_each(lists, visit), ...); };
  auto& [received, dropped, queued, results] = totals.queue;
  auto& [processes, workers, bytes_received, bytes_sent, lost, refused, malformed, stray_parcels, restarts, played,
         turnaround, times] = totals.traffic;
  auto& [matches, points, seats, stats, returns, dropped_episodes, host_restarts] = results;
  each(received, dropped, queued, seats, returns, dropped_episodes, host_restarts, processes, workers, bytes_received,
       bytes_sent, lost, refused, malformed, stray_parcels, restarts, played, turnaround);
  each_in(matches, points, stats, times.seconds);
}

transport::Roster joined(const std::vector<std::vector<transport::RemoteProcess>>& rosters) {
  std::vector<transport::RemoteProcess> all;
  for (const auto& roster : rosters) all.insert(all.end(), roster.begin(), roster.end());
  return std::make_shared<const std::vector<transport::RemoteProcess>>(std::move(all));
}

}  // namespace

BatchCoordinator::BatchCoordinator(const TrainConfig& config, Collective& ranks, transport::LearnerServer& server,
                                   ExperienceQueue& queue, std::stop_token leave, std::string own_address)
    : batch_size_(config.ppo.update),
      stats_(config.play.ruleset->stat_names.size()),
      ranks_(ranks),
      server_(server),
      queue_(queue),
      leave_(std::move(leave)),
      joint_{.ranks = std::vector<RankStatus>(ranks.size())},
      own_address_(std::move(own_address)),
      rosters_(ranks.size()) {}

std::optional<TrainBatch> BatchCoordinator::next_batch() {
  const RolloutSetup& setup = server_.setup();
  const std::int64_t version = setup.weights->version;
  if (!has_other_ranks()) {
    if (leave_.stop_requested()) return std::nullopt;
    auto batch = queue_.take(version, setup.has_teacher(), setup.weights->since);
    if (batch) joint_.ranks.front().decisions += batch_size_;
    return batch;
  }

  const auto supplies = exchange_supplies(queue_.usable(version, setup.has_teacher(), setup.weights->since));
  server_.ask_for(ranks::demand_on(ranks_.rank(), batch_size_, supplies));
  const std::vector<std::int64_t> shares = ranks::shares_of(batch_size_, supplies);
  if (agreed_to_stop_ || shares.empty()) return std::nullopt;

  TrainBatch batch = queue_.cut(shares[ranks_.rank()], version);
  batch.lag *= static_cast<double>(batch.samples.size()) / static_cast<double>(batch_size_);
  ranks_.sum(std::span(&batch.lag, 1));
  for (std::size_t rank = 0; rank < shares.size(); ++rank) joint_.ranks[rank].decisions += shares[rank];
  joint_.queue.queued -= batch_size_;
  batch.queue = joint_.queue;
  batch.ranks = &ranks_;
  batch.elsewhere = batch_size_ - std::ssize(batch.samples);
  return batch;
}

std::vector<ranks::RankSupply> BatchCoordinator::exchange_supplies(std::int64_t usable) {
  joint_.queue = queue_.totals();
  joint_.queue.results.stats.resize(stats_);
  joint_.traffic = server_.traffic();
  // Each rank fills in its own three places, and the sum then holds them all.
  std::vector<double> numbers(3 * joint_.ranks.size());
  const auto own = numbers.begin() + 3 * std::ptrdiff_t{ranks_.rank()};
  own[0] = static_cast<double>(usable);
  own[1] = joint_.traffic.workers;
  own[2] = server_.roster() != told_ ? 1 : 0;
  numbers.push_back(leave_.stop_requested() ? 1 : 0);
  visit_sums(joint_, [&](auto figure) { numbers.push_back(static_cast<double>(figure)); });
  ranks_.sum(numbers);

  auto next = numbers.begin();
  std::vector<ranks::RankSupply> supplies;
  std::vector<int> workers;
  bool has_news = false;
  for (int number = 0; number < ranks_.size(); ++number) {
    RankStatus& rank = joint_.ranks[number];
    const auto its_usable = static_cast<std::int64_t>(*next++);
    rank.workers = static_cast<int>(*next++);
    supplies.push_back({its_usable, rank.workers});
    workers.push_back(rank.workers);
    if (*next++ == 0) continue;
    exchange_roster(number);
    has_news = true;
  }
  if (has_news) joint_.roster = joined(rosters_);
  agreed_to_stop_ = *next++ > 0;
  visit_sums(joint_, [&]<class Figure>(Figure& figure) { figure = static_cast<Figure>(*next++); });
  joint_.traffic.turnaround_seconds /= ranks_.size();
  server_.hear_of(std::move(workers));
  return supplies;
}

void BatchCoordinator::exchange_roster(int rank) {
  std::vector<transport::RemoteProcess> own;
  if (rank == ranks_.rank()) {
    told_ = server_.roster();
    own = *told_;
    if (rank > 0) own.push_back({.machine = Machine::own(), .is_learner = true});
    for (transport::RemoteProcess& process : own) {
      if (is_loopback(process.address)) process.address = own_address_;  // this loopback may not be rank 0's
    }
  }
  rosters_[rank] = transport::decode_roster(ranks_.broadcast(transport::encode_roster(own), rank));
}

TransportTotals BatchCoordinator::totals() const {
  if (has_other_ranks()) return joint_;
  const transport::Traffic traffic = server_.traffic();
  return {queue_.totals(), traffic, {{traffic.workers, joint_.ranks.front().decisions}}, roster()};
}

}  // namespace palestra
