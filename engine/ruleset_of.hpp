#pragma once

#include <nlohmann/json.hpp>

#include "engine/hosted_of.hpp"
#include "engine/limits.hpp"
#include "engine/replay.hpp"
#include "engine/ruleset.hpp"
#include "engine/vector_env_of.hpp"

namespace palestra {

template <Game G>
class RulesetOf final : public Ruleset {
 public:
  using Rules = G::Rules;

  /// Reads the game's options, which are all that `reader`'s section may hold.
  static std::shared_ptr<const Ruleset> read(config::Reader reader) {
    auto rules = std::make_shared<const Rules>(G::read_rules(reader));
    reader.finish();
    check_limits<G>(*rules);
    static const config::Settings defaults = [] {
      config::Reader empty;
      G::read_rules(empty);
      return empty.resolved();
    }();
    const config::Settings resolved = reader.resolved();
    return std::make_shared<const RulesetOf>(rules, resolved, differences(resolved, defaults));
  }

  RulesetOf(const std::shared_ptr<const Rules>& typed, config::Settings all, config::Settings changed)
      : Ruleset(spec_of<G>(*typed), std::move(all), std::move(changed)), rules_(typed) {}

  const Rules& typed_rules() const { return *rules_; }

  std::unique_ptr<VectorEnv> make_env(int count) const override {
    return std::make_unique<VectorEnvOf<G>>(rules_, count);
  }

  std::unique_ptr<VectorEnv> copy_env(const VectorEnv& env) const override {
    return std::make_unique<VectorEnvOf<G>>(dynamic_cast<const VectorEnvOf<G>&>(env));
  }

  std::unique_ptr<HostedMatch> host(std::uint64_t seed) const override {
    return std::make_unique<HostedMatchOf<G>>(rules_, encoding, Record{std::string(info.name), changed_rules, seed});
  }

  std::unique_ptr<SeatView> read_view(const Json& view) const override {
    return std::make_unique<SeatViewOf<G>>(G::read_view(*rules_, view));
  }

  Json story(const Record& record, const Telling& telling) const override {
    return tell_story<G>(*rules_, record, telling);
  }

  Json replay(const Record& record) const override {
    const G game = palestra::replay<G>(*rules_, record);
    Json report = game.report();
    report["over"] = game.due().empty();
    report["winner"] = game.winner() ? Json(*game.winner()) : Json();
    return report;
  }

  std::optional<std::string> replay_page(const Record& record) const override {
    return G::replay_page(*rules_, record);
  }

  Ending transcribe(const Record& record, Transcript& transcript) const override {
    const auto take_down = [&](const G& game, Seat seat, const G::Move& move) {
      if (std::optional<typename G::Move>(game.forced_move(seat))) return;
      add_move(game, turn_of(game, 0, seat), move, encoding, transcript);
    };
    return ending_of(palestra::replay<G>(*rules_, record, take_down), 0);
  }

  void visit_turns(const Record& record, const TurnVisitor& visit) const override {
    VectorEnvOf<G> shown(rules_, 1);
    shown.reset(0, record.seed, 0);
    std::uint64_t turns = 0;
    palestra::replay<G>(*rules_, record, [&](const G& game, Seat seat, const G::Move& move) {
      const std::string text = game.spell(seat, move);
      if (std::optional<typename G::Move>(game.forced_move(seat))) return;
      if (!text.empty()) shown.seed_players(0, derive_seed(record.seed, turns++));  // each turn has draws of its own
      shown.set_game(0, game);
      visit(shown, turn_of(game, 0, seat), text);
    });
  }

  Meanings meanings(std::string_view vocabulary) const override {
    if constexpr (NamesItsInputs<G>) return G::meanings(vocabulary);
    return {};
  }

  std::int64_t play_at_random(int matches, Random& random) const override {
    std::int64_t steps = 0;
    for (int match = 0; match < matches; ++match) {
      G game(*rules_, random.next());
      std::int64_t moves = 0;
      for (; !game.due().empty(); ++moves) {
        const Seat seat = game.due().first();
        game.play(seat, G::random_move(game.view(seat), random));
      }
      steps += game.frames() > 0 ? game.frames() : moves;
    }
    return steps;
  }

 private:
  std::shared_ptr<const Rules> rules_;
};

}  // namespace palestra
