set(PALESTRA_EMBEDDED_CHAMPIONS truco mus CACHE STRING "The games whose champions are built into the C library")
list(TRANSFORM PALESTRA_EMBEDDED_CHAMPIONS REPLACE "^.+$" "${PROJECT_SOURCE_DIR}/policies/trained/\\0.safetensors"
  OUTPUT_VARIABLE champions)
# The linker meets these first, and so has no cause to take the champions of palestra_trained.
palestra_champions(champions.cpp ${champions})

# Likewise these copies of the games' entries. Training needs that code fast, and the library needs it small.
set(entries clash clash/ladder mus truco)
list(TRANSFORM entries REPLACE "^.+$" "${PROJECT_SOURCE_DIR}/policies/bots/\\0/entry.cpp")
set_property(SOURCE ${entries} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)

add_library(palestra_c_objects OBJECT no_demangler.cpp no_replay_page.cpp opponent.cpp palestra.cpp ${entries}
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
compile_small(palestra_mus refusal rules scene view_json written)
compile_small(palestra_poker exact written)
compile_small(palestra_clash buildabot buildabot_parts figures replay rule_set rules scene varied_rules view_json)
compile_small(palestra_ladder names read_cards read_rules section)
compile_small(palestra_ladder_game buildabot looks options replay roles scene view_json written_moves)
compile_small(palestra_policies catalogue contestant growth level network/graph network/graph_parameters player_names
  policy ruleset_cache state_format tensor_file)
compile_small(palestra_runtime ../policy_reasons ../policy_states)
compile_small(palestra_bots builtin poker/entry truco/habits truco/muerte_style)
compile_small(palestra_mus_bots explanation habits profesional profiles)
compile_small(palestra_clash_bots habits ladder/habits)
compile_small(palestra_c_objects no_replay_page opponent palestra)

palestra_shared_library(palestra_c EXPORTS palestra_abi_version palestra_open palestra_open_policy palestra_act
  palestra_explain palestra_act_with_state palestra_explain_with_state palestra_close)
target_include_directories(palestra_c INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/embed>)
set_target_properties(palestra_c PROPERTIES OUTPUT_NAME palestra
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/embed
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/embed
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/embed)
configure_file(palestra.h ${PROJECT_BINARY_DIR}/embed/palestra.h COPYONLY)
