add_subdirectory(bots)

palestra_test(policies policy_test.cpp sampling_test.cpp LINKS palestra_bots)
