#include "cli/completion/completion.hpp"

#include <iostream>
#include <ranges>
#include <set>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "embedded/bash_completion.hpp"
#include "embedded/fish_completion.hpp"
#include "embedded/zsh_completion.hpp"
#include "learner/options.hpp"

namespace palestra::cli {
namespace {

using Words = std::vector<std::string>;

const std::map<std::string, std::string_view>& scripts() {
  static const std::map<std::string, std::string_view> by_shell = {
      {"bash", embedded::bash_completion}, {"fish", embedded::fish_completion}, {"zsh", embedded::zsh_completion}};
  return by_shell;
}

Words keys_of(const auto& map, const std::string& suffix = "") {
  Words keys;
  for (const std::string& key : std::views::keys(map)) keys.push_back(key + suffix);
  return keys;
}

/// Where some whole words leave the parser.
class Position {
 public:
  Position(const Grammar& grammar, std::span<const std::string> words) : command_(&grammar) {
    for (const std::string& word : words) take(word);
  }

  const Grammar& command() const { return *command_; }
  bool awaits_value() const { return !awaited_.empty(); }

  /// Of the next word, unless that is a flag.
  std::string kind() const {
    if (awaits_value()) return awaited_;
    if (count_ < command_->positionals.size()) return command_->positionals[count_];
    return command_->last_repeats ? command_->positionals.back() : "";
  }

  /// The positional argument of this kind, if it has been typed.
  std::optional<std::string> given(const std::string& kind) const {
    return given_.contains(kind) ? std::optional(given_.at(kind)) : std::nullopt;
  }

  void take(const std::string& word) {
    if (word.starts_with("--")) {
      awaited_ = command_->flags.contains(word) ? command_->flags.at(word) : "";
    } else if (awaits_value()) {
      awaited_.clear();
    } else if (command_->commands.contains(word)) {
      command_ = &command_->commands.at(word);
    } else {
      given_[kind()] = word;
      ++count_;
    }
  }

 private:
  const Grammar* command_;
  std::string awaited_;
  std::size_t count_ = 0;
  std::map<std::string, std::string> given_;
};

bool is_player(const std::string& kind) { return kind == "PLAYER" || kind == "A" || kind == "B"; }

bool may_be_a_file(const std::string& kind) { return names_a_path(kind) || is_player(kind) || kind == "PLAYERS"; }

Words players_of(const GameEntry& game) {
  Words players = game.bot_names();
  if (!game.champion.empty()) players.emplace_back("champion");
  for (const GameEntry& variant : game.variants) {
    for (const std::string& name : players_of(variant)) {
      if (std::ranges::count(players, name) == 0) players.push_back(name);
    }
  }
  return players;
}

Words values(const Position& position, const Context& context) try {
  const std::string kind = position.kind();
  const auto game = position.given("GAME");
  const auto config = position.given("CONFIG");
  if (kind == "GAME") return context.catalogue.names();
  if (kind == "CONFIG") return context.configurations.preset_names();
  if (kind == "SHELL") return shell_names();
  if (game && is_player(kind)) return players_of(context.catalogue.game(*game));
  if (game && kind == "KEY=VALUE") return keys_of(GameArguments{*game}.ruleset(context.catalogue)->rules, "=");
  if (config && kind == "KEY=VALUE") {
    return keys_of(TrainConfig::read(context.configurations.load(*config), context.catalogue).settings, "=");
  }
  return keys_of(position.command().commands);
} catch (const UsageError&) {
  return {};  // the command itself will say what is wrong
}

}  // namespace

bool names_a_path(const std::string& kind) {
  static const std::set<std::string> kinds = {"CONFIG", "DIR", "FILE", "FOLDER", "PAGE", "PATH", "RUN", "[PAGE]"};
  return kinds.contains(kind);
}

void print_completions(const Grammar& grammar, std::span<const std::string> words, const Context& context) {
  if (words.empty()) throw UsageError("there is no word to complete");
  Position position(grammar, words.first(words.size() - 1));
  const std::string& last = words.back();
  std::string flag;  // of --flag=value
  if (const auto equals = last.find('='); last.starts_with("--") && equals != std::string::npos) {
    position.take(last.substr(0, equals));
    flag = last.substr(0, equals + 1);
  }
  const bool nothing_else_fits = position.kind().empty() && position.command().commands.empty();
  const bool is_flag = flag.empty() && (last.starts_with('-') || nothing_else_fits);
  for (const std::string& word : is_flag ? keys_of(position.command().flags) : values(position, context)) {
    if ((flag + word).starts_with(last)) std::cout << flag << word << '\n';
  }
  if (!is_flag && may_be_a_file(position.kind())) std::cout << ":files\n";
}

std::vector<std::string> shell_names() { return keys_of(scripts()); }

int completion_command(const CompletionArguments& arguments, const Context& context) {
  // The scripts are written for `palestra`, and a program with a game of its own has another name.
  constexpr std::string_view usual = "palestra";
  const std::string name = std::filesystem::path(context.program).filename();
  std::string script(scripts().at(arguments.shell));
  for (auto at = script.find(usual); at != std::string::npos; at = script.find(usual, at + name.size())) {
    script.replace(at, usual.size(), name);
  }
  std::cout << (context.json ? to_line({{"script", script}}) + '\n' : script);
  return 0;
}

}  // namespace palestra::cli
