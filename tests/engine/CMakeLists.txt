palestra_test(engine decisions_test.cpp record_test.cpp LINKS palestra_engine)
palestra_test(truco truco/rules_test.cpp truco/suite_test.cpp truco/view_test.cpp LINKS palestra_truco)
palestra_test(poker poker/poker_test.cpp LINKS palestra_poker)
add_subdirectory(clash)
