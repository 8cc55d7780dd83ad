#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "engine/clash/ladder/names.hpp"
#include "engine/clash/ladder/scenes/scene.hpp"
#include "engine/json.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr double longest_scene = 3600;
constexpr std::size_t longest_list = 100'000;

/// Keys are taken in any letter case.
Json with_lower_case_keys(Json json) {
  if (!json.is_structured()) return json;
  for (Json& item : json) item = with_lower_case_keys(std::move(item));
  if (json.is_array()) return json;
  Json lowered = Json::object();
  for (const auto& [key, value] : json.items()) {
    expect(lowered.emplace(lower_case(key), std::move(value)).second, quote(key), " is given twice");
  }
  return lowered;
}

double number(const Json& object, std::string_view key, double least, double most) {
  const Json& value = member(object, key);
  expect(value.is_number() && value.get<double>() >= least && value.get<double>() <= most, quote(key),
         " must be a number from ", least, " to ", most, ", not ", quote(to_line(value)));
  return value.get<double>();
}

int scaled(double value, int scale) { return static_cast<int>(std::lround(value * scale)); }

int tick_of(const Json& object, double seconds) { return scaled(number(object, "at", 0, seconds), ticks_per_second); }

Seat seat_of(const Json& object) { return static_cast<Seat>(as_integer(member(object, "side"), "side", 0, 1)); }

Scene::Play read_play(const Rules& rules, const Json& play, double seconds) {
  check_keys(play, "a play", {"at", "side", "card", "x", "y"});
  return {tick_of(play, seconds),
          seat_of(play),
          &rules.card(find_card(*rules.set, as_text(member(play, "card"), "card"))),
          {scaled(number(play, "x", 0, columns), tile_size), scaled(number(play, "y", 0, rows), tile_size)}};
}

Check::Measure measure_named(const std::string& name) {
  const std::vector<std::string> names{"count",        "hp",    "shield",        "x",      "y",
                                       "tower_damage", "awake", "first_hurt_at", "gone_at"};
  const auto found = std::ranges::find(names, plain_name(name), plain_name);
  expect(found != names.end(), "'measure' must be one of ", join(names), ", not ", quote(name));
  return static_cast<Check::Measure>(found - names.begin());
}

/// A file names a tower by its x in the arena, whoever owns it.
std::optional<Tower> tower_named(const std::string& name, Seat owner) {
  if (name == "king") return Tower::king;
  if (name != "left" && name != "right") return std::nullopt;
  return (name == "left") == (owner == 0) ? Tower::left : Tower::right;
}

Check read_check(const Rules& rules, const Json& json, double seconds) {
  constexpr double largest = 1e9;
  check_keys(json, "a check", {"measure", "side", "of", "at", "value", "tolerance", "why"});
  const std::string& measure = as_text(member(json, "measure"), "measure");
  const std::string& subject = as_text(member(json, "of"), "of");
  Check check{measure_named(measure), seat_of(json)};
  if (const auto tower = tower_named(plain_name(subject), check.seat)) {
    check.tower = *tower;
  } else {
    expect(check.measure != Check::Measure::tower_damage, "'of' must be king, left or right, not ", quote(subject));
    check.unit = &find_unit(*rules.set, subject);
  }
  check.value = number(json, "value", -largest, largest);
  check.tolerance = json.contains("tolerance") ? number(json, "tolerance", 0, largest) : 0;
  check.label = concat(lower_case(measure), " of side ", check.seat, "'s ", lower_case(subject));
  if (!check.is_time()) {
    check.tick = tick_of(json, seconds);
    check.label += concat(" at ", check.tick / double{ticks_per_second}, " s");
  }
  return check;
}

Scene read_scene(const Rules& rules, const Json& json, std::size_t place) {
  Scene scene{concat("scene ", place)};
  try {
    expect(json.is_object(), "a scene must be an object");
    if (json.contains("id")) scene.id = as_text(member(json, "id"), "id");
    const double seconds = number(json, "seconds", 0, longest_scene);
    scene.ticks = scaled(seconds, ticks_per_second);
    for (const Json& play : as_list(member(json, "plays"), "plays", 0, longest_list)) {
      scene.plays.push_back(read_play(rules, play, seconds));
    }
    for (const Json& check : as_list(member(json, "expect"), "expect", 1, longest_list)) {
      scene.checks.push_back(read_check(rules, check, seconds));
    }
  } catch (const std::runtime_error& error) {
    scene.error = error.what();
  }
  return scene;
}

}  // namespace

std::vector<Scene> read_scenes(const Rules& rules, std::string_view json) {
  const Json file = with_lower_case_keys(parse_json(json));
  expect(file.is_object(), "it must be an object with the key 'scenes'");
  std::vector<Scene> scenes;
  for (const Json& scene : as_list(member(file, "scenes"), "scenes", 1, longest_list)) {
    scenes.push_back(read_scene(rules, scene, scenes.size() + 1));
  }
  return scenes;
}

}  // namespace palestra::clash::ladder
