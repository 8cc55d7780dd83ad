set(modules "")
foreach(module __init__ environments errors farama function_player game_tree loading main memory openspiel spaces)
  set(file ${CMAKE_CURRENT_SOURCE_DIR}/python/palestra_host/${module}.py)
  file(READ ${file} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  string(REPLACE ".__init__" "" name palestra_host.${module})
  string(APPEND modules "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(CONFIGURE OUTPUT python_modules.cpp @ONLY CONTENT [[
#include "engine/host/python_modules.hpp"
std::map<std::string, std::string_view> palestra::host::python_modules() { return {@modules@}; }
]])

palestra_library(host host.cpp host_env.cpp host_pool.cpp host_ruleset.cpp options.cpp process.cpp shared_arrays.cpp
  survey.cpp ${CMAKE_CURRENT_BINARY_DIR}/python_modules.cpp)
palestra_embed(palestra_host host_bootstrap python/bootstrap.py)
target_link_libraries(palestra_host PUBLIC palestra_engine palestra_process)
