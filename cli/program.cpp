#include "cli/program.hpp"

#include <fstream>

namespace palestra::cli {

// cmake/WriteCommit.cmake defines these, in a file that is quick to compile.
extern const char* const source_commit;
extern const bool sources_modified;

Program own_program() {
  Program program{source_commit, sources_modified, {}};
  std::ifstream words("/proc/self/cmdline");
  for (std::string word; std::getline(words, word, '\0');) program.command.push_back(word);
  return program;
}

}  // namespace palestra::cli
