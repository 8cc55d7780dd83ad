palestra_test(bots builtin_test.cpp truco/muerte_test.cpp truco/pairs_test.cpp LINKS palestra_bots)
palestra_test(mus_bots mus/agents_test.cpp mus/bots_test.cpp mus/memory_test.cpp LINKS palestra_mus_bots)
add_subdirectory(clash)
