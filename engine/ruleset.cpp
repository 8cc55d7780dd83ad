#include "engine/ruleset.hpp"

#include "core/text.hpp"

namespace palestra {

Record Ruleset::record(const VectorEnv& env, int env_id) const {
  return {.game = std::string(info.name), .rules = changed_rules, .seed = env.seed(env_id), .moves = env.moves(env_id)};
}

std::string Ruleset::fingerprint() const {
  return concat(info.name, " engine ", info.version, " encoder ", encoding.version, " inputs ", encoding.dense, '+',
                encoding.sparse, " critic ", encoding.hidden, '+', encoding.standing, " actions ", encoding.choices,
                'x', encoding.targets, layout ? " spaces " + encoding.vocabulary : "");
}

}  // namespace palestra
