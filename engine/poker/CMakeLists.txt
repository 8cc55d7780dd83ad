palestra_library(poker exact.cpp poker.cpp written.cpp)
target_link_libraries(palestra_poker PUBLIC palestra_engine)
