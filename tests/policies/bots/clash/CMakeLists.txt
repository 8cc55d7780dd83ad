palestra_test(clash_bots bots_test.cpp strategist_test.cpp LINKS palestra_bots)
