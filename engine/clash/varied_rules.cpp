#include "engine/clash/varied_rules.hpp"

#include "core/text.hpp"

namespace palestra::clash {
namespace {

struct Variable {
  std::string name;
  std::vector<int> values;
  void (*set)(Rules&, int value);
};

std::vector<Variable> variables() {
  return {
      {"match_seconds",
       {60, 120, 180, 300},
       [](Rules& rules, int seconds) {
         rules.total_frames += seconds * rules.frame_rate - rules.regulation_frames;
         rules.regulation_frames = seconds * rules.frame_rate;
       }},
      {"overtime_seconds",
       {0, 60, 120},
       [](Rules& rules, int seconds) { rules.total_frames = rules.regulation_frames + seconds * rules.frame_rate; }},
      {"hide_enemy_elixir", {0, 1}, [](Rules& rules, int on) { rules.hide_enemy_elixir = on != 0; }},
      {"king_wakes_on_crossing", {0, 1}, [](Rules& rules, int on) { rules.king_wakes_on_crossing = on != 0; }}};
}

std::vector<Rules> crossed(const std::vector<Rules>& all, const Variable& variable) {
  std::vector<Rules> more;
  for (const Rules& rules : all) {
    for (const int value : variable.values) variable.set(more.emplace_back(rules), value);
  }
  return more;
}

}  // namespace

std::vector<Rules> read_variants(config::Reader& reader, const Rules& given) {
  const std::vector<Variable> known = variables();
  std::vector<std::string> names;
  reader.read("vary", names, {0, static_cast<double>(known.size())});
  for (std::string& name : names) {
    name = lower_case(trim(name));
    if (std::ranges::count(known, name, &Variable::name) > 0) continue;
    std::vector<std::string> allowed(known.size());
    std::ranges::transform(known, allowed.begin(), &Variable::name);
    reader.fail("vary", concat("must list some of ", join(allowed), ", not ", quote(name)));
  }
  if (names.empty()) return {};
  std::vector<Rules> all = {given};
  for (const Variable& variable : known) {
    if (std::ranges::count(names, variable.name) > 0) all = crossed(all, variable);
  }
  for (int index = 0; Rules& rules : all) rules.variant = index++;
  return all;
}

const Rules* draw_rules(const Rules* given, std::uint64_t seed) {
  const std::vector<Rules>& variants = given->variants;
  if (variants.empty()) return given;
  Random random(derive_seed(seed, 1));
  return random.chance(0.5) ? given : &variants[random.below(static_cast<int>(variants.size()))];
}

}  // namespace palestra::clash
