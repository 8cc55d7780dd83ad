# A toolchain file for Windows 10 and later on x86-64, with Zig.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(zig_target x86_64-windows-gnu)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
palestra_zig_tool(CMAKE_RC_COMPILER rc)
