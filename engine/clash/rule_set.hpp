#pragma once

#include "config/reader.hpp"

namespace palestra::clash {

/// Puts the rule set that the option `rule_set` names under the options given, and its base under that.
///
/// Every chain ends in `arena1`, and a layer can only add keys or change them. So the differences from `arena1`, which
/// are all that a record or a policy file keeps, always read back to the same rules.
void underlay_rule_set(config::Reader& reader);

/// Whether a value comes from one of the built-in rule sets, and not from the user.
bool is_built_in(const config::Setting& setting);

/// If `rule_set` is `ladder`, a file with that `base`, or a list of those and more files: the options that they set,
/// the later over the earlier. Those rules have an engine of their own, in ladder/.
std::optional<config::Settings> ladder_options(config::Reader& reader);

}  // namespace palestra::clash
