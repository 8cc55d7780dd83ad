#pragma once

#include <map>
#include <string_view>

namespace palestra::native {

/// By number format, the operations a CPU second that one thread reaches in a loop of nothing but multiply-adds, in the
/// processor's widest vectors. No product can pass it. A format that has no such instruction is left out.
std::map<std::string_view, double> peak_rates();

}  // namespace palestra::native
