palestra_library(policies catalogue.cpp)
target_link_libraries(palestra_policies PUBLIC palestra_engine)
add_subdirectory(bots)
