#include "engine/truco/rules.hpp"

#include "config/text.hpp"

namespace palestra::truco {

Rules Rules::read(config::Reader& reader) {
  Rules rules;
  reader.read("target", rules.target, {short_match, long_match});
  if (rules.target != short_match && rules.target != long_match) {
    reader.fail("target", concat("must be ", short_match, " or ", long_match, ", not ", rules.target));
  }
  reader.read("flor", rules.flor);
  reader.read("falta", rules.falta,
              {{"leader", Falta::leader},
               {"malas_match", Falta::malas_match},
               {"malas_15", Falta::malas_15},
               {"match", Falta::match}});
  reader.read("fold_bonus", rules.fold_bonus);
  reader.read("envido_first", rules.envido_first, {{"any", EnvidoFirst::any}, {"unplayed", EnvidoFirst::unplayed}});
  return rules;
}

int Rules::falta_value(const Scores& scores, Seat winner) const {
  const int leading = std::max(scores[0], scores[1]);
  const bool in_malas = target == long_match && leading < short_match;
  if (falta == Falta::match || (falta == Falta::malas_match && in_malas)) return target - scores[winner];
  if (falta == Falta::malas_15 && in_malas) return short_match - scores[winner];
  return target - leading;
}

}  // namespace palestra::truco
