#include "policies/memory_file.hpp"

#include <nlohmann/json.hpp>

#include "config/expect.hpp"
#include "config/files.hpp"

namespace palestra {
namespace {

constexpr const char* format_name = "palestra-profiles";
constexpr int format_version = 1;
constexpr std::size_t most_bytes = std::size_t{256} << 20;

/// Loads the file into the memory that `memory_of(owner)` returns.
void load(const std::filesystem::path& file, const auto& memory_of) {
  const std::string text = read_file(file, most_bytes);
  try {
    const Json json = parse_json(text);
    expect(json.is_object() && json.value("format", Json()) == format_name, "it is not a file of profiles");
    const auto version = as_integer(member(json, "format_version"), "format_version", 1, INT32_MAX);
    expect(version <= format_version, "its format is version ", version, ", and this program reads up to ",
           format_version);
    check_keys(json, "the file", {"format", "format_version", "game", "bot", "memory"});
    const MemoryOwner owner{as_text(member(json, "game"), "game"), as_text(member(json, "bot"), "bot")};
    memory_of(owner).read(member(json, "memory"));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(concat("cannot use the profiles in ", file.string(), ": ", error.what()));
  }
}

}  // namespace

void load_memory(const std::filesystem::path& file, const MemoryOwner& owner, Memory& memory) {
  load(file, [&](const MemoryOwner& found) -> Memory& {
    expect(found.game == owner.game && found.bot == owner.bot, "they belong to ", quote(found.bot), " of ",
           quote(found.game), ", not to ", quote(owner.bot), " of ", quote(owner.game));
    return memory;
  });
}

void save_memory(const std::filesystem::path& file, const MemoryOwner& owner, const Memory& memory) {
  const std::string text = to_line({{"format", format_name},
                                    {"format_version", format_version},
                                    {"game", owner.game},
                                    {"bot", owner.bot},
                                    {"memory", memory.write()}}) +
                           '\n';
  expect(text.size() <= most_bytes, "cannot write ", file.string(), ": the profiles exceed ", most_bytes, " bytes");
  write_file(file, text);
}

std::unique_ptr<Player> recall_bot(const std::filesystem::path& file, const Catalogue& catalogue) {
  std::unique_ptr<Player> bot;
  load(file, [&](const MemoryOwner& owner) -> Memory& {
    const GameEntry& game = catalogue.game(owner.game);
    expect(game.bots.contains(owner.bot), game.name, " has no bot ", quote(owner.bot));
    config::Reader no_options;
    bot = game.bots.at(owner.bot)(no_options);
    expect(bot->memory() != nullptr, owner.bot, " keeps no memory");
    return *bot->memory();
  });
  return bot;
}

}  // namespace palestra
