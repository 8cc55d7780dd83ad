palestra_test(learner algorithms/action_value_test.cpp algorithms/backends_test.cpp algorithms/loss_test.cpp
  algorithms/running_statistics_test.cpp
  data/experience_test.cpp data/traces_test.cpp
  evaluation/match_test.cpp league/matchmaking_test.cpp league/meta_game_test.cpp league/ratings_test.cpp
  league/turns_test.cpp
  rollout/imitation_test.cpp rollout/recurrent_test.cpp rollout/seats_test.cpp
  run/learning_test.cpp run/networks_test.cpp run/run_test.cpp run/snapshots_test.cpp
  LINKS test_darts hwy::hwy)
palestra_use_torch(test_learner)
