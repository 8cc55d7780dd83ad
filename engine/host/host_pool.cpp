#include "engine/host/host_pool.hpp"

#include <bit>

#include "core/error.hpp"
#include "core/log.hpp"

namespace palestra::host {
namespace {

/// Enough for most uses, so that any idle host will do.
constexpr int least_slots = 256;
constexpr int most_hosts_per_cpu = 16;

}  // namespace

HostPool::HostPool(OutsideName name, Json keywords)
    : name_(std::move(name)), keywords_(std::move(keywords)), options_(Options::read()) {
  auto process = std::make_unique<Process>(name_, keywords_, options_, true);
  description_ = process->await_description();
  try {
    layout_ = std::make_shared<const Layout>(name_.identity(), description_, false);
  } catch (const std::runtime_error& error) {
    throw UsageError(concat("cannot use ", name_.identity(), ": ", error.what()));
  }
  idle_.push_back(std::make_unique<Host>(std::move(process), *layout_, least_slots, options_));
}

HostPool::~HostPool() {
  for (const auto& host : idle_) host->process().hang_up();  // so that they close together
}

std::unique_ptr<Host> HostPool::take(int slots) {
  {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(idle_, [&](const auto& host) { return host->arrays().slots() >= slots; });
    if (found != idle_.end()) {
      auto host = std::move(*found);
      idle_.erase(found);
      return host;
    }
  }
  return std::make_unique<Host>(std::make_unique<Process>(name_, keywords_, options_, false), *layout_,
                                std::max(slots, least_slots), options_, std::optional(description_["agents"]));
}

void HostPool::give_back(std::unique_ptr<Host> host) {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(host));
}

void HostPool::report(const Failure& failure, int dropped_episodes) {
  const std::scoped_lock lock(mutex_);
  const unsigned times = ++failures_[failure.what()];
  if (!std::has_single_bit(times)) return;
  const bool traced = times == 1 && !failure.traceback.empty();
  log_warning("replacing a host of ", layout_->game(), ", and dropping its ", dropped_episodes, " episodes",
              times > 1 ? concat(" (", times, " times so far)") : "", ':',
              traced ? '\n' + failure.traceback : concat(' ', failure.what()));
}

void HostPool::note_share_asleep(double share) {
  const auto wanted = static_cast<int>(std::lround(1 / std::max(1 - share, 1.0 / most_hosts_per_cpu)));
  hosts_per_cpu_ = std::max(hosts_per_cpu_.load(), wanted);
}

}  // namespace palestra::host
