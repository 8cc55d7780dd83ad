// The rule `vary`: the options of a table that each match may draw afresh, so that one policy learns them all.
#pragma once

#include "engine/clash/rules.hpp"

namespace palestra::clash {

/// The rules under each set of values of the options that `vary` lists; none if it lists none.
std::vector<Rules> read_variants(config::Reader& reader, const Rules& given);

/// In half of the matches the rules as they were given, and otherwise any of their variants.
const Rules* draw_rules(const Rules* given, std::uint64_t seed);

}  // namespace palestra::clash
