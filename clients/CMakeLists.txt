palestra_include_root(clients_include_root clients)

# palestra_linked(VARIABLE TARGET) gives the target, and all of ours that it links.
function(palestra_linked variable target)
  set(all ${target})
  get_target_property(links ${target} LINK_LIBRARIES)
  list(FILTER links INCLUDE REGEX "^palestra_")
  foreach(link IN LISTS links)
    palestra_linked(more ${link})
    list(APPEND all ${more})
  endforeach()
  list(REMOVE_DUPLICATES all)
  set(${variable} ${all} PARENT_SCOPE)
endfunction()

# palestra_fit_for_sharing(TARGET) lets a target, and all of ours that it links, go into a shared library. With their
# symbols hidden, they call each other as directly as they do in a program.
function(palestra_fit_for_sharing target)
  palestra_linked(targets ${target})
  if(NOT EMSCRIPTEN)
    set_target_properties(${targets} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  endif()
  if(NOT MSVC) # for the linker to drop those unused
    set_property(TARGET ${targets} APPEND PROPERTY COMPILE_OPTIONS -ffunction-sections -fdata-sections)
  endif()
endfunction()

# palestra_show_only(TARGET FUNCTIONS...) hides all else, so that a library's C++ runtime cannot clash with a game's.
function(palestra_show_only target)
  set(list ${CMAKE_CURRENT_BINARY_DIR}/${target})
  if(WIN32)
    list(JOIN ARGN "\n" names)
    file(CONFIGURE OUTPUT ${list}.def CONTENT "EXPORTS\n${names}\n")
    target_sources(${target} PRIVATE ${list}.def)
    return()
  endif()
  if(APPLE AND zig_target) # its linker takes no list, so c/visible.h stands in
    return()
  elseif(APPLE)
    list(JOIN ARGN "\n_" names)
    file(CONFIGURE OUTPUT ${list}.map CONTENT "_${names}\n")
    target_link_options(${target} PRIVATE LINKER:-exported_symbols_list,${list}.map)
  else()
    file(CONFIGURE OUTPUT ${list}.map CONTENT "{ global: ${ARGN}; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${list}.map)
  endif()
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${list}.map)
endfunction()

# palestra_shared_library(TARGET SOURCES... EXPORTS FUNCTIONS...) adds a library that holds the C interface, needs
# nothing but the system, and shows only the listed functions.
function(palestra_shared_library target)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "" EXPORTS)
  add_library(${target} SHARED ${library_UNPARSED_ARGUMENTS})
  target_link_libraries(${target} PRIVATE palestra_c_objects palestra_c_small)
  palestra_show_only(${target} ${library_EXPORTS})
  if(WIN32)
    set_target_properties(${target} PROPERTIES PREFIX "")
  endif()
  if(APPLE)
    target_link_options(${target} PRIVATE LINKER:-dead_strip $<$<CONFIG:Release,MinSizeRel>:LINKER:-x>)
  elseif(NOT MSVC)
    target_link_options(${target} PRIVATE LINKER:--gc-sections)
  endif()
  if(ANDROID) # newer devices have pages of 16 KB
    target_link_options(${target} PRIVATE LINKER:-z,max-page-size=16384)
  endif()
  # Apple's and Microsoft's C++ runtimes are the system's. A sanitizer needs the shared one, and names for its reports.
  if(APPLE OR MSVC OR PALESTRA_SANITIZE)
    return()
  endif()
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc $<$<CONFIG:Release,MinSizeRel>:-s>)
  set_target_properties(${target} PROPERTIES SKIP_BUILD_RPATH ON)
  # Conda's compiler adds its own folder all the same, and a player's machine would search that path for libraries.
  if(LINUX)
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
      COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:${target}> -P ${PROJECT_SOURCE_DIR}/cmake/RemoveRpath.cmake)
  endif()
endfunction()

add_subdirectory(c)
add_subdirectory(wasm)
if(NOT EMSCRIPTEN)
  add_subdirectory(csharp)
  add_subdirectory(godot)
endif()
