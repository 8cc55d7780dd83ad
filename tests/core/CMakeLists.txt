palestra_test(core files_test.cpp parse_test.cpp reals_test.cpp LINKS palestra_config)
