palestra_test(actors bottleneck_test.cpp discovery_test.cpp supervision_test.cpp data_parallel/ranks_test.cpp
  transport/credit_test.cpp transport/transport_test.cpp transport/worker_balancer_test.cpp
  LINKS test_darts palestra_actors palestra_transport)
palestra_test(rendezvous data_parallel/rendezvous_test.cpp LINKS palestra_ranks)
palestra_use_torch(test_rendezvous)
