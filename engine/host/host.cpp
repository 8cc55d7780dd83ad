#include "engine/host/host.hpp"

#include "core/error.hpp"

namespace palestra::host {

Host::Host(std::unique_ptr<Process> process, const Layout& layout, int slots, Options options,
           std::optional<Json> agents)
    : process_(std::move(process)),
      arrays_(process_->memory(), layout, slots),
      options_(std::move(options)),
      agents_(std::move(agents)),
      opening_replies_(agents_ ? 2 : 1) {
  process_->send({{"attach", arrays_.describe()}});
}

void Host::request(const std::vector<std::array<int, 2>>& resets, const std::vector<int>& steps) {
  const int used_before = slots_used_;
  for (const auto& [slot, seed] : resets) slots_used_ = std::max(slots_used_, slot + 1);
  makes_environments_.push_back(slots_used_ > used_before);
  process_->send({{"reset", resets}, {"step", steps}});
}

std::optional<Json> Host::receive() {
  for (std::optional<Json> reply; (reply = process_->receive());) {
    stalled_ = {};
    sleep_.end_step();
    if (is_idle()) throw Failure("it replied to no request");
    if (has_started()) {
      if (makes_environments_.front()) settled_megabytes_ = process_->resident_megabytes();
      makes_environments_.pop_front();
      return reply;
    }
    if (--opening_replies_ == 1 && (*reply)["agents"] != agents_) {
      throw FatalError("the environment's agents or spaces differ from one of its hosts to another");
    }
  }
  return std::nullopt;
}

void Host::check_health(Seconds elapsed) {
  const bool has_moved = std::exchange(progress_, arrays_.progress()) != arrays_.progress();
  stalled_ = has_moved || is_idle() ? Seconds(0) : stalled_ + elapsed;
  if (has_moved) sleep_.end_step();
  if (const Seconds limit = is_starting() ? options_.start_timeout() : options_.timeout; stalled_ > limit) {
    throw Failure(concat("it has hung for ", limit.count(), " s. If a step needs longer, set PALESTRA_HOST_TIMEOUT"));
  }
  const bool is_growing = settled_megabytes_ == 0 || std::ranges::count(makes_environments_, true) > 0;
  if (!is_growing && process_->resident_megabytes() > settled_megabytes_ + options_.megabytes) {
    throw Failure(
        concat("its memory has grown by ", options_.megabytes, " MB. If that is no leak, set PALESTRA_HOST_MEMORY"));
  }
}

std::optional<double> Host::sample_sleep() {
  if (is_idle() || is_starting()) return std::nullopt;
  const bool is_asleep = process_->is_asleep();
  if (is_asleep && is_readable(process_->socket(), Seconds(0))) return std::nullopt;  // it has only run out of work
  sleep_.add_sample(is_asleep);
  return sleep_.estimate();
}

}  // namespace palestra::host
