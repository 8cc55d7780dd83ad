file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/clients)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/clients/clients SYMBOLIC)

# palestra_fit_for_sharing(TARGET) lets a target, and all of ours that it links, go into a shared library. With their
# symbols hidden, they call each other as directly as they do in a program.
function(palestra_fit_for_sharing target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections) # for the linker to drop those unused
  get_target_property(links ${target} LINK_LIBRARIES)
  list(FILTER links INCLUDE REGEX "^palestra_")
  foreach(link IN LISTS links)
    palestra_fit_for_sharing(${link})
  endforeach()
endfunction()

# palestra_shared_library(TARGET SOURCES... EXPORTS FUNCTIONS...) adds a library that holds the C interface and needs
# nothing but the system. It shows only the listed functions, so its C++ runtime cannot clash with a game's.
function(palestra_shared_library target)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "" EXPORTS)
  add_library(${target} SHARED ${library_UNPARSED_ARGUMENTS})
  target_link_libraries(${target} PRIVATE palestra_c_objects)
  target_link_options(${target} PRIVATE LINKER:--gc-sections)
  if(WIN32)
    list(JOIN library_EXPORTS "\n" names)
    file(CONFIGURE OUTPUT ${target}.def CONTENT "EXPORTS\n${names}\n")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
    set_target_properties(${target} PROPERTIES PREFIX "")
  else()
    set(map ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
    file(CONFIGURE OUTPUT ${map} CONTENT "{ global: ${library_EXPORTS}; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${map})
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${map})
  endif()
  # A sanitizer needs the shared C++ runtime, and names for its reports.
  if(NOT PALESTRA_SANITIZE)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc $<$<CONFIG:Release,MinSizeRel>:-s>)
    set_target_properties(${target} PROPERTIES SKIP_BUILD_RPATH ON)
    # Conda's compiler adds its own folder all the same, and a player's machine would search that path for libraries.
    if(LINUX)
      add_custom_command(TARGET ${target} POST_BUILD VERBATIM
        COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:${target}> -P ${PROJECT_SOURCE_DIR}/cmake/RemoveRpath.cmake)
    endif()
  endif()
endfunction()

add_subdirectory(c)
add_subdirectory(godot)
