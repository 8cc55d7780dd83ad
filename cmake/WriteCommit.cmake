# Run as a script, with SOURCE and OUTPUT. It writes the checkout's commit as C++, and a depfile of all that would change it.
set(commit "")
set(modified false)
set(inputs ${CMAKE_CURRENT_LIST_FILE})
set(sources -- . ":!docs" ":!tests" ":!*.md")

macro(git result)
  execute_process(COMMAND git --no-optional-locks -c core.quotePath=false ${ARGN} WORKING_DIRECTORY ${SOURCE}
    OUTPUT_VARIABLE ${result} OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endmacro()

if(EXISTS ${SOURCE}/.git)
  git(commit rev-parse --verify --quiet HEAD)
  git(changes status --porcelain --untracked-files=no ${sources})
  if(changes)
    set(modified true)
  endif()
  git(files ls-files ${sources})
  git(heads rev-parse --git-path HEAD --git-path logs/HEAD)
  string(REPLACE "\n" ";" files "${files}\n${heads}")
  foreach(file IN LISTS files)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${SOURCE})
    if(EXISTS ${file} AND NOT IS_DIRECTORY ${file})
      list(APPEND inputs ${file})
    endif()
  endforeach()
endif()

# This leaves the file alone if it would be the same, and then nothing is linked again.
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
namespace palestra::cli {
extern const char* const source_commit = "@commit@";
extern const bool sources_modified = @modified@;
}
]])
list(TRANSFORM inputs REPLACE " " "\\\\ ")
list(JOIN inputs " " inputs)
string(REPLACE " " "\\ " target ${OUTPUT})
file(WRITE ${OUTPUT}.d "${target}: ${inputs}\n")
