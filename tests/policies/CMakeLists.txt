add_subdirectory(bots)

palestra_test(policies policy_test.cpp sampling_test.cpp LINKS palestra_bots)
if(PALESTRA_TRAINING)
  palestra_test(network linear_test.cpp LINKS palestra_network torch)
endif()
