# What keeps a Release build of the shared libraries under 3 MB, without slowing training. A MinSizeRel build is smaller
# still, and needs none of this.
set(for_size $<$<CONFIG:Release>:-Os>)

# Code that takes little of any move or training step is compiled small, for the program too.
function(compile_small target)
  get_target_property(folder ${target} SOURCE_DIR)
  list(TRANSFORM ARGN REPLACE "^.+$" "${folder}/\\0.cpp" OUTPUT_VARIABLE files)
  set_property(SOURCE ${files} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS ${for_size})
endfunction()
compile_small(palestra_core parse reals)
compile_small(palestra_config reader settings toml)
compile_small(palestra_engine limits record ruleset outside/layout outside/name outside/outside_ruleset outside/space)
compile_small(palestra_truco json_parts refusal rules scene scene_parts pairs/moves pairs/rules pairs/scene
  pairs/written)
compile_small(palestra_mus refusal rules scene view_json written)
compile_small(palestra_poker exact written)
compile_small(palestra_clash buildabot buildabot_parts figures replay rule_set rules scene varied_rules view_json)
compile_small(palestra_ladder names read_cards read_rules section)
compile_small(palestra_ladder_game buildabot looks options replay roles scene view_json written_moves)
compile_small(palestra_policies adaptation catalogue contestant growth level network/graph network/graph_parameters
  player_names policy ruleset_cache state_format style style_bias tensor_file)
compile_small(palestra_runtime ../act ../advice ../offered_player ../policy_reasons ../policy_states)
compile_small(palestra_bots builtin poker/entry truco/habits truco/muerte_style truco/styles)
compile_small(palestra_mus_bots explanation habits profesional profiles)
compile_small(palestra_clash_bots habits ladder/habits)
target_compile_options(palestra_c_objects PRIVATE ${for_size})

# The linker meets these objects before any archive, and so takes them in place of the originals.
add_library(palestra_c_small OBJECT no_demangler.cpp no_habits.cpp)
target_link_libraries(palestra_c_small PRIVATE palestra_bots palestra_runtime)
target_compile_options(palestra_c_small PRIVATE ${for_size})
if(NOT MSVC)
  target_compile_options(palestra_c_small PRIVATE -ffunction-sections -fdata-sections)
endif()
set_target_properties(palestra_c_small PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

# Somebody else's game may use any part of the C++ library.
if(LINUX AND NOT PALESTRA_OWN_GAMES AND NOT PALESTRA_SANITIZE)
  target_sources(palestra_c_small PRIVATE no_unused_facets.cpp)
endif()

# Training and the server need this code fast, and the library needs it small, so it is compiled twice.
set(copies
  engine/json engine/mus/moves engine/truco/pairs/encoder engine/truco/written
  policies/network/native/parameters
  policies/bots/clash/entry policies/bots/clash/ladder/entry policies/bots/mus/entry policies/bots/truco/entry
  policies/bots/truco/muerte)
list(TRANSFORM copies REPLACE "^.+$" "$<$<CONFIG:Release>:${PROJECT_SOURCE_DIR}/\\0.cpp>")
target_sources(palestra_c_small PRIVATE ${copies})
