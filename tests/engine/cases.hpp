#pragma once

#include <fstream>

#include "engine/ruleset_of.hpp"
#include "tests/support/support.hpp"

namespace palestra::test {

/// Replays a file of records, comparing each key of each `expect`. Returns how many records there were.
template <Game G>
int check_cases(const std::filesystem::path& file) {
  std::ifstream lines(file);
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    const Json written = parse_json(line);
    SCOPED_TRACE(written.at("id").get<std::string>());
    const Record record = Record::parse(line);
    Json report = RulesetOf<G>::read(config::Reader(record.rules))->replay(record);
    Json expected = written.at("expect");
    for (Json* side : {&report, &expected}) {
      if (!side->contains("legal")) continue;
      for (Json& moves : side->at("legal")) std::ranges::sort(moves.get_ref<Json::array_t&>());
    }
    for (const auto& [key, value] : expected.items()) EXPECT_EQ(report[key], value) << key;
  }
  return count;
}

}  // namespace palestra::test
