# What the server's actors share with training's. It links no learner, and so no LibTorch.
palestra_library(caf_support caf_support.cpp)
target_link_libraries(palestra_caf_support PUBLIC palestra_net CAF::core)
if(PALESTRA_SANITIZE MATCHES thread)
  target_sources(palestra_caf_support PRIVATE thread_sanitizer.cpp)
endif()

add_subdirectory(transport)
add_subdirectory(data_parallel)

palestra_library(actors
  bottleneck.cpp client_actor.cpp concurrent_training.cpp discovery.cpp host_usage.cpp learner_actors.cpp metrics.cpp
  replayers.cpp serial_training.cpp training.cpp worker_actors.cpp
  data_parallel/batch_coordinator.cpp data_parallel/rank_sync.cpp data_parallel/startup.cpp)
target_link_libraries(palestra_actors PUBLIC palestra_learner palestra_net palestra_ranks
  PRIVATE palestra_caf_support palestra_transport prometheus-cpp::core)
