#include "policies/offered_player.hpp"

#include "engine/optional_members.hpp"
#include "policies/bad_input.hpp"
#include "policies/contestant_sampling.hpp"
#include "policies/ruleset_cache.hpp"
#include "policies/runtime/runtime_player.hpp"
#include "policies/suffixes.hpp"

namespace palestra {

PlayerChoice PlayerChoice::read(const Json& object) {
  const Json& level = optional_member(object, "level");
  return {optional_text(object, "player").value_or(PlayerChoice().name),
          level.is_number() ? level.dump() : optional_text(object, "level"), optional_text(object, "style"),
          optional_member(object, "adaptation")};
}

Json PlayerChoice::write() const {
  Json object = {{"player", name}};
  if (level) object["level"] = *level;
  if (style) object["style"] = *style;
  if (!adaptation.is_null()) object["adaptation"] = adaptation;
  return object;
}

Contestant OfferedPlayer::modified_by(const PlayerChoice& choice) const {
  std::optional<std::string> level = choice.level;
  std::optional<std::string> style = choice.style;
  const std::vector<std::string> parts = split_at_colons(choice.name);
  for (const std::string& suffix : std::span(parts).subspan(1)) {
    const bool is_style = style_named(suffix).has_value();
    std::optional<std::string>& given = is_style ? style : level;
    if (given) {
      const char* const key = is_style ? "style" : "level";
      const bool by_key = (is_style ? choice.style : choice.level).has_value();
      throw BadInput(is_style ? Input::style : Input::level,
                     concat("the ", key, " is given twice, in 'player'", by_key ? concat(" and in '", key, "'") : ""));
    }
    given = suffix;
  }
  Contestant wanted = contestant_;
  if (level) wanted = reading(Input::level, [&] { return wanted.at_level(*level); });
  if (style) wanted = reading(Input::style, [&] { return wanted.in_style(parse_style(*style)); });
  return wanted;
}

std::shared_ptr<Player> OfferedPlayer::at_full_strength(const std::shared_ptr<const Ruleset>& ruleset) const {
  std::unique_lock lock(mutex_);
  if (ruleset != familiar_) {
    lock.unlock();
    reading(Input::unfamiliar_rules, [&] { expect_familiar(contestant_, *ruleset); }, name());
    lock.lock();
    familiar_ = ruleset;
  }
  if (!player_) {
    const Contestant plain{contestant_.name, contestant_.policy, contestant_.bot, contestant_.bot_options};
    player_ = make_runtime_player(plain, game_, *ruleset);
  }
  return player_;
}

OfferedPlayer::Chosen OfferedPlayer::choose(const PlayerChoice& choice,
                                            const std::shared_ptr<const Ruleset>& ruleset) const {
  Chosen chosen{at_full_strength(ruleset)};
  const Contestant wanted = modified_by(choice);
  if (wanted.adaptive) {
    chosen.adaptation = reading(Input::adaptation, [&] { return Adaptation::read(choice.adaptation); });
  } else if (!choice.adaptation.is_null()) {
    throw BadInput(Input::adaptation, "'adaptation' goes only with the level 'adaptive'");
  }
  if (wanted.adaptive || wanted.level != expert_level || wanted.style != Style::none) {
    chosen.player = dynamic_cast<const PolicyPlayer&>(*chosen.player).with_sampling(reading(Input::style, [&] {
      return sampling_of(wanted, game_, *ruleset, chosen.adaptation);
    }));
  }
  return chosen;
}

}  // namespace palestra
