palestra_library(truco cards.cpp encoder.cpp guard.cpp hand.cpp json_parts.cpp moves.cpp refusal.cpp rules.cpp scene.cpp
  scene_parts.cpp truco.cpp unseen.cpp written.cpp
  pairs/encoder.cpp pairs/guard.cpp pairs/hand.cpp pairs/moves.cpp pairs/pairs.cpp pairs/rules.cpp pairs/scene.cpp
  pairs/unseen.cpp pairs/written.cpp)
target_link_libraries(palestra_truco PUBLIC palestra_engine)
