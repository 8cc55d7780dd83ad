// A bot's memory on the disk. docs/formats.md describes the file.
#pragma once

#include <filesystem>

#include "policies/catalogue.hpp"

namespace palestra {

/// Whose memory a file holds.
struct MemoryOwner {
  std::string game;
  std::string bot;
};

/// Throws, naming the file and the cause, if it is damaged, of a newer format, or another bot's.
void load_memory(const std::filesystem::path& file, const MemoryOwner& owner, Memory& memory);

/// Writes the file whole or not at all.
void save_memory(const std::filesystem::path& file, const MemoryOwner& owner, const Memory& memory);

/// The bot that the file belongs to, with the file loaded into its memory.
std::unique_ptr<Player> recall_bot(const std::filesystem::path& file, const Catalogue& catalogue);

}  // namespace palestra
