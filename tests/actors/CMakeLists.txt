palestra_test(actors credit_test.cpp supervision_test.cpp wire_test.cpp LINKS test_darts palestra_actors palestra_wire)
