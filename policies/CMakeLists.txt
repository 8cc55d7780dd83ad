palestra_library(policies catalogue.cpp contestant.cpp level.cpp player_names.cpp policy.cpp
  ruleset_cache.cpp network/graph.cpp sampling.cpp tensor_file.cpp)
target_link_libraries(palestra_policies PUBLIC palestra_engine)
if(NOT WIN32)
  target_sources(palestra_policies PRIVATE memory_file.cpp)
endif()

add_subdirectory(runtime)
add_subdirectory(trained)
add_subdirectory(bots)
if(PALESTRA_TRAINING)
  add_subdirectory(network)
  add_subdirectory(outside)
endif()
