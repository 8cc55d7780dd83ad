#include "learner/run/history_scalars.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace palestra {
namespace {

std::string group_of(std::string_view key) {
  constexpr std::array of_the_system = {"decisions_per_second", "lag", "dropped", "host_restarts", "dropped_episodes"};
  constexpr std::array of_play = {"mean_return", "pool_size"};
  if (std::ranges::count(of_the_system, key) > 0) return "system/";
  return std::ranges::count(of_play, key) > 0 ? "play/" : "train/";
}

void add_update(const Json& line, const std::string& prefix, EventFile::Scalars& values) {
  constexpr std::array clocks = {"decisions", "exploiter_decisions", "seconds", "time"};
  for (const auto& [key, value] : line.items()) {
    if (value.is_number() && std::ranges::count(clocks, key) == 0)
      values.emplace_back(group_of(key).insert(0, prefix).append(key), value.get<double>());
    if (!value.is_object()) continue;
    for (const auto& [name, part] : value.items()) {
      if (part.is_number()) values.emplace_back((prefix + key).append(1, '/').append(name), part.get<double>());
    }
  }
}

}  // namespace

HistoryScalars HistoryScalars::of(const HistoryLine& line) {
  const auto step = [&](const char* key) {
    return static_cast<std::int64_t>(std::clamp(line.number(key).value_or(0), 0.0, 0x1p62));
  };
  HistoryScalars scalars{{}, line.decisions};
  if (!line.is_evaluation()) {
    // The policy's count stands still during an exploiter's turn.
    const bool is_exploiters = line.number("exploiter_decisions").has_value();
    if (is_exploiters) scalars.step = step("exploiter_decisions");
    add_update(*line.json, is_exploiters ? "exploiter/" : "", scalars.values);
    return scalars;
  }
  const Json opponent = line.json->value("opponent", Json());
  // A run's policy may be an earlier snapshot, whose figure must not pass for that of the weights at the run's end.
  const bool is_chosen = line.number("chosen_at").has_value();
  if (is_chosen) scalars.step = step("chosen_at");
  for (const char* key : {"win_rate", "mean_return"}) {
    const auto figure = line.number(key);
    if (!figure || !opponent.is_string()) continue;
    scalars.values.emplace_back(concat(is_chosen ? "chosen/" : "evaluation/", key, '/', opponent.get<std::string>()),
                                *figure);
  }
  return scalars;
}

}  // namespace palestra
