add_subdirectory(run/tensorboard)

palestra_library(learner memory_check.cpp options.cpp outside_defaults.cpp
  data/advantages.cpp data/audit.cpp data/experience_queue.cpp data/minibatch.cpp data/parcel.cpp data/sampler_state.cpp
  data/traces.cpp
  rollout/imitation_dataset.cpp rollout/rollout_state.cpp rollout/rollout_worker.cpp rollout/trajectory_builder.cpp
  rollout/zero_sum.cpp
  algorithms/action_value_ppo.cpp algorithms/algorithm.cpp algorithms/minibatch_sgd.cpp algorithms/running_statistics.cpp
  algorithms/native_action_value_loss.cpp algorithms/native_action_value_step.cpp
  algorithms/native_loss.cpp algorithms/native_train_step.cpp
  algorithms/torch_action_value_loss.cpp algorithms/torch_action_value_step.cpp
  algorithms/torch_loss.cpp algorithms/torch_train_step.cpp
  evaluation/evaluation.cpp evaluation/exploit.cpp evaluation/match.cpp evaluation/statistics.cpp evaluation/tournament.cpp
  evaluation/waves.cpp
  league/league.cpp league/matchmaking.cpp league/meta_game.cpp league/payoffs.cpp league/pool.cpp
  league/ratings.cpp
  run/checkpoint.cpp run/comparison.cpp run/run_summary.cpp
  run/history.cpp run/history_reader.cpp run/history_scalars.cpp run/progress.cpp run/provenance.cpp
  run/run.cpp run/run_folder.cpp run/run_request.cpp run/snapshots.cpp run/standings.cpp run/training_loop.cpp)
palestra_embed(palestra_learner exploiter_settings ${PROJECT_SOURCE_DIR}/config/exploit/exploiter.toml)
palestra_embed(palestra_learner outside_defaults ${PROJECT_SOURCE_DIR}/config/outside/defaults.toml)
target_link_libraries(palestra_learner PUBLIC palestra_network palestra_process palestra_tensorboard PRIVATE boost_headers palestra_host)
palestra_use_torch(palestra_learner)
