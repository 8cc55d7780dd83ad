// What the routes take from other libraries. The static site runs the routes in a browser, and has its own of each.
#pragma once

#include <cstdint>
#include <string>

namespace palestra::server {

std::string percent_decoded(std::string text);
/// The same for all spellings of a person's name.
std::string name_key(const std::string& name);
std::uint64_t unpredictable_number();

}  // namespace palestra::server
