#pragma once

#include "engine/vector_env.hpp"
#include "learner/data/parcel.hpp"

namespace palestra {

/// Holds the batch that a worker's games write their decisions into, in the order of play, and links each seat's rows
/// into a trajectory.
///
/// A decision is *open* until its seat decides again or its match ends: only then is its reward known. Packing takes
/// every closed decision and keeps the open ones, so no more than one decision a seat ever waits in a worker.
///
/// If the encoding is traced, a match has one trajectory, through all its learning seats. Its open decision is packed
/// too, as a bootstrap segment.
class TrajectoryBuilder {
 public:
  /// How a decision was made.
  struct Behaviour {
    std::int64_t version;
    float log_probability;
    float value;
    bool from_teacher = false;
    float ratio = 1;            ///< See `Draw`.
    bool simultaneous = false;  ///< With the last row added.
  };

  TrajectoryBuilder(const Encoding& encoding, int envs, std::vector<Team> seat_teams);

  Batch& batch() { return batch_; }
  /// Links a row of the batch. Rows come in order, and one that is passed over is never packed.
  void add(std::size_t row, const Turn& turn, Behaviour behaviour);
  /// The seat's episode has ended, if it had not already, with `earned` as the sum of its rewards. If it was truncated,
  /// `last_value` is that of where it stood.
  void end(int env_id, Seat seat, double earned, float last_value = 0);
  /// The match is lost. Its open decisions, whose rewards will never come, only serve to bootstrap from.
  void drop(int env_id);

  int closed() const { return closed_; }
  /// Hands the batch over, with its closed decisions listed a trajectory at a time.
  Parcel pack();

  /// Just after packing: the open decisions.
  Json state() const;
  void restore(const Json& state);

 private:
  static constexpr int open = -1;
  static constexpr int ended = -2;

  struct Transition {
    Turn turn;
    Behaviour behaviour;
    float reward = 0;
    std::uint32_t time = 1;
    float importance = 1;
    bool opens_deal = false;
    bool dropped = false;
    float last_value = 0;
    std::uint32_t link = 0;  ///< As in `Parcel::links`.
  };
  /// Where a traced match stands.
  struct Trace {
    Seat last_seat = 0;
    std::array<float, max_seats> importances{};  ///< By seat: the product of the others' ratios in this deal.
  };

  int& open_row(int env_id, Seat seat) { return open_rows_[env_id * seat_teams_.size() + seat]; }
  bool is_traced(const Behaviour& behaviour) const { return encoding_.traced && !behaviour.from_teacher; }
  void weigh(Transition& added, const Turn* before);
  int list_closed(int first, std::vector<Segment>& segments);
  void link(std::span<const std::uint32_t> trajectory);
  Parcel parcel_of(Batch batch, std::vector<std::uint32_t> rows) const;

  Encoding encoding_;
  std::vector<Team> seat_teams_;
  Batch batch_;
  std::vector<Transition> transitions_;  ///< By row.
  std::vector<int>
      nexts_;  ///< By row: that of the seat's next decision. Apart, so that following them stays in the cache.
  std::vector<int> firsts_;     ///< The first row of each seat of each match.
  std::vector<int> open_rows_;  ///< By match and seat.
  std::vector<Trace> traces_;   ///< By match.
  int closed_ = 0;
  // Working memory for packing. The open decisions move to the spare, which then changes places with the above.
  std::vector<std::uint32_t> packed_rows_;
  std::vector<Transition> spare_transitions_;
};

}  // namespace palestra
