// clash_scenes: plays a file of scenes from both seats. It exits 1 if a scene fails, and 2 on bad input.
#include <iostream>

#include "core/error.hpp"
#include "core/files.hpp"
#include "engine/clash/ladder/read_rules.hpp"
#include "engine/clash/ladder/scenes/scene.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr std::size_t largest_file = std::size_t{64} << 20;
constexpr std::string_view usage = R"(usage: clash_scenes FILE [--rules FILE.toml]... [--verbose]
Plays each scene of a JSON file from both seats, and prints the checks that fail.
  --rules FILE.toml   changes or adds cards
  --verbose           prints the checks that pass too)";

struct Arguments {
  std::filesystem::path scenes;
  std::vector<std::filesystem::path> rules;
  bool verbose = false;
};

Arguments parse_arguments(std::span<const std::string_view> words) {
  Arguments arguments;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--verbose") {
      arguments.verbose = true;
    } else if (*word == "--rules") {
      expect(++word != words.end(), "--rules needs a file\n", usage);
      arguments.rules.emplace_back(*word);
    } else {
      expect(!word->starts_with('-') && arguments.scenes.empty(), "unexpected ", quote(*word), '\n', usage);
      arguments.scenes = *word;
    }
  }
  expect(!arguments.scenes.empty(), "name a file of scenes\n", usage);
  return arguments;
}

bool passes(const Rules& rules, const Scene& scene, bool verbose) {
  if (!scene.error.empty()) {
    std::cout << "FAIL " << scene.id << ": " << scene.error << '\n';
    return false;
  }
  const auto results = play_scene(rules, scene, false);
  const auto turned = play_scene(rules, scene, true);
  const auto shown = [](std::optional<double> result) { return result ? concat(*result) : "undefined"; };
  bool all = true;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Check& check = scene.checks[i];
    const bool good = check.accepts(results[i]) && check.accepts(turned[i]);
    all = all && good;
    if (good && !verbose) continue;
    std::cout << (good ? "ok " : "FAIL ") << scene.id << ": " << check.label << " is " << shown(results[i]);
    if (turned[i] != results[i]) std::cout << " (" << shown(turned[i]) << " from the other seat)";
    std::cout << "; expected " << check.value << " within " << check.tolerance << '\n';
  }
  return all;
}

std::vector<Scene> load_scenes(const Rules& rules, const std::filesystem::path& file) {
  const std::string text = read_file(file, largest_file);
  try {
    return read_scenes(rules, text);
  } catch (const std::exception& error) {
    throw UsageError(concat(file.string(), ": ", error.what()));
  }
}

int run(std::span<const std::string_view> words) {
  if (std::ranges::count(words, "--help") + std::ranges::count(words, "-h") > 0) {
    std::cout << usage << '\n';
    return 0;
  }
  const Arguments arguments = parse_arguments(words);
  const Rules rules = load_rules(arguments.rules);
  const std::vector<Scene> scenes = load_scenes(rules, arguments.scenes);
  std::size_t passed = 0;
  for (const Scene& scene : scenes) passed += passes(rules, scene, arguments.verbose) ? 1 : 0;
  std::cout << passed << " passed, " << scenes.size() - passed << " failed\n";
  return passed == scenes.size() ? 0 : 1;
}

}  // namespace
}  // namespace palestra::clash::ladder

int main(int count, char** words) {
  try {
    return palestra::clash::ladder::run(std::vector<std::string_view>(words + 1, words + count));
  } catch (const std::exception& error) {
    std::cerr << "clash_scenes: " << error.what() << '\n';
    return 2;
  }
}
