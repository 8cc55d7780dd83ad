palestra_test(engine batch_test.cpp layout_test.cpp limits_test.cpp record_test.cpp simple_game_test.cpp LINKS palestra_engine)
palestra_test(truco truco/guard_test.cpp truco/rules_test.cpp truco/suite_test.cpp truco/view_test.cpp LINKS palestra_truco)
palestra_test(truco_pairs truco/pairs/guard_test.cpp truco/pairs/rules_test.cpp truco/pairs/suite_test.cpp
  truco/pairs/view_test.cpp LINKS palestra_truco)
palestra_test(mus mus/guard_test.cpp mus/rules_test.cpp mus/suite_test.cpp mus/view_test.cpp mus/worked_test.cpp
  LINKS palestra_mus)
palestra_test(poker poker/poker_test.cpp LINKS palestra_poker)
palestra_test(scene scene_test.cpp LINKS palestra_clash palestra_mus palestra_truco)
palestra_test(hosted hosted_test.cpp LINKS palestra_clash palestra_mus)
palestra_test(json json_test.cpp LINKS palestra_engine)
palestra_test(sleep_share sleep_share_test.cpp LINKS palestra_host)
add_subdirectory(clash)
