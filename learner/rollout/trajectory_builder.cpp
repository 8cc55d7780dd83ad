#include "learner/rollout/trajectory_builder.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "learner/data/sampler_state.hpp"

namespace palestra {

TrajectoryBuilder::TrajectoryBuilder(const Encoding& encoding, int envs, std::vector<Team> seat_teams)
    : encoding_(encoding),
      seat_teams_(std::move(seat_teams)),
      batch_(encoding),
      open_rows_(envs * seat_teams_.size(), ended),
      traces_(envs) {}

void TrajectoryBuilder::add(std::size_t row, const Turn& turn, Behaviour behaviour) {
  const int added = static_cast<int>(row);
  const Seat last_seat = is_traced(behaviour) ? std::exchange(traces_[turn.env_id].last_seat, turn.seat) : turn.seat;
  const int previous = std::exchange(open_row(turn.env_id, last_seat), ended);
  open_row(turn.env_id, turn.seat) = added;
  if (previous == ended) {
    firsts_.push_back(added);
  } else {
    Transition& before = transitions_[previous];
    const double earned = seat_teams_[turn.seat] == seat_teams_[last_seat] ? turn.earned : -turn.earned;
    const std::int64_t least_time = is_traced(behaviour) && behaviour.simultaneous ? 0 : 1;
    nexts_[previous] = added;
    before.reward = static_cast<float>(earned - before.turn.earned);
    before.time = static_cast<std::uint32_t>(std::max(least_time, turn.clock - before.turn.clock));
    ++closed_;
  }
  nexts_.resize(row + 1, open);
  transitions_.resize(row);
  transitions_.push_back({turn, behaviour});
  if (is_traced(behaviour)) weigh(transitions_.back(), previous == ended ? nullptr : &transitions_[previous].turn);
}

/// `before` is the match's last turn, if it has had one. A real-time match is too long to multiply ratios over.
void TrajectoryBuilder::weigh(Transition& added, const Turn* before) {
  Trace& trace = traces_[added.turn.env_id];
  const bool opens_deal = before == nullptr || before->deal != added.turn.deal;
  if (opens_deal || before->clock != added.turn.clock) trace.importances.fill(1);
  added.opens_deal = opens_deal && encoding_.standing > 0;
  added.importance = trace.importances[added.turn.seat];
  for (float& importance : trace.importances)
    importance = std::min(most_importance, importance * added.behaviour.ratio);
  trace.importances[added.turn.seat] = added.importance;
}

void TrajectoryBuilder::end(int env_id, Seat seat, double earned, float last_value) {
  const int last = std::exchange(open_row(env_id, seat), ended);
  if (last == ended) return;  // the seat never had a choice
  Transition& transition = transitions_[last];
  nexts_[last] = ended;
  transition.reward = static_cast<float>(earned - transition.turn.earned);
  // A trace takes no value from beyond its last row, so there the value joins the reward.
  (is_traced(transition.behaviour) ? transition.reward : transition.last_value) += last_value;
  ++closed_;
}

void TrajectoryBuilder::drop(int env_id) {
  for (Seat seat = 0; seat < std::ssize(seat_teams_); ++seat) {
    if (const int last = std::exchange(open_row(env_id, seat), ended); last != ended) transitions_[last].dropped = true;
  }
}

Parcel TrajectoryBuilder::pack() {
  const BatchView rows = batch_.view();
  std::vector<Segment> segments;
  Batch next_batch(encoding_);
  next_batch.reserve_like(batch_);
  packed_rows_.clear();
  spare_transitions_.clear();
  for (const int first : firsts_) {
    const std::size_t begin = packed_rows_.size();
    const int left = list_closed(first, segments);
    if (left != ended && left != first && is_traced(transitions_[left].behaviour)) {
      packed_rows_.push_back(left);
      segments.push_back({.length = 1, .version = transitions_[left].behaviour.version, .bootstrap = true});
    }
    if (encoding_.state > 0) link(std::span(packed_rows_).subspan(begin));
    if (left == ended || transitions_[left].dropped) continue;
    open_row(transitions_[left].turn.env_id, transitions_[left].turn.seat) = static_cast<int>(next_batch.size());
    spare_transitions_.push_back(transitions_[left]);
    spare_transitions_.back().link = 0;
    next_batch.add_row(rows, left);
  }
  Parcel parcel = parcel_of(std::exchange(batch_, std::move(next_batch)), packed_rows_);
  parcel.segments = std::move(segments);

  std::swap(transitions_, spare_transitions_);
  nexts_.assign(transitions_.size(), open);
  firsts_.resize(transitions_.size());
  std::iota(firsts_.begin(), firsts_.end(), 0);
  closed_ = 0;
  // With many seats and small parcels most rows are open, and a queue of such batches would be mostly waste.
  return 2 * parcel.size() < rows.size() ? parcel.packed(encoding_) : parcel;
}

void TrajectoryBuilder::link(std::span<const std::uint32_t> trajectory) {
  std::array<std::uint32_t, max_agents> last{};  // counted from 1
  for (std::uint32_t place = 1; const std::uint32_t row : trajectory) {
    const std::uint32_t before = std::exchange(last[transitions_[row].turn.seat], place);
    transitions_[row].link = before == 0 ? 0 : place - before;
    ++place;
  }
}

/// Lists one seat's closed decisions, and returns the row of its open one, or `ended`.
int TrajectoryBuilder::list_closed(int first, std::vector<Segment>& segments) {
  int row = first;
  for (std::uint32_t length = 0; row != ended && nexts_[row] != open; row = nexts_[row]) {
    packed_rows_.push_back(row);
    ++length;
    const Behaviour& own = transitions_[row].behaviour;
    const Transition* next = nexts_[row] == ended ? nullptr : &transitions_[nexts_[row]];
    const bool continues = next != nullptr && nexts_[nexts_[row]] != open;
    if (continues && next->behaviour.version == own.version) continue;
    segments.push_back({std::exchange(length, 0), own.version,
                        next != nullptr ? next->behaviour.value : transitions_[row].last_value, own.from_teacher,
                        continues});
  }
  return row;
}

Parcel TrajectoryBuilder::parcel_of(Batch batch, std::vector<std::uint32_t> rows) const {
  const auto columns = std::make_shared<Parcel::InPlace>(Parcel::InPlace{std::move(batch), std::move(rows)});
  const std::size_t size = columns->places.size();
  for (auto* column : {&columns->log_probabilities, &columns->values, &columns->rewards}) column->resize(size);
  columns->steps.resize(size);
  columns->importances.resize(encoding_.traced ? size : 0);
  columns->flags.resize(encoding_.traced ? size : 0);
  columns->links.resize(encoding_.state > 0 ? size : 0);
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint32_t row = columns->places[i];
    const Transition& one = transitions_[row];
    columns->log_probabilities[i] = one.behaviour.log_probability;
    columns->values[i] = one.behaviour.value;
    columns->rewards[i] = one.reward;
    columns->steps[i] = one.time;
    if (encoding_.state > 0) columns->links[i] = one.link;
    if (!encoding_.traced) continue;
    columns->importances[i] = one.importance;
    columns->flags[i] = (seat_teams_[one.turn.seat] == 1 ? TraceFlags::second_team : 0) |
                        (one.opens_deal ? TraceFlags::opens_deal : 0) |
                        (nexts_[row] == ended ? TraceFlags::ends_match : 0);
  }
  return Parcel(columns);
}

Json TrajectoryBuilder::state() const {
  Json json = sampler_state::write(parcel_of(batch_, {firsts_.begin(), firsts_.end()}), encoding_);
  json["turns"] = Json::array();
  for (const Transition& one : transitions_) {
    const auto& [env_id, seat, clock, earned, deal] = one.turn;
    json["turns"].push_back({env_id, seat, clock, earned, one.behaviour.version, one.behaviour.from_teacher, deal,
                             traces_[env_id].importances});
  }
  return json;
}

void TrajectoryBuilder::restore(const Json& state) {
  const Parcel saved = sampler_state::read(state, encoding_);
  for (std::size_t row = 0; row < saved.size(); ++row) {
    const Json& one = state.at("turns").at(row);
    const Turn turn{static_cast<int>(as_integer(one.at(0), "match", 0, std::ssize(traces_) - 1)),
                    static_cast<Seat>(as_integer(one.at(1), "seat", 0, std::ssize(seat_teams_) - 1)), one.at(2),
                    one.at(3), one.at(6)};
    batch_.add_row(saved.decisions, row);
    add(row, turn, {one.at(4), saved.log_probabilities[row], saved.values[row], one.at(5)});
    if (!encoding_.traced) continue;
    traces_[turn.env_id].importances = one.at(7);
    transitions_.back().importance = saved.importances[row];
    transitions_.back().opens_deal = (saved.flags[row] & TraceFlags::opens_deal) != 0;
  }
}

}  // namespace palestra
