palestra_library(bots builtin.cpp poker/entry.cpp truco/bully.cpp truco/entry.cpp truco/habits.cpp truco/muerte.cpp truco/muerte_style.cpp)
target_link_libraries(palestra_bots PUBLIC palestra_policies palestra_poker palestra_trained palestra_truco)
palestra_embed(palestra_bots muerte_toml ${PROJECT_SOURCE_DIR}/config/bots/muerte.toml)

add_subdirectory(clash)
target_link_libraries(palestra_bots PUBLIC palestra_clash_bots)

add_subdirectory(mus)
target_link_libraries(palestra_bots PUBLIC palestra_mus_bots)
