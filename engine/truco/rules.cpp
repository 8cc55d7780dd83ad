#include "engine/truco/rules.hpp"

#include "config/toml.hpp"
#include "core/error.hpp"
#include "engine/variation.hpp"

namespace palestra::truco {
namespace {

constexpr Variation<Rules, 5> variation = {{{
    {"target", [](Rules& rules, Random& random) { rules.target = random.chance(0.5) ? short_match : long_match; }},
    {"flor", toss<&Rules::flor>},
    {"falta", [](Rules& rules, Random& random) { rules.falta = static_cast<Falta>(random.below(faltas)); }},
    {"fold_bonus", toss<&Rules::fold_bonus>},
    {"envido_first", toss<&Rules::envido_first>},
}}};

/// Matches and views point to their rules, so every set that can be drawn is kept for good, and marked as drawn.
const Rules& lasting(Rules drawn) {
  constexpr unsigned sets_a_target = 8 * faltas;
  static const auto every_set = [] {
    std::vector<Rules> sets;
    for (int target = least_target; target <= most_target; ++target) {
      for (unsigned i = 0; i < sets_a_target; ++i) {
        sets.push_back({target, (i & 1U) != 0, static_cast<Falta>(i / 8), (i & 2U) != 0,
                        static_cast<EnvidoFirst>(i / 4 % 2), ~0U});
      }
    }
    return sets;
  }();
  drawn.varied = ~0U;
  const auto first = static_cast<std::size_t>(drawn.target - least_target) * sets_a_target;
  return *std::ranges::find(std::span(every_set).subspan(first), drawn);
}

}  // namespace

int players_in(config::Reader& reader) {
  const auto given = reader.take("players");
  if (!given) return 2;
  const config::Value& value = given->value;
  for (const std::int64_t players : {2, 4}) {
    if (value == config::Value(players) || value == config::Value(static_cast<double>(players))) {
      return static_cast<int>(players);
    }
  }
  reader.fail("players", "must be 2 or 4, not " + config::to_toml(value).substr(0, 80));
}

void Rules::read_options(config::Reader& reader) {
  reader.read("target", target, {least_target, most_target});
  reader.read("flor", flor);
  reader.read("falta", falta,
              {{"leader", Falta::leader},
               {"malas_match", Falta::malas_match},
               {"malas_15", Falta::malas_15},
               {"match", Falta::match}});
  reader.read("fold_bonus", fold_bonus);
  reader.read("envido_first", envido_first, {{"any", EnvidoFirst::any}, {"unplayed", EnvidoFirst::unplayed}});
}

Rules Rules::read(config::Reader& reader) {
  if (players_in(reader) != 2) reader.fail("players", "must be 2 for the engine of two players");
  for (const std::string_view key : {"envido_by", "senas"}) {
    if (reader.has(key)) reader.fail(key, "is only for Truco in pairs: set players = 4");
  }
  Rules rules;
  rules.read_options(reader);
  rules.varied = variation.read(reader);
  return rules;
}

const Rules& Rules::in_force(std::uint64_t seed) const {
  return varied == 0 ? *this : lasting(variation.draw(*this, varied, ~seed));
}

const Rules& Rules::in_force(const config::Settings& drawn) const {
  config::Reader reader(drawn);
  Rules rules = *this;
  rules.read_options(reader);
  reader.finish();
  for (const auto& [key, setting] : differences(rules.options(), options())) {
    expect((varied & variation.bit_of(key)) != 0, "'in_force' changes ", quote(key), ", which these rules do not vary");
  }
  return varied == 0 ? *this : lasting(rules);
}

config::Settings Rules::options() const {
  config::Reader nothing_given;
  Rules(*this).read_options(nothing_given);
  return nothing_given.resolved();
}

int Rules::falta_value(const Scores& scores, Seat winner) const {
  const int leading = std::max(scores[0], scores[1]);
  const bool in_malas = leading < malas();
  if (falta == Falta::match || (falta == Falta::malas_match && in_malas)) return target - scores[winner];
  if (falta == Falta::malas_15 && in_malas) return malas() - scores[winner];
  return target - leading;
}

}  // namespace palestra::truco
