#include "engine/clash/replay_page.hpp"

#include "embedded/clash_replay_page.hpp"
#include "engine/clash/clash.hpp"

namespace palestra::clash {
namespace {

constexpr int scenes_a_second = 15;
constexpr std::string_view placeholder = "{{match}}";

/// Keeps the page small. `[after]` replaces a value, and an object holds the changes to its members or items.
Json changes(const Json& before, const Json& after) {
  if (!after.is_structured() || after.type() != before.type() || after.size() != before.size()) {
    return Json::array({after});
  }
  Json changed = Json::object();
  auto old = before.begin();
  for (const auto& [key, value] : after.items()) {
    if (after.is_object() && old.key() != key) return Json::array({after});
    if (*old != value) changed[key] = changes(*old, value);
    ++old;
  }
  return changed;
}

/// With no '<' left, nothing in a player's name can close the script element or open a comment in it.
std::string safe_in_a_script(std::string_view json) {
  std::string safe;
  for (const char letter : json) safe += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  return safe;
}

}  // namespace

ReplayPage::ReplayPage(const Record& record, int interval)
    : match_({{"players", record.players}, {"interval", interval}}) {}

void ReplayPage::add(Json first_seat, Json second_seat) {
  // The arena is drawn from seat 0's side.
  for (const char* key : {"bodies", "spells", "hazards", "plays"}) second_seat.erase(key);
  second_seat["arena"].erase("kinds");
  Json scenes = Json::array({std::move(first_seat), std::move(second_seat)});
  match_["changes"].push_back(changes(last_, scenes));
  last_ = std::move(scenes);
}

std::string ReplayPage::html() const {
  std::string page(embedded::clash_replay_page);
  return page.replace(page.find(placeholder), placeholder.size(), safe_in_a_script(to_line(match_)));
}

std::optional<std::string> Clash::replay_page(const Rules& rules, const Record& record) {
  replay(rules, record);         // refuses moves that do not start a step
  Rules frame_by_frame = rules;  // the length of a step changes no other rule
  frame_by_frame.frames_per_step = 1;
  for (Rules& variant : frame_by_frame.variants) variant.frames_per_step = 1;

  const int interval = std::max(1, rules.frame_rate / scenes_a_second);
  ReplayPage page(record, interval);
  const auto add_scenes = [&](const Clash& game) { page.add(game.scene(0), game.scene(1)); };
  add_scenes(replay(frame_by_frame, record, [&](const Clash& game, Seat seat, const Move& /*move*/) {
    const bool lists_a_play = !game.plays().empty() && (game.plays().end() - 1)->frame == game.frames() - 1;
    if (seat == 0 && (game.frames() % interval == 0 || lists_a_play)) add_scenes(game);
  }));
  return page.html();
}

}  // namespace palestra::clash
