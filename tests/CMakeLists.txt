find_package(GTest REQUIRED)
include(GoogleTest)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/tests)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/tests/tests SYMBOLIC)

# palestra_test(NAME SOURCES... LINKS LIBRARIES...) adds the test program test_NAME.
function(palestra_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" LINKS)
  add_executable(test_${name} ${test_UNPARSED_ARGUMENTS})
  target_include_directories(test_${name} PRIVATE ${PROJECT_BINARY_DIR}/include/tests)
  target_compile_definitions(test_${name} PRIVATE PALESTRA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The libraries do the work; optimising the tests themselves in full would only double their build time.
  target_compile_options(test_${name} PRIVATE -O1)
  target_link_libraries(test_${name} PRIVATE ${test_LINKS} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endfunction()

add_subdirectory(core)
add_subdirectory(config)
add_subdirectory(engine)
add_subdirectory(policies)
add_subdirectory(clients/c)

if(PALESTRA_TRAINING)
  add_library(test_darts STATIC support/darts.cpp support/hunt.cpp support/steering.cpp)
  target_include_directories(test_darts PRIVATE ${PROJECT_BINARY_DIR}/include/tests)
  target_link_libraries(test_darts PUBLIC palestra_learner palestra_bots)

  add_subdirectory(policies/onnx)
  add_subdirectory(learner)
  add_subdirectory(net)
  add_subdirectory(actors)
  add_subdirectory(server)
  add_subdirectory(fuzz)
  add_subdirectory(install)
  add_subdirectory(released)
endif()
