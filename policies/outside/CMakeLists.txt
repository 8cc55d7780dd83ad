# What starts other processes, and so only the program has.
palestra_library(outside function_player.cpp outside.cpp)
target_link_libraries(palestra_outside PUBLIC palestra_policies PRIVATE palestra_host)
