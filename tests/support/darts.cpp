#include "tests/support/darts.hpp"

#include "config/toml.hpp"
#include "policies/bots/builtin.hpp"
#include "policies/game_entry.hpp"

namespace palestra::test {
namespace {

class Darts : public GameDefaults {
 public:
  struct Rules {
    int fail_one_in = 0;
  };
  struct View {
    Seat seat;
    int round;
    int bull;
  };
  using Move = int;  ///< The target, or `pass`.
  static constexpr Move pass = -1;
  static constexpr GameInfo info{.name = "darts", .seats = darts::seats};

  static Rules read_rules(config::Reader& reader) {
    Rules rules;
    reader.read("fail_one_in", rules.fail_one_in, {0, 1e9});
    return rules;
  }

  Darts(const Rules& rules, std::uint64_t seed)
      : random_(seed), doomed_(rules.fail_one_in > 0 && seed % rules.fail_one_in == 0) {
    start_round();
  }

  SeatSet due() const { return due_; }
  static std::optional<std::string> refusal(Seat /*seat*/, Move /*move*/) { return std::nullopt; }
  void play(Seat seat, Move move) {
    if (doomed_) throw std::runtime_error("the board fell");
    hits_[seat] += move == bulls_[seat] ? 1 : 0;
    due_ = due_.without(seat);
    if (!due_.empty()) return;
    paid_ = hits_;
    if (++round_ < darts::rounds) start_round();
  }
  std::optional<Team> winner() const {
    const int lead = paid_[0] + paid_[2] - paid_[1] - paid_[3];
    return lead == 0 ? std::nullopt : std::optional(lead > 0 ? 0 : 1);
  }
  double earned(Seat seat) const { return paid_[seat]; }
  std::int64_t clock() const { return std::int64_t{darts::steps_per_round} * round_; }
  View view(Seat seat) const { return {seat, round_, bulls_[seat]}; }
  static void resample_hidden(Seat /*seat*/, Random& /*random*/) {}

  static Encoding encoding(const Rules& /*rules*/) {
    return {.dense = 2,
            .sparse = darts::bulls,
            .choices = 2,
            .targets = darts::bulls,
            .targeted = {0, 1},
            .target_regions = {0, 0, 1, 1}};
  }
  static void observe(const View& view, std::span<std::uint8_t> bytes) {
    bytes[0] = view.seat;
    bytes[1] = view.round;
  }
  static void observe_sparse(const View& view, std::vector<Feature>& features) {
    features.push_back({static_cast<std::uint16_t>(view.bull), full_scale});
  }
  static void observe_hidden(Seat /*seat*/, std::span<std::uint8_t> /*bytes*/) {}
  static void mask_choices(const View& /*view*/, std::span<std::uint8_t> mask) { std::ranges::fill(mask, 1); }
  static void mask_targets(const View& view, int /*choice*/, std::span<std::uint8_t> mask) {
    std::ranges::fill(mask, 1);
    mask[(view.bull + 1) % darts::bulls] = 0;
  }
  static std::optional<Move> move_of(const View& /*view*/, Action action) {
    return action.choice == darts::throw_choice ? action.target : pass;
  }
  static std::optional<Action> action_of(const View& /*view*/, Move move) {
    return move == pass ? Action{} : Action{darts::throw_choice, static_cast<std::uint16_t>(move)};
  }
  static Move random_move(const View& view, Random& random) {
    const int target = random.below(darts::bulls);
    return target == (view.bull + 1) % darts::bulls ? pass : target;
  }

  // These tests never write a match of darts down.
  static Move parse_move(std::string_view /*text*/) { return pass; }
  static std::string spell(Seat /*seat*/, Move /*move*/) { return ""; }
  static Json report() { return Json::object(); }
  static Json write_view(const View& /*view*/) { return Json::object(); }
  static View read_view(const Rules& /*rules*/, const Json& /*json*/) { return {}; }

 private:
  void start_round() {
    due_ = SeatSet::only(random_.below(darts::seats));
    for (Seat seat = 0; seat < darts::seats; ++seat) {
      if (random_.chance(0.5)) due_ = due_.with(seat);
      bulls_[seat] = random_.below(darts::bulls);
    }
  }

  Random random_;
  bool doomed_;
  int round_ = 0;
  SeatSet due_;
  std::array<int, darts::seats> bulls_{};
  std::array<int, darts::seats> hits_{};
  std::array<int, darts::seats> paid_{};
};

struct Passer {
  static Darts::Move choose(const Darts::View& /*view*/, Random& /*random*/) { return Darts::pass; }
};

}  // namespace

const Catalogue& test_catalogue() {
  static const Catalogue catalogue = [] {
    GameEntry entry = game_entry<Darts>();
    add_bot<Darts>(entry, "passer", [](config::Reader& /*reader*/) { return Passer{}; });
    Catalogue all = builtin_catalogue();
    all.add(entry);
    all.add(steering_entry());
    all.add(hunt_entry());
    return all;
  }();
  return catalogue;
}

TrainConfig config_of(const std::string& game, const std::string& toml) {
  config::Settings settings = config::parse_toml(toml, "test.toml");
  settings.merge(config::parse_toml(concat("game = '", game, "'\n", R"(
    decisions = 1_000_000
    precision = 'float32'  # for the tests that compare numbers
    network.hidden = [32, 32]
    rollout = {games = 32, parcel = 512}
    ppo = {update = 1024, minibatch = 256}
  )"),
                                    "base.toml"));
  return TrainConfig::read(settings, test_catalogue());
}

}  // namespace palestra::test
