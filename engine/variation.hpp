// The rule `vary`, which lists the options that are drawn afresh for each match, so that one policy learns them all.
#pragma once

#include <algorithm>
#include <array>

#include "config/reader.hpp"
#include "core/text.hpp"
#include "engine/random.hpp"

namespace palestra {

template <class Rules>
struct Variable {
  std::string_view name;
  void (*draw)(Rules&, Random&);
};

/// Draws one of a rule's two values.
template <auto rule, class Rules>
void toss(Rules& rules, Random& random) {
  rules.*rule = static_cast<std::remove_reference_t<decltype(rules.*rule)>>(random.below(2));
}

/// The options of a game that may vary. A choice among them is a bit for each, in this order.
template <class Rules, std::size_t count>
struct Variation {
  std::array<Variable<Rules>, count> variables;

  /// 0 if no option has the name.
  unsigned bit_of(std::string_view name) const {
    const auto found = std::ranges::find(variables, name, &Variable<Rules>::name);
    return found == variables.end() ? 0 : 1U << (found - variables.begin());
  }

  unsigned read(config::Reader& reader) const {
    std::vector<std::string> known(count);
    std::ranges::transform(variables, known.begin(), &Variable<Rules>::name);
    std::vector<std::string> names;
    reader.read("vary", names, {0, count});
    unsigned varied = 0;
    for (const std::string& name : names) {
      const unsigned bit = bit_of(lower_case(trim(name)));
      if (bit == 0) reader.fail("vary", concat("must list some of ", join(known), ", not ", quote(name)));
      varied |= bit;
    }
    return varied;
  }

  Rules draw(Rules rules, unsigned varied, std::uint64_t seed) const {
    for (unsigned i = 0; varied >> i != 0; ++i) {
      Random random(derive_seed(seed, i));
      if ((varied >> i & 1U) != 0) variables[i].draw(rules, random);
    }
    return rules;
  }
};

}  // namespace palestra
