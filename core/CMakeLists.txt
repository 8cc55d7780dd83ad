# What every build has, the wheel and the C library included.
palestra_library(core files.cpp parse.cpp reals.cpp stopwatch.cpp text.cpp)
if(NOT WIN32)
  target_sources(palestra_core PRIVATE append_file.cpp folder_lock.cpp writing_files.cpp)
endif()

# What only the program needs.
if(PALESTRA_TRAINING)
  find_package(spdlog REQUIRED)
  palestra_library(process log.cpp machine.cpp run_clock.cpp thread_pool.cpp)
  target_link_libraries(palestra_process PUBLIC palestra_core PRIVATE spdlog::spdlog boost_headers)
endif()
