palestra_test(bots builtin_test.cpp truco/muerte_test.cpp LINKS palestra_bots)
add_subdirectory(clash)
