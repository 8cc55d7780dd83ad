#include "policies/contestant.hpp"

#include "config/error.hpp"
#include "config/text.hpp"
#include "config/toml.hpp"

namespace palestra {
namespace {

Contestant tuned_bot(const std::string& name, const std::filesystem::path& file, const GameEntry& game) {
  Contestant contestant{.name = name, .bot_options = config::load_toml(file)};
  config::Reader reader(contestant.bot_options);
  if (!reader.has("bot"))
    throw UsageError(concat(file.string(), ": 'bot' is missing; it names the bot that the file tunes"));
  reader.read("bot", contestant.bot);
  contestant.bot = lower_case(trim(contestant.bot));
  if (!game.bots.contains(contestant.bot)) reader.fail("bot", "must be one of " + join(game.bot_names()));
  contestant.bot_options.erase("bot");
  contestant.make_bot(game);  // checks the options
  return contestant;
}

}  // namespace

Contestant Contestant::find(const std::string& name, const GameEntry& game, const Ruleset& ruleset,
                            const std::filesystem::path& folder) {
  if (const std::string bot = lower_case(name); game.bots.contains(bot)) return {.name = bot, .bot = bot};
  const std::filesystem::path path = folder / name;
  std::error_code unreadable;
  if (!exists(path, unreadable)) {
    throw UsageError(concat(quote(name), " is not a file, a run's folder, or a bot of ", game.name, " (",
                            join(game.bot_names()), ')'));
  }
  if (is_directory(path)) return of_policy(name, path / Policy::file_in_run, ruleset);
  if (lower_case(path.extension().string()) == ".toml") return tuned_bot(name, path, game);
  return of_policy(name, path, ruleset);
}

Contestant Contestant::of_policy(const std::string& name, const std::filesystem::path& file, const Ruleset& ruleset) {
  auto policy = std::make_shared<const Policy>(Policy::load(file));
  if (const auto misfit = policy->misfit(ruleset)) {
    throw UsageError(concat("cannot use the policy ", file.string(), ": ", *misfit));
  }
  return {.name = name, .policy = std::move(policy)};
}

std::unique_ptr<Player> Contestant::make_bot(const GameEntry& game) const {
  const auto maker = game.bots.find(bot);
  if (maker == game.bots.end()) throw UsageError(concat(game.name, " has no bot ", quote(bot)));
  config::Reader reader(bot_options);
  auto player = maker->second(reader);
  reader.finish();
  return player;
}

}  // namespace palestra
