palestra_library(ladder_game
  options.cpp roles.cpp traits.cpp
  ladder.cpp replay.cpp replay_page.cpp looks.cpp scene.cpp written_moves.cpp
  view.cpp view_json.cpp buildabot.cpp
  detected_view.cpp sight.cpp aims.cpp spell_aims.cpp actions.cpp encoder.cpp)
target_link_libraries(palestra_ladder_game PUBLIC palestra_ladder palestra_clash)
target_compile_options(palestra_ladder_game PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-math-errno>)
