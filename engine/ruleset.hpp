#pragma once

#include <functional>
#include <memory>
#include <stdexcept>

#include "engine/game.hpp"
#include "engine/hosted.hpp"
#include "engine/meanings.hpp"
#include "engine/record.hpp"
#include "engine/seat_view.hpp"
#include "engine/vector_env.hpp"

namespace palestra {

/// A game under fixed rules, for code that names no game. It never changes, so threads may share it.
class Ruleset : public EnvSpec {
 public:
  Ruleset(EnvSpec spec, config::Settings all, config::Settings changed)
      : EnvSpec(std::move(spec)), rules(std::move(all)), changed_rules(std::move(changed)) {}
  virtual ~Ruleset() = default;

  virtual std::unique_ptr<VectorEnv> make_env(int count) const = 0;
  /// For a caller that takes matches in any order: `advance` may leave out those that are still being stepped, on so
  /// many CPUs, and may then list nothing at all.
  virtual std::unique_ptr<VectorEnv> make_overlapping_env(int count, int /*cpus*/) const { return make_env(count); }
  /// A copy of one that `make_env` gave, whose matches go on alike. A game in another process has none.
  virtual std::unique_ptr<VectorEnv> copy_env(const VectorEnv& /*env*/) const {
    throw std::logic_error("this game's matches cannot be copied");
  }

  /// A match for people to sit at. It must not outlive this.
  virtual std::unique_ptr<HostedMatch> host(std::uint64_t seed) const = 0;
  /// Takes the view of a seat that is due to move, and throws, naming the cause, on one that is impossible.
  virtual std::unique_ptr<SeatView> read_view(const Json& view) const = 0;
  /// A record, step by step, as a seat lived it. engine/hosted_of.hpp gives the form.
  virtual Json story(const Record& record, const Telling& telling) const = 0;

  /// Plays a record, which must have these rules, and reports the position that it reaches.
  virtual Json replay(const Record& record) const = 0;

  /// One self-contained HTML page that plays a record back, or nothing if the game has no such page.
  virtual std::optional<std::string> replay_page(const Record& record) const = 0;

  /// Plays a record, as match 0, and adds its unforced moves to the transcript.
  virtual Ending transcribe(const Record& record, Transcript& transcript) const = 0;

  /// Plays a record, and before each unforced move shows the position as match 0 and names the move. A move that
  /// records leave out has no name.
  using TurnVisitor = std::function<void(VectorEnv&, const Turn&, const std::string& move)>;
  virtual void visit_turns(const Record& record, const TurnVisitor& visit) const = 0;

  /// Plays whole matches at random. Returns the moves made or, in a real-time game, the frames simulated.
  virtual std::int64_t play_at_random(int matches, Random& random) const = 0;

  /// Those of the game when it had that vocabulary.
  virtual Meanings meanings(std::string_view /*vocabulary*/) const { return {}; }

  /// The match last started in an environment that keeps its moves.
  Record record(const VectorEnv& env, int env_id) const;

  /// Differs between two builds whose experience of this game could not be trained on together.
  std::string fingerprint() const;

  config::Settings rules;          ///< Every option, defaults included.
  config::Settings changed_rules;  ///< Those that differ from the defaults.
};

}  // namespace palestra
