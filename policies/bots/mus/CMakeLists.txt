palestra_library(mus_bots behaviour_agent.cpp bluff_agent.cpp cards_agent.cpp deeds.cpp entry.cpp explanation.cpp
  habits.cpp judge.cpp orchestrator.cpp player_model.cpp probability_agent.cpp profesional.cpp profiles.cpp scripts.cpp
  signing.cpp strategy_agent.cpp styles.cpp worlds.cpp)
target_link_libraries(palestra_mus_bots PUBLIC palestra_policies palestra_mus)
