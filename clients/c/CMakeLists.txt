set(PALESTRA_EMBEDDED_CHAMPIONS truco truco_pairs mus CACHE STRING
  "The games whose champions are built into the C library")
list(TRANSFORM PALESTRA_EMBEDDED_CHAMPIONS REPLACE "^.+$" "${PROJECT_SOURCE_DIR}/policies/trained/\\0.safetensors"
  OUTPUT_VARIABLE champions)
if(EMSCRIPTEN) # there they are files of the package
  set(champions "")
endif()
# The linker meets these first, and so has no cause to take the champions of palestra_trained.
palestra_champions(champions.cpp ${champions})

add_library(palestra_c_objects OBJECT match.cpp no_replay_page.cpp opponent.cpp palestra.cpp palestra_match.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/champions.cpp)
target_include_directories(palestra_c_objects PUBLIC ${clients_include_root})
target_link_libraries(palestra_c_objects PRIVATE palestra_bots palestra_runtime)
palestra_fit_for_sharing(palestra_c_objects)
if(APPLE AND zig_target)
  target_compile_options(palestra_c_objects PRIVATE -fvisibility-inlines-hidden
    "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/visible.h\"")
else() # the list of exports decides what is seen
  set_target_properties(palestra_c_objects PROPERTIES CXX_VISIBILITY_PRESET default)
endif()
if(EMSCRIPTEN)
  return()
endif()

include(small.cmake)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS palestra.h)
file(READ palestra.h header)
string(REGEX MATCHALL "\n[a-z0-9_]+ palestra_[a-z_]+\\(" functions "${header}")
list(TRANSFORM functions REPLACE "^.* (.*)\\($" "\\1")

set(embed ${PROJECT_BINARY_DIR}/embed)
configure_file(palestra.h ${embed}/palestra.h COPYONLY)
palestra_shared_library(palestra_c EXPORTS ${functions})
target_include_directories(palestra_c INTERFACE $<BUILD_INTERFACE:${embed}>)
# With $<1:...>, Xcode and Visual Studio add no folder for the configuration.
set_target_properties(palestra_c PROPERTIES OUTPUT_NAME palestra LIBRARY_OUTPUT_DIRECTORY $<1:${embed}>
  RUNTIME_OUTPUT_DIRECTORY $<1:${embed}> ARCHIVE_OUTPUT_DIRECTORY $<1:${embed}>)

# For iOS, where a game cannot load a library: one archive with everything, and each definition once.
palestra_linked(parts palestra_c_objects)
list(REMOVE_ITEM parts palestra_trained)
list(TRANSFORM parts REPLACE "^.+$" "$<FILTER:$<TARGET_OBJECTS:\\0>,EXCLUDE,/replay_page[.][^/]*$>")
add_library(palestra_c_static STATIC ${parts})
set_target_properties(palestra_c_static PROPERTIES OUTPUT_NAME palestra LINKER_LANGUAGE CXX
  ARCHIVE_OUTPUT_DIRECTORY $<1:${embed}/static>)
