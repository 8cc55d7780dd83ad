#include "policies/act.hpp"

#include "engine/optional_members.hpp"
#include "policies/bad_input.hpp"

namespace palestra {

ActRequest ActRequest::read(Json object) {
  member(object, "view");  // throws if it is missing
  ActRequest request{PlayerChoice::read(object), optional_count(object, "seed"),
                     optional_text(object, "game_id").value_or(""), nullptr, optional_text(object, "state")};
  request.view = std::move(object["view"]);
  return request;
}

const Json& ActRequest::rules() const {
  if (!view.is_object()) throw BadInput(Input::view, "'view' must be an object");
  return optional_member(view, "rules");
}

Json act(const OfferedPlayer& offered, const std::shared_ptr<const Ruleset>& ruleset, const ActRequest& request,
         std::uint64_t spare_seed, Json* reasons) {
  const OfferedPlayer::Chosen chosen = offered.choose(request.player, ruleset);
  const auto view = reading(Input::view, [&] { return ruleset->read_view(request.view); });
  Question question{view.get(), Random(request.seed ? static_cast<std::uint64_t>(*request.seed) : spare_seed), reasons};
  const StateFormat format = chosen.player->state_format();
  question.state = reading(Input::state, [&] { return format.read(request.state); });
  chosen.player->answer({&question, 1});

  Json answer = {{"move", question.move}, {"player", offered.name()}};
  if (request.state) answer["state"] = format.write(question.state);
  if (chosen.adaptation) answer["adaptation"] = chosen.adaptation->write();
  if (ruleset->layout) answer["action"] = parse_json(question.move);
  view->add_to_answer(question.move, answer);
  if (reasons != nullptr) (*reasons)["move"] = question.move;
  return answer;
}

}  // namespace palestra
