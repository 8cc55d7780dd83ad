# The tests build the example against an installed package. It is only declared here, so that the linters can read it.
set(example ${PROJECT_SOURCE_DIR}/examples/liars_dice)
add_library(example OBJECT EXCLUDE_FROM_ALL ${example}/games.cpp ${example}/main.cpp
  ${example}/liars_dice_test.cpp)
palestra_embed(example preset ${example}/liars_dice.toml)
target_include_directories(example PRIVATE ${PROJECT_BINARY_DIR}/include/tests)
target_link_libraries(example PRIVATE palestra_cli GTest::gtest)
