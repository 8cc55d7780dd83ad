#pragma once

#include <filesystem>

#include "policies/catalogue.hpp"

namespace palestra {

/// Lets the catalogue run what the word names, if that is an outside environment or a Python function: a name with
/// `python:` may be either. Nothing is run until it is used. A relative path starts from `folder`.
///
/// This is the only way to either, so call it only with what the user has typed or written.
void allow_outside(Catalogue& catalogue, std::string_view word, const std::filesystem::path& folder = {});

}  // namespace palestra
