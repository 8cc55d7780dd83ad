// Every error here is a `UsageError` that names the file, line and key.
#pragma once

#include <filesystem>
#include <span>

#include "config/reader.hpp"
#include "engine/clash/ladder/rules.hpp"

namespace palestra::clash::ladder {

/// What the keys of the card set start with.
inline constexpr std::array card_sections{"towers.", "units.", "cards.", "missing."};

/// The reader's options, over the built-in ones of config/clash/ladder/. The caller calls `finish`.
Rules read_rules(config::Reader& reader);

/// The built-in rules, changed by each of the files in turn.
Rules load_rules(std::span<const std::filesystem::path> files = {});

/// The part of `read_rules` that reads `towers`, `units`, `cards` and `missing`.
std::shared_ptr<const CardSet> read_card_set(const config::Reader& reader);

}  // namespace palestra::clash::ladder
