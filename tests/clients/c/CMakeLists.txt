palestra_test(c_library library_test.cpp match_test.cpp LINKS palestra_c palestra_bots palestra_runtime)
if(PALESTRA_TRAINING)
  palestra_test(c_strength strength_test.cpp LINKS palestra_c palestra_learner palestra_bots)
endif()

add_executable(explain_lines explain_lines.cpp)
target_link_libraries(explain_lines PRIVATE palestra_c)

add_executable(bench_c_library bench.cpp)
target_include_directories(bench_c_library PRIVATE ${PROJECT_BINARY_DIR}/include/tests)
target_link_libraries(bench_c_library PRIVATE palestra_c palestra_bots palestra_runtime)
