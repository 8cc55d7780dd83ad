#pragma once

#include <array>

#include "engine/batch.hpp"
#include "engine/ruleset.hpp"

namespace palestra {

/// Consecutive decisions in one match, all made with the same weights. They are one seat's or, if the encoding is
/// traced and they are no teacher's, those of every learning seat in the order of play.
struct Segment {
  std::uint32_t length = 0;
  std::int64_t version = 0;
  float next_value = 0;       ///< Of the seat's next decision; 0 if its episode ended, unless that was truncated.
  bool from_teacher = false;  ///< The moves are a teacher's, to imitate, and have no log-probabilities.
  bool continues = false;     ///< The next segment is this seat's too, under newer weights.
  bool bootstrap = false;     ///< One row that is not trained on yet, for the trace before it to end on.

  bool operator==(const Segment&) const = default;
};

/// A bound on `Parcel::importances`, which in a long deal could grow without one.
inline constexpr float most_importance = 4;

/// What a trace needs to know of a row.
struct TraceFlags {
  static constexpr std::uint8_t second_team = 1;
  static constexpr std::uint8_t opens_deal = 2;  ///< It is the first of its deal, in a game that is `PlayedInDeals`.
  static constexpr std::uint8_t ends_match = 4;  ///< Without this, the next row follows it in the match.
};

/// Whom the learning seats meet. A teacher takes every seat, and the network only watches. The
/// target is the run's own policy, while an exploiter trains against it.
enum class OpponentKind : std::uint8_t { self, pool, fixed, teacher, exploiter, target };
inline constexpr std::array<std::string_view, 6> opponent_kind_names = {"self",    "pool",      "fixed",
                                                                        "teacher", "exploiter", "target"};

/// Totals over finished training matches.
struct Results {
  std::array<double, opponent_kind_names.size()> matches{};
  /// A win is 1 and a draw a half: for the learning team or, in self-play, for team 0.
  std::array<double, opponent_kind_names.size()> points{};
  double seats = 0;           ///< Learning seats that `stats` covers.
  std::vector<double> stats;  ///< As `Ruleset::stat_names`.
  double returns = 0;         ///< Of those seats.
  double dropped = 0;         ///< Matches that were lost with a host, and are not among the above.
  double host_restarts = 0;

  Results& operator+=(const Results& more);
  bool operator==(const Results&) const = default;
};

/// A worker's experience: segments laid end to end, one row a decision. Copies share its memory.
///
/// At first its decisions stay in the batch that the games wrote them into, in the order of play, and a learner in the
/// same process reads them there. For the wire or a file it is `packed`: in order, in one block of bytes.
struct Parcel {
  /// With the encoding, these say where each column lies.
  struct Shape {
    std::uint32_t rows = 0;
    std::uint32_t features = 0;
    std::uint32_t target_mask_bytes = 0;
  };
  struct Bytes {
    std::span<const std::byte> data;
    std::shared_ptr<const void> owner;

    /// Uninitialised, and aligned for every column.
    static Bytes allocate(std::size_t size);
    /// Only for whoever allocated them.
    std::byte* writable() const { return const_cast<std::byte*>(data.data()); }
  };
  /// What the spans below point into, until it is packed.
  struct InPlace {
    Batch batch;
    std::vector<std::uint32_t> places;
    std::vector<float> log_probabilities;
    std::vector<float> values;
    std::vector<float> rewards;
    std::vector<std::uint32_t> steps;
    std::vector<float> importances;
    std::vector<std::uint8_t> flags;
    std::vector<std::uint32_t> links;
  };

  explicit Parcel(const std::shared_ptr<const InPlace>& columns);
  /// Over a block that is there already. Throws unless it is of that size, and aligned.
  Parcel(const Encoding& encoding, Shape shape, Bytes columns);
  Parcel packed(const Encoding& encoding) const;
  static std::size_t block_size(const Encoding& encoding, Shape shape);

  Bytes bytes;  ///< Of no size until it is packed.
  BatchView decisions;
  std::span<const std::uint32_t> places;  ///< Each row's among `decisions`. Empty if they are in order.
  std::span<const float> log_probabilities;
  std::span<const float> values;
  std::span<const float> rewards;        ///< From the decision up to the next row's, or the end.
  std::span<const std::uint32_t> steps;  ///< Game time over the same span: 0 between moves that are made at once.
  // Empty unless the encoding is traced.
  std::span<const float> importances;   ///< Undoes the other seats' exploration so far in the deal.
  std::span<const std::uint8_t> flags;  ///< `TraceFlags`
  /// Empty unless the rows carry recurrent states: how many rows back the seat's last decision is, or 0.
  std::span<const std::uint32_t> links;
  std::vector<Segment> segments;
  Results results;

  std::size_t size() const { return values.size(); }
  std::size_t place(std::size_t row) const { return places.empty() ? row : places[row]; }
  Shape shape() const;

  /// Throws unless it is safe to train on: every shape fits the game, and every number is finite and plausible.
  void check(const Ruleset& ruleset, const Encoding& encoding) const;

 private:
  Parcel() = default;
  std::size_t lay_out(const Encoding& encoding, Shape shape, const std::byte* first);
};

}  // namespace palestra
