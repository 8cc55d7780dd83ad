set(PALESTRA_EMBEDDED_CHAMPIONS truco mus CACHE STRING "The games whose champions are built into the C library")
list(TRANSFORM PALESTRA_EMBEDDED_CHAMPIONS REPLACE "^.+$" "${PROJECT_SOURCE_DIR}/policies/trained/\\0.safetensors"
  OUTPUT_VARIABLE champions)
# The linker meets these first, and so has no cause to take the champions of palestra_trained.
palestra_champions(champions.cpp ${champions})

add_library(palestra_c_objects OBJECT no_replay_page.cpp opponent.cpp palestra.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/champions.cpp)
target_include_directories(palestra_c_objects PUBLIC ${PROJECT_BINARY_DIR}/include/clients)
target_link_libraries(palestra_c_objects PRIVATE palestra_bots palestra_runtime)
palestra_fit_for_sharing(palestra_c_objects)
# The list of exports decides what is seen.
set_target_properties(palestra_c_objects PROPERTIES CXX_VISIBILITY_PRESET default)

# Code that takes little of any move or training step is compiled small, to keep the library under 3 MB.
function(compile_small target)
  get_target_property(folder ${target} SOURCE_DIR)
  list(TRANSFORM ARGN REPLACE "^.+$" "${folder}/\\0.cpp" OUTPUT_VARIABLE files)
  set_property(SOURCE ${files} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
endfunction()
compile_small(palestra_core parse)
compile_small(palestra_config reader settings toml)
compile_small(palestra_engine limits record ruleset outside/layout outside/name outside/outside_ruleset outside/space)
compile_small(palestra_truco refusal rules scene)
compile_small(palestra_mus refusal scene)
compile_small(palestra_poker exact written)
compile_small(palestra_clash buildabot replay rule_set rules scene)
compile_small(palestra_policies catalogue contestant level network/graph player_names policy ruleset_cache tensor_file)
compile_small(palestra_runtime ../policy_reasons)
compile_small(palestra_bots builtin poker/entry truco/habits truco/muerte_style)
compile_small(palestra_mus_bots explanation habits profiles)
compile_small(palestra_clash_bots habits)
compile_small(palestra_c_objects no_replay_page opponent palestra)

palestra_shared_library(palestra_c EXPORTS palestra_abi_version palestra_open palestra_open_policy palestra_act
  palestra_explain palestra_close)
target_include_directories(palestra_c INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/embed>)
set_target_properties(palestra_c PROPERTIES OUTPUT_NAME palestra
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/embed
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/embed
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/embed)
configure_file(palestra.h ${PROJECT_BINARY_DIR}/embed/palestra.h COPYONLY)
