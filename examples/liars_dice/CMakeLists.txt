cmake_minimum_required(VERSION 3.25)
project(LiarsDice LANGUAGES CXX)

find_package(Palestra 0.1 REQUIRED OPTIONAL_COMPONENTS game_suite)

add_executable(dice games.cpp main.cpp)
target_link_libraries(dice PRIVATE Palestra::cli)
palestra_embed(dice preset liars_dice.toml)

# The targets dice_c, dice_python and dice_wasm.
palestra_add_libraries(dice SOURCES games.cpp)

if(Palestra_game_suite_FOUND)
  enable_testing()
  add_executable(dice_test liars_dice_test.cpp)
  target_link_libraries(dice_test PRIVATE Palestra::game_suite)
  add_test(NAME game_suite COMMAND dice_test)
endif()
