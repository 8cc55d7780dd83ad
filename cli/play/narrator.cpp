#include "cli/play/narrator.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace palestra::cli {

void Narrator::catch_up(const Record& record) {
  for (bool more = true; more;) {
    const Json story = ruleset_.story(record, {.viewer = viewer_, .since = steps_told_});
    for (const Json& step : story["steps"]) {
      if (step.contains("move")) {
        out_ << "  " << names_[step["seat"].get<Seat>()] << ": " << step["move"].get<std::string>() << '\n';
      }
      if (step["scene"].contains("text")) tell_news(step["scene"]);
    }
    steps_told_ = story["next"];
    more = story["more"];
  }
}

void Narrator::tell_news(const Json& scene) {
  if (const int hand = scene["number"]; hand != hand_) {
    tell_untold(scene["text"]["last"]);
    out_ << "\n--- Hand " << hand << " ---\n";
    hand_ = hand;
    news_told_ = 0;
  }
  tell_untold(scene["text"]["news"]);
}

void Narrator::tell_untold(const Json& news) {
  for (; news_told_ < news.size(); ++news_told_)
    out_ << "* " << with_names(news[news_told_].get<std::string>()) << '\n';
}

void Narrator::show_position(const Json& scene) const {
  out_ << '\n';
  if (scene.contains("text")) {
    for (const Json& line : scene["text"]["position"]) out_ << "| " << with_names(line.get<std::string>()) << '\n';
    return;
  }
  for (const auto& [key, value] : scene.items()) {
    if (key == "seat" || key == "moves") continue;  // both have been told
    out_ << "| " << key << ": " << (value.is_string() ? value.get<std::string>() : to_line(value)) << '\n';
  }
}

void Narrator::show_result(const Record& record, std::optional<Team> winner) const {
  const Team own = ruleset_.seat_teams[viewer_];
  const char* const verdict = winner == own ? "You win" : "You lose";
  out_ << '\n' << (winner ? verdict : "A draw");
  if (const Json report = ruleset_.replay(record); report.contains("scores") && ruleset_.team_count() == teams) {
    out_ << ", " << report["scores"][own] << " to " << report["scores"][1 - own];
  }
  out_ << ".\n";
}

std::string Narrator::with_names(std::string_view line) const {
  std::string text;
  for (std::size_t open = line.find('{'); open != std::string_view::npos; open = line.find('{')) {
    text += concat(line.substr(0, open), names_.at(line.at(open + 1) - '0'));
    line.remove_prefix(open + 3);
  }
  return text.append(line);
}

}  // namespace palestra::cli
