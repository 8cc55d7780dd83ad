# palestra_add_libraries(NAME SOURCES FILES...) puts a project's games into the libraries that games ship. The sources
# define palestra::add_own_games. It adds three targets, which build only when asked for, into libraries/NAME/ of the
# current build folder:
#   NAME_c       embed/, the C library, with the Godot add-on in godot/ and the Unity package in unity/
#   NAME_python  python/, the Python package; needs nanobind
#   NAME_wasm    wasm/, the npm package; needs Emscripten's emcmake on PATH
# The package's archives are for one processor and one compiler, so each builds the package's sources instead.
function(palestra_add_libraries name)
  cmake_parse_arguments(PARSE_ARGV 1 own "" "" SOURCES)
  if(own_UNPARSED_ARGUMENTS OR NOT own_SOURCES)
    message(FATAL_ERROR "usage: palestra_add_libraries(NAME SOURCES FILES...)")
  endif()
  set(games "")
  foreach(file IN LISTS own_SOURCES)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    list(APPEND games ${file})
  endforeach()
  list(JOIN games "$<SEMICOLON>" games)

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/libraries/${name})
  get_property(sources GLOBAL PROPERTY PALESTRA_SOURCES)
  set(configure ${CMAKE_COMMAND} -S ${sources} -G ${CMAKE_GENERATOR} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}
    -DPALESTRA_TRAINING=OFF -DPALESTRA_OWN_GAMES=${games} -DCMAKE_BUILD_TYPE=MinSizeRel)
  set(native ${configure} -B ${folder} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
  if(Python_EXECUTABLE)
    set(interpreter -DPython_EXECUTABLE=${Python_EXECUTABLE})
  endif()
  set(jobs $ENV{CMAKE_BUILD_PARALLEL_LEVEL})
  if(NOT jobs)
    cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)
  endif()
  set(make --config MinSizeRel --parallel ${jobs} --target)

  # With the terminal to itself, each waits for the others, and two of them share a folder.
  add_custom_target(${name}_c USES_TERMINAL VERBATIM
    COMMAND ${native} -DPALESTRA_PYTHON=OFF
    COMMAND ${CMAKE_COMMAND} --build ${folder} ${make} palestra_c palestra_godot palestra_unity)
  add_custom_target(${name}_python USES_TERMINAL VERBATIM
    COMMAND ${native} -DPALESTRA_PYTHON=ON ${interpreter}
    COMMAND ${CMAKE_COMMAND} --build ${folder} ${make} palestra_python)
  add_custom_target(${name}_wasm USES_TERMINAL VERBATIM
    COMMAND emcmake ${configure} -B ${folder}/wasm-build -DPALESTRA_WASM_DIR=${folder}/wasm
    COMMAND ${CMAKE_COMMAND} --build ${folder}/wasm-build ${make} palestra_wasm)
endfunction()
