palestra_library(clash_bots entry.cpp habits.cpp scripts.cpp styles.cpp tactician.cpp tactics.cpp
  ladder/entry.cpp ladder/forecast.cpp ladder/habits.cpp ladder/strategist.cpp)
target_link_libraries(palestra_clash_bots PUBLIC palestra_policies palestra_clash palestra_ladder_game)
