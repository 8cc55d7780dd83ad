add_subdirectory(bots)

palestra_test(policies adaptation_test.cpp advice_test.cpp levels_test.cpp policy_test.cpp sampling_test.cpp styles_test.cpp
  LINKS palestra_bots palestra_runtime)
if(PALESTRA_TRAINING)
  palestra_test(network network/adam_test.cpp network/compute_test.cpp network/executors_test.cpp
    network/gpu_requirements_test.cpp network/product_test.cpp LINKS palestra_bots palestra_network hwy::hwy)
endif()
