#include "engine/truco/pairs/rules.hpp"

#include "core/error.hpp"
#include "engine/variation.hpp"

namespace palestra::truco::pairs {
namespace {

/// Mostly the two usual targets, and now and then any other.
int draw_target(Random& random) {
  if (random.chance(0.5)) return short_match;
  return random.chance(0.5) ? long_match : least_target + random.below(most_target - least_target + 1);
}

/// The default in half the matches, and any of the rule's values in the rest: seven options make too many sets of rules
/// for each to be learnt as well as the usual one.
template <auto rule, int values = 2>
void mostly_default(Rules& rules, Random& random) {
  using Value = std::remove_reference_t<decltype(rules.*rule)>;
  rules.*rule = random.chance(0.5) ? Rules().*rule : static_cast<Value>(random.below(values));
}

constexpr Variation<Rules, 7> variation = {{{
    {"target", [](Rules& rules, Random& random) { rules.target = draw_target(random); }},
    {"flor", mostly_default<&Rules::flor>},
    {"falta", mostly_default<&Rules::falta, faltas>},
    {"fold_bonus", mostly_default<&Rules::fold_bonus>},
    {"envido_first", mostly_default<&Rules::envido_first>},
    {"envido_by", mostly_default<&Rules::envido_by>},
    {"senas", mostly_default<&Rules::senas>},
}}};

}  // namespace

void Rules::read_options(config::Reader& reader) {
  truco::Rules::read_options(reader);
  reader.read("envido_by", envido_by, {{"pies", EnvidoBy::pies}, {"any", EnvidoBy::any}});
  reader.read("senas", senas);
}

Rules Rules::read(config::Reader& reader) {
  // Only if it is given: it then differs from the defaults, and so records and policies keep it.
  if (reader.has("players")) {
    if (players_in(reader) != seats) reader.fail("players", "must be 4 for Truco in pairs");
    reader.resolve("players", std::int64_t{seats});
  }
  Rules rules;
  rules.read_options(reader);
  rules.varied = variation.read(reader);
  return rules;
}

Rules Rules::in_force(std::uint64_t seed) const { return variation.draw(*this, varied, ~seed); }

Rules Rules::in_force(const config::Settings& drawn) const {
  config::Reader reader(drawn);
  Rules rules = *this;
  rules.read_options(reader);
  reader.finish();
  for (const auto& [key, setting] : differences(rules.options(), options())) {
    expect((varied & variation.bit_of(key)) != 0, "'in_force' changes ", quote(key), ", which these rules do not vary");
  }
  return rules;
}

config::Settings Rules::options() const {
  config::Reader nothing_given;
  Rules(*this).read_options(nothing_given);
  return nothing_given.resolved();
}

}  // namespace palestra::truco::pairs
