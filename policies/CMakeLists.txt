palestra_library(policies adaptation.cpp adaptive_memory.cpp catalogue.cpp contestant.cpp growth.cpp level.cpp
  player_names.cpp policy.cpp ruleset_cache.cpp run_policies.cpp network/graph.cpp network/graph_parameters.cpp
  sampling.cpp state_format.cpp style.cpp style_bias.cpp tensor_file.cpp)
target_link_libraries(palestra_policies PUBLIC palestra_engine)
set_source_files_properties(policy.cpp PROPERTIES COMPILE_DEFINITIONS PALESTRA_VERSION="${PROJECT_VERSION}")
if(NOT WIN32)
  target_sources(palestra_policies PRIVATE memory_file.cpp)
endif()

add_subdirectory(runtime)
add_subdirectory(trained)
add_subdirectory(bots)
if(PALESTRA_TRAINING)
  add_subdirectory(network)
  add_subdirectory(onnx)
  add_subdirectory(outside)
endif()
