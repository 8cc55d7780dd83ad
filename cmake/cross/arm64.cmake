# A toolchain file for arm64 Linux, with Debian's cross compiler on PATH.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
find_program(CMAKE_C_COMPILER aarch64-linux-gnu-gcc REQUIRED)
find_program(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++ REQUIRED)
# Its C library names its own parts by absolute paths, which must start from wherever it was unpacked.
if(CMAKE_CXX_COMPILER MATCHES "^(.+)/usr/bin/[^/]+$")
  set(CMAKE_SYSROOT ${CMAKE_MATCH_1})
endif()
# GCC 12 mistakes some checked optionals for uninitialised when it optimises for size, and notes changes of GCC 10.
set(CMAKE_CXX_FLAGS_INIT "-Wno-maybe-uninitialized -Wno-psabi")
