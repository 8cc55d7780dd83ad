#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "core/error.hpp"
#include "policies/memory_file.hpp"
#include "server/names.hpp"

namespace palestra::cli {
namespace {

/// Objects of objects as an indented outline, and anything else on its key's line.
void print_outline(const Json& object, int indent) {
  constexpr int value_column = 26;
  for (const auto& [key, value] : object.items()) {
    const std::string escaped = to_line(key);  // a name may hold control characters
    const std::string label = std::string(indent, ' ') + escaped.substr(1, escaped.size() - 2);
    if (value.is_object() && std::ranges::any_of(value, &Json::is_structured)) {
      std::cout << label << '\n';
      print_outline(value, indent + 2);
    } else {
      std::cout << fmt::format("{:<{}} {}\n", label, value_column, to_line(value));
    }
  }
}

}  // namespace

int profile_command(const ProfileArguments& arguments, const Context& context) {
  const auto memory = read_memory(arguments.file, context.catalogue);
  const auto stored = [&](const std::string& name) { return server::NameIndex(*memory).find(name).value_or(name); };
  const Json known = arguments.name ? memory->profile(stored(*arguments.name)) : memory->summary();
  if (known.is_null()) {
    throw UsageError(concat(arguments.file, " knows nothing of ", quote(*arguments.name),
                            "; leave the name out to see whom it knows"));
  }
  if (context.json) {
    std::cout << to_line(known) << '\n';
  } else {
    print_outline(known, 0);
  }
  return 0;
}

}  // namespace palestra::cli
