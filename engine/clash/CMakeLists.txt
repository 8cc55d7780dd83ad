palestra_library(clash
  figures.cpp rule_set.cpp rules.cpp varied_rules.cpp zones.cpp
  battle.cpp plays.cpp targeting.cpp walking.cpp pushing.cpp attacks.cpp result.cpp
  clash.cpp guard.cpp replay.cpp replay_page.cpp worth.cpp
  view.cpp view_json.cpp detector.cpp detected_view.cpp encoder.cpp buildabot.cpp buildabot_parts.cpp scene.cpp written_moves.cpp
  screen.cpp vectors.cpp structured.cpp canvas.cpp image.cpp film.cpp film_parts.cpp)
target_link_libraries(palestra_clash PUBLIC palestra_engine)
# No square root here is of a negative number, and without the check each is one instruction.
target_compile_options(palestra_clash PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-math-errno>)
palestra_embed(palestra_clash clash_arena1 ${PROJECT_SOURCE_DIR}/config/clash/arena1.toml)
palestra_embed(palestra_clash clash_literal ${PROJECT_SOURCE_DIR}/config/clash/literal.toml)

# The replay page holds the modules of web/ as one script, without their imports. So each import takes one line and
# renames nothing, and no two modules declare the same name.
foreach(file display.css dom.js ground.js units.js arena.js figures.js emblems.js spells.js ladder.js timeline.js
    display.js ../replay_page.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS web/${file})
  file(READ web/${file} text)
  if(file MATCHES "css$")
    string(APPEND page_style "${text}")
  else()
    string(REGEX REPLACE "\nimport [^\n]*" "" text "\n${text}")
    string(APPEND page_script "${text}")
  endif()
endforeach()
configure_file(replay_page.html replay_page.html @ONLY)
palestra_embed(palestra_clash clash_replay_page ${CMAKE_CURRENT_BINARY_DIR}/replay_page.html)
