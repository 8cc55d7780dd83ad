#pragma once

#include <functional>
#include <string>

namespace palestra {

/// Takes a line for the user. Any thread may call it.
using Log = std::function<void(const std::string&)>;

}  // namespace palestra
