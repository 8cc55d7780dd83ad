palestra_test(clash buildabot_test.cpp guard_test.cpp play_test.cpp properties_test.cpp rules_test.cpp views_test.cpp
  LINKS palestra_clash)
add_subdirectory(ladder)
