# A toolchain file for macOS 11 and later on Apple silicon, with Zig.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(zig_target aarch64-macos.11.0)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
# CMake insists on this tool, which only an install would run.
find_program(CMAKE_INSTALL_NAME_TOOL false REQUIRED)
