palestra_library(bots builtin.cpp poker/entry.cpp truco/bully.cpp truco/entry.cpp truco/habits.cpp truco/muerte.cpp truco/muerte_style.cpp truco/situation.cpp
  truco/styles.cpp)
target_link_libraries(palestra_bots PUBLIC palestra_policies palestra_poker palestra_trained palestra_truco)
palestra_embed(palestra_bots muerte_toml ${PROJECT_SOURCE_DIR}/config/bots/muerte.toml)
if(PALESTRA_OWN_GAMES)
  target_sources(palestra_bots PRIVATE ${PALESTRA_OWN_GAMES})
  set_property(SOURCE builtin.cpp APPEND PROPERTY COMPILE_DEFINITIONS PALESTRA_HAS_OWN_GAMES)
  # Their warnings are their author's to choose.
  set_property(SOURCE ${PALESTRA_OWN_GAMES} APPEND PROPERTY COMPILE_OPTIONS -w)
endif()

add_subdirectory(clash)
target_link_libraries(palestra_bots PUBLIC palestra_clash_bots)

add_subdirectory(mus)
target_link_libraries(palestra_bots PUBLIC palestra_mus_bots)
