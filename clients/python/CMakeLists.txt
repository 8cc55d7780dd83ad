find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(palestra_python NOMINSIZE NB_SUPPRESS_WARNINGS
  native/module.cpp native/bind_cards.cpp native/bind_clash.cpp native/bind_ladder.cpp native/bind_policy.cpp
  native/game_rules.cpp native/seeded_env.cpp native/card_matches.cpp native/clash_games.cpp native/clash_matches.cpp)
target_compile_options(nanobind-static PRIVATE -w)
target_link_libraries(palestra_python PRIVATE palestra_bots palestra_runtime palestra_ladder_observations)
set_target_properties(palestra_ladder_observations PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(palestra_python PRIVATE PALESTRA_VERSION="${PROJECT_VERSION}")
set_target_properties(palestra_python PROPERTIES OUTPUT_NAME _native)

if(SKBUILD)
  install(TARGETS palestra_python LIBRARY DESTINATION palestra)
  return()
endif()

# python/palestra in the build folder can be imported: it has the extension, and links to the sources.
set(package ${PROJECT_BINARY_DIR}/python/palestra)
set_target_properties(palestra_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/palestra palestra/*)
list(REMOVE_ITEM sources __pycache__)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS palestra)
foreach(source IN LISTS sources)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/palestra/${source} ${package}/${source} SYMBOLIC)
endforeach()
