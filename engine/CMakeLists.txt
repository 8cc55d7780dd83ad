find_package(nlohmann_json 3.11 REQUIRED GLOBAL)

palestra_library(engine batch.cpp json.cpp json_parser.cpp limits.cpp record.cpp record_file.cpp
  env_spec.cpp ruleset.cpp uniform_play.cpp vector_env.cpp
  outside/layout.cpp outside/layout_meanings.cpp outside/layout_rows.cpp outside/name.cpp outside/outside_ruleset.cpp outside/space.cpp)
target_link_libraries(palestra_engine PUBLIC palestra_config nlohmann_json::nlohmann_json)

add_subdirectory(truco)
add_subdirectory(mus)
add_subdirectory(poker)
add_subdirectory(clash)
add_subdirectory(clash/ladder)
if(PALESTRA_TRAINING)
  add_subdirectory(host)
endif()
