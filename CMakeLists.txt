cmake_minimum_required(VERSION 3.25)
project(Palestra VERSION 0.1.0 LANGUAGES CXX)

option(PALESTRA_TRAINING "Build the network, learner, actors and command line (LibTorch, CAF, ZeroMQ...)" ON)
option(PALESTRA_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Layers)

# Everything that the linters need built.
add_custom_target(generated_sources)

if(PALESTRA_TRAINING)
  find_package(Protobuf CONFIG REQUIRED)
  find_package(Torch REQUIRED)
endif()

# In dependency order: each folder uses only those above it.
add_subdirectory(config)
add_subdirectory(engine)
add_subdirectory(policies)
if(PALESTRA_TRAINING)
  add_subdirectory(learner)
  add_subdirectory(actors)
  add_subdirectory(cli)
endif()

if(PALESTRA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
