#include "policies/game_entry.hpp"
#include "tests/support/darts.hpp"

namespace palestra::test {
namespace {

enum class Shape : std::uint8_t { set, board, picture };

struct HuntRules {
  Shape shape = Shape::set;
  bool late = false;
  int extra = 0;

  Field field() const {
    if (shape == Shape::set) return Field::entities(1, hunt::places, 2 + extra);
    return shape == Shape::board ? Field::image(1, 3, 4, 2 + extra) : Field::image(1, 31, 26, 2 + extra);
  }
};

class Hunt : public GameDefaults {
 public:
  using Rules = HuntRules;
  using Prizes = std::array<int, hunt::places>;  ///< 0 where there is none.
  struct View {
    const Rules* rules;
    Seat seat;
    int turn;
    Prizes prizes;
  };
  using Move = int;  ///< The place, or `pass`.
  static constexpr Move pass = -1;
  static constexpr GameInfo info{.name = "hunt", .seats = 2};

  static Rules read_rules(config::Reader& reader) {
    Rules rules;
    reader.read("shape", rules.shape, {{"set", Shape::set}, {"board", Shape::board}, {"picture", Shape::picture}});
    reader.read("late", rules.late);
    reader.read("extra", rules.extra, {0, 4});
    return rules;
  }

  Hunt(const Rules& rules, std::uint64_t seed) : rules_(&rules), random_(seed) { lay_prizes(); }

  SeatSet due() const { return turn_ < hunt::turns ? SeatSet::only(turn_ % 2) : SeatSet(); }
  static std::optional<std::string> refusal(Seat /*seat*/, Move /*move*/) { return std::nullopt; }
  void play(Seat seat, Move move) {
    const auto best = static_cast<int>(std::ranges::max_element(prizes_) - prizes_.begin());
    const int last = std::exchange(last_best_[seat], best);
    if (move == (rules_->late ? last : best)) lead_ += seat == 0 ? 1 : -1;
    ++turn_;
    lay_prizes();
  }
  std::optional<Team> winner() const {
    return lead_ == 0 || turn_ < hunt::turns ? std::nullopt : std::optional(lead_ > 0 ? 0 : 1);
  }
  double earned(Seat seat) const { return seat == 0 ? lead_ : -lead_; }
  View view(Seat seat) const { return {rules_, seat, turn_, prizes_}; }
  static void resample_hidden(Seat /*seat*/, Random& /*random*/) {}

  static Encoding encoding(const Rules& rules) {
    return {.dense = rules.field().size() + 1,
            .choices = 2,
            .targets = hunt::places,
            .targeted = {0, 1},
            .fields = {rules.field()},
            .target_field = rules.shape == Shape::picture ? -1 : 0};
  }
  static void observe(const View& view, std::span<std::uint8_t> bytes) {
    const Field field = view.rules->field();
    bytes[0] = view.turn * full_scale / hunt::turns;
    for (int cell = 0; cell < field.cells(); ++cell) {
      const int prize = view.prizes[cell * hunt::places / field.cells()];
      bytes[field.input(cell, 0)] = prize;
      bytes[field.input(cell, 1)] = prize > 0 ? full_scale : 0;
    }
  }
  static void observe_hidden(Seat /*seat*/, std::span<std::uint8_t> /*bytes*/) {}
  static void mask_choices(const View& /*view*/, std::span<std::uint8_t> mask) { std::ranges::fill(mask, 1); }
  static void mask_targets(const View& /*view*/, int /*choice*/, std::span<std::uint8_t> mask) {
    std::ranges::fill(mask, 1);
  }
  static std::optional<Move> move_of(const View& /*view*/, Action action) {
    return action.choice == 1 ? action.target : pass;
  }
  static std::optional<Action> action_of(const View& /*view*/, Move move) {
    return move == pass ? Action{} : Action{1, static_cast<std::uint16_t>(move)};
  }
  static Move random_move(const View& /*view*/, Random& random) { return random.below(hunt::places + 1) - 1; }

  // These tests never write a match down.
  static Move parse_move(std::string_view /*text*/) { return pass; }
  static std::string spell(Seat /*seat*/, Move /*move*/) { return ""; }
  static Json report() { return Json::object(); }
  static Json write_view(const View& /*view*/) { return Json::object(); }
  static View read_view(const Rules& /*rules*/, const Json& /*json*/) { return {}; }

 private:
  void lay_prizes() {
    prizes_ = {};
    const int count = rules_->late ? 1 : random_.below(hunt::places);
    for (int laid = 0; laid < count; ++laid) prizes_[random_.below(hunt::places)] = 1 + random_.below(full_scale);
  }

  const Rules* rules_;
  Random random_;
  int turn_ = 0;
  int lead_ = 0;
  Prizes prizes_{};
  std::array<int, 2> last_best_{};
};

}  // namespace

GameEntry hunt_entry() { return game_entry<Hunt>(); }

}  // namespace palestra::test
