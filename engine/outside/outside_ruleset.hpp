#pragma once

#include <nlohmann/json.hpp>

#include "engine/outside/layout.hpp"
#include "engine/ruleset.hpp"

namespace palestra {

/// An environment that is known only by its spaces. That is enough to answer a view, which is an object with an
/// `observation`, and a `mask` and an `agent` where they are needed. A move is the action, as JSON. Whatever needs a
/// match throws `UsageError`.
class OutsideRuleset : public Ruleset {
 public:
  /// Each agent is a team of its own, unless `seating` says otherwise.
  OutsideRuleset(std::shared_ptr<const Layout> its_layout, const config::Settings& options,
                 std::vector<Team> seating = {});

  std::unique_ptr<SeatView> read_view(const Json& view) const override;
  /// By its name or its number. Null will do if a network cannot tell the agents apart.
  Seat seat_of(const Json& agent) const;

  std::unique_ptr<VectorEnv> make_env(int /*count*/) const override { refuse("matches here"); }
  std::unique_ptr<HostedMatch> host(std::uint64_t /*seed*/) const override { refuse("table for people"); }
  Json story(const Record& /*record*/, const Telling& /*telling*/) const override { refuse("records"); }
  Json replay(const Record& /*record*/) const override { refuse("records"); }
  std::optional<std::string> replay_page(const Record& /*record*/) const override { refuse("records"); }
  Ending transcribe(const Record& /*record*/, Transcript& /*transcript*/) const override { refuse("records"); }
  void visit_turns(const Record& /*record*/, const TurnVisitor& /*visit*/) const override { refuse("records"); }
  std::int64_t play_at_random(int /*matches*/, Random& /*random*/) const override { refuse("matches here"); }

 private:
  [[noreturn]] void refuse(std::string_view lacking) const;
};

}  // namespace palestra
