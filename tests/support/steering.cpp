#include "engine/outside/outside_ruleset.hpp"
#include "tests/support/darts.hpp"

namespace palestra::test {
namespace {

class SteeringEnv final : public VectorEnv {
 public:
  SteeringEnv(const EnvSpec& spec, int count)
      : VectorEnv(std::make_shared<const EnvSpec>(spec), count), matches_(count) {}

  void advance(std::vector<Turn>& turns, std::vector<Ending>& endings) override {
    turns.clear();
    endings.clear();
    for (int env_id = 0; env_id < size(); ++env_id) {
      if (!live(env_id)) continue;
      const auto [seen, due, score] = matches_[env_id];
      if (due < 2) {
        turns.push_back({env_id, due, 0, 0});
      } else {
        endings.push_back({env_id, std::nullopt, {score, -score}});
        close(env_id);
      }
    }
  }

  void observe(std::span<const Turn> turns, Batch& batch) const override {
    for (const Turn& turn : turns) {
      std::vector<float> seen(matches_[turn.env_id].seen.begin(), matches_[turn.env_id].seen.end());
      Random random(seed(turn.env_id));
      while (std::ssize(seen) < spec().layout->agents()[turn.seat].observation.size)
        seen.push_back(random.chance(0.5) ? 0 : static_cast<float>(random.below(full_scale)));
      const std::array<std::uint8_t, 5> mask = {1, static_cast<std::uint8_t>(seen[2]), 1, 1, 1};
      spec().layout->add_observation(turn.seat, seen, mask, batch);
    }
  }

  void play_rows(std::span<const Turn> turns, const BatchView& rows) override {
    for (std::size_t row = 0; const Turn& turn : turns) {
      Match& match = matches_[turn.env_id];
      std::array<float, 2> action{};
      spec().layout->write_action(turn.seat, rows, row++, action);
      match.score += (match.due++ == 0 ? -10.0 : 10.0) * std::abs(action[0] + action[1] - match.seen[3]);
    }
  }

  void mask_targets(std::span<const Turn> turns, Batch& batch) const override {
    for (std::size_t row = 0; row < turns.size(); ++row) batch.target_masks.end_row();
  }
  void guard_choices(std::span<const Turn> /*turns*/, Batch& /*batch*/) const override {}
  void guard_targets(std::span<const Turn> /*turns*/, Batch& /*batch*/) const override {}
  void play(std::span<const Turn> turns, std::span<const Action> actions) override {
    play_rows(turns, {.actions = actions});
  }
  std::string spell(const Turn& /*turn*/, Action action) const override { return std::to_string(action.choice); }
  void add_stats(int /*env_id*/, Seat /*seat*/, std::span<double> /*totals*/) const override {}

 protected:
  void start(int env_id, std::uint64_t seed) override {
    Random random(seed);
    const auto any = [&](int count) { return static_cast<float>(random.below(count)); };
    matches_[env_id] = {{1000 + any(100), any(100) / 1000, any(2), any(3)}};
  }

 private:
  struct Match {
    std::array<float, 4> seen{};
    Seat due = 0;
    double score = 0;
  };

  std::vector<Match> matches_;
};

class Steering final : public OutsideRuleset {
 public:
  Steering(std::shared_ptr<const Layout> its_layout, const config::Settings& options)
      : OutsideRuleset(std::move(its_layout), options) {
    traits.zero_sum = true;
  }

  std::unique_ptr<VectorEnv> make_env(int count) const override { return std::make_unique<SteeringEnv>(*this, count); }
};

std::shared_ptr<const Ruleset> read_steering(config::Reader reader) {
  bool vectors = false;
  reader.read("vectors", vectors);
  Json description = parse_json(R"({"agents": [
    {"name": "first", "action": {"type": "box", "shape": [2], "low": [0, null], "high": [2, null]},
     "observation": {"type": "tuple", "items": [{"type": "box", "shape": [3]},
                                                {"type": "discrete", "shape": [], "sizes": [3], "starts": [0]}]}},
    {"name": "second", "action": {"type": "discrete", "shape": [2], "sizes": [3, 2], "starts": [0, 0]},
     "observation": {"type": "box", "shape": [4]}}]})");
  bool fields = false;
  reader.read("fields", fields);
  for (const Json& item : parse_json(R"([{"type": "box", "shape": [2, 4, 4]}, {"type": "box", "shape": [5, 2]},
                                         {"type": "pixels", "shape": [2, 27, 25, 2]}])")) {
    if (fields) description["agents"][0]["observation"]["items"].push_back(item);
  }
  for (Json& agent : description["agents"]) {
    if (!vectors) agent["action"] = parse_json(R"({"type": "discrete", "shape": [], "sizes": [3], "starts": [0]})");
  }
  return std::make_shared<const Steering>(std::make_shared<const Layout>("steering", description, false),
                                          reader.resolved());
}

}  // namespace

GameEntry steering_entry() {
  GameEntry entry{"steering", read_steering};
  entry.bots["random"] = [](config::Reader& /*reader*/) { return nullptr; };  // only named, as the league's anchor
  return entry;
}

}  // namespace palestra::test
