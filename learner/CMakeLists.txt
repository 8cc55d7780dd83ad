palestra_library(learner
  advantages.cpp checkpoint.cpp evaluator.cpp experience.cpp history.cpp intake.cpp lessons.cpp loss.cpp match.cpp options.cpp
  pool.cpp ppo.cpp progress.cpp rollout.cpp run.cpp run_folder.cpp trail.cpp)
target_link_libraries(palestra_learner PUBLIC palestra_network PRIVATE torch)
