# How every source is compiled under Emscripten. clients/wasm/ links the modules.
if(PALESTRA_TRAINING)
  message(FATAL_ERROR "Emscripten builds only the opponents: configure with -DPALESTRA_TRAINING=OFF")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_MINSIZEREL "-Oz -DNDEBUG")
# Bad input is an exception, and by default Emscripten catches none.
add_compile_options(-fwasm-exceptions -msimd128)
add_link_options(-fwasm-exceptions)
