#include "engine/ruleset.hpp"

#include "config/text.hpp"

namespace palestra {

Record Ruleset::record(const Tables& tables, int table) const {
  return {
      .game = std::string(info.name), .rules = changed_rules, .seed = tables.seed(table), .moves = tables.moves(table)};
}

std::string Ruleset::fingerprint() const {
  return concat(info.name, " engine ", info.version, " encoder ", encoding.version, " inputs ", encoding.dense, '+',
                encoding.sparse, " actions ", encoding.choices, 'x', encoding.targets);
}

}  // namespace palestra
