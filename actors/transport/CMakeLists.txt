find_package(zstd CONFIG REQUIRED)

palestra_messages(messages)
palestra_library(transport codec.cpp compression.cpp credit.cpp learner_server.cpp local_frames.cpp roster.cpp worker_balancer.cpp worker_client.cpp)
target_link_libraries(palestra_transport PUBLIC palestra_learner palestra_messages palestra_net PRIVATE zstd::libzstd)
