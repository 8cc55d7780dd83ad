palestra_library(ladder
  names.cpp read_cards.cpp read_rules.cpp section.cpp
  battle.cpp plays.cpp timers.cpp targeting.cpp attacks.cpp dash.cpp routes.cpp walking.cpp pushing.cpp hits.cpp
  shots.cpp effects.cpp zones.cpp piercing.cpp strikes.cpp spawning.cpp deaths.cpp
  match.cpp placement.cpp)
target_link_libraries(palestra_ladder PUBLIC palestra_config)
# No square root here is of a negative number, and without the check each is one instruction.
target_compile_options(palestra_ladder PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-math-errno>)
foreach(part cards match units)
  palestra_embed(palestra_ladder ladder_${part} ${PROJECT_SOURCE_DIR}/config/clash/ladder/${part}.toml)
endforeach()

add_subdirectory(game)
add_subdirectory(observations)

add_executable(clash_scenes scenes/main.cpp scenes/play_scene.cpp scenes/read_scenes.cpp)
target_link_libraries(clash_scenes PRIVATE palestra_ladder palestra_engine)
