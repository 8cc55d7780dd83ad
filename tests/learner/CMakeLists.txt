palestra_test(learner experience_test.cpp imitation_test.cpp learning_test.cpp loss_test.cpp match_test.cpp run_test.cpp LINKS test_darts torch)
