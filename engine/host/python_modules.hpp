#pragma once

#include <map>
#include <string>
#include <string_view>

namespace palestra::host {

/// The sources in python/palestra_host/, by the name of the module.
std::map<std::string, std::string_view> python_modules();

}  // namespace palestra::host
