# A first build in a quarter of the time. Most of a source's time goes on the headers and templates that the others have
# too, so they are compiled as a few large files: a unity build. The sources of one must not share a private name.

# palestra_unit(NAME LEVEL LIBRARY[:PATTERN]...) compiles those libraries' sources as one file, at that level of
# optimisation. A pattern picks some by their path. Any with options of their own stay in their library.
function(palestra_unit name level)
  set(unit palestra_unit_${name})
  add_library(${unit} OBJECT)
  foreach(part IN LISTS ARGN)
    string(REGEX MATCH "^([^:]+):?(.*)$" part ${part})
    set(library palestra_${CMAKE_MATCH_1})
    set(pattern "${CMAKE_MATCH_2}")
    get_target_property(folder ${library} SOURCE_DIR)
    get_target_property(sources ${library} SOURCES)
    foreach(source IN LISTS sources)
      get_property(options SOURCE ${folder}/${source} DIRECTORY ${folder} PROPERTY COMPILE_OPTIONS)
      get_property(macros SOURCE ${folder}/${source} DIRECTORY ${folder} PROPERTY COMPILE_DEFINITIONS)
      if(NOT IS_ABSOLUTE ${source} AND NOT options AND NOT macros AND source MATCHES "^${pattern}")
        target_sources(${unit} PRIVATE ${folder}/${source})
        list(REMOVE_ITEM sources ${source})
      endif()
    endforeach()
    set_property(TARGET ${library} PROPERTY SOURCES ${sources} ${PROJECT_BINARY_DIR}/nothing.cpp)
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
      set_property(TARGET ${unit} APPEND PROPERTY ${property} $<TARGET_PROPERTY:${library},${property}>)
    endforeach()
  endforeach()
  set_target_properties(${unit} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # Warnings are for the whole build to find. Here some would take one file's private names for another's.
  target_compile_options(${unit} PRIVATE -w $<$<CONFIG:Release>:-O${level}>)
  add_dependencies(${unit} generated_sources)
  target_sources(palestra PRIVATE $<TARGET_OBJECTS:${unit}>)
endfunction()

file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
# The longest first. LibTorch and Protobuf stay apart, as do the bots of any two games, which use its namespace.
palestra_unit(learning 3 network learner ranks)
palestra_unit(messaging 2 net caf_support transport actors server)
palestra_unit(commands 1 cli onnx tensorboard)
palestra_unit(games 3 core process config engine host truco mus poker clash ladder ladder_game)
palestra_unit(players 3 policies runtime outside bots:builtin bots:truco/)
palestra_unit(mus_bots 3 mus_bots)
palestra_unit(ladder_bots 3 clash_bots:ladder/)
palestra_unit(clash_bots 3 clash_bots)
