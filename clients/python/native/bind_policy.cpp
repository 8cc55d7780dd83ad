#include <nlohmann/json.hpp>

#include "binding.hpp"
#include "engine/outside/outside_ruleset.hpp"
#include "game_rules.hpp"
#include "policies/act.hpp"
#include "policies/runtime/runtime_player.hpp"

namespace palestra::python {
namespace {

/// The entry of an outside environment.
const GameEntry& no_game() {
  static const GameEntry none;
  return none;
}

/// A policy that answers bare observations. Threads may ask it at once.
class ObservationPlayer {
 public:
  explicit ObservationPlayer(const Contestant& contestant) {
    if (!contestant.policy) throw std::invalid_argument(quote(contestant.name) + " is a bot, and not a policy");
    const Policy& policy = *contestant.policy;
    ruleset_ = policy.outside_ruleset();
    const GameEntry* game = &no_game();
    if (!ruleset_) {
      const auto [entry, trained_for] = GameRules::of_stored(policy.game, settings_to_json(policy.rules));
      game = &entry->under(*trained_for);
      if (const auto misfit = policy.misfit(*trained_for)) throw std::runtime_error(*misfit);
      ruleset_ = std::make_shared<const OutsideRuleset>(
          std::make_shared<const Layout>(Layout::of_encoding(policy.game, trained_for->encoding)), policy.rules);
    }
    player_ = make_runtime_player(contestant, *game, *ruleset_);
  }

  const std::string& spaces() const { return ruleset_->encoding.vocabulary; }

  /// The move, and the next state.
  std::pair<std::string, std::string> answer(std::string_view view, std::uint64_t seed,
                                             const std::optional<std::string>& state) const {
    const auto seen = ruleset_->read_view(parse_json(view));
    Question question{seen.get(), Random(seed)};
    question.state = player_->state_format().read(state);
    player_->answer({&question, 1});
    return {std::move(question.move), player_->state_format().write(question.state)};
  }

 private:
  std::shared_ptr<const Ruleset> ruleset_;
  std::unique_ptr<Player> player_;
};

/// A bot or a policy that answers as the server's /v1/act does. Threads may ask it at once.
class ViewPlayer {
 public:
  /// The rules say which variant of its game it plays. An outside environment has none.
  ViewPlayer(const Contestant& contestant, const std::optional<GameRules>& rules)
      : offered_(rules ? rules->entry->under(*rules->ruleset) : no_game(), contestant) {}

  std::string ask(std::string_view request, const std::optional<GameRules>& rules, std::uint64_t spare_seed) const {
    const auto ruleset = rules ? rules->ruleset : offered_.outside_ruleset();
    if (!ruleset || (rules && &rules->entry->under(*ruleset) != &offered_.game()))
      throw std::invalid_argument("the rules are not those of the player's game");
    return to_line(act(offered_, ruleset, ActRequest::read(parse_json(request)), spare_seed));
  }

 private:
  OfferedPlayer offered_;
};

}  // namespace

void bind_policy(nb::module_& module) {
  nb::class_<ViewPlayer>(module, "ViewPlayer")
      .def(nb::init<const Contestant&, const std::optional<GameRules>&>(), nb::arg("contestant"),
           nb::arg("rules").none())
      .def("ask", &ViewPlayer::ask, nb::arg("request"), nb::arg("rules").none(), nb::arg("spare_seed"),
           nb::call_guard<nb::gil_scoped_release>());
  nb::class_<ObservationPlayer>(module, "ObservationPlayer")
      .def(nb::init<const Contestant&>())
      .def_prop_ro("spaces", &ObservationPlayer::spaces)
      .def("answer", &ObservationPlayer::answer, nb::arg("view"), nb::arg("seed"), nb::arg("state").none(),
           nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace palestra::python
