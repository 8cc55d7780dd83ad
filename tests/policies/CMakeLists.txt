add_subdirectory(bots)
