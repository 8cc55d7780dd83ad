if(NOT EMSCRIPTEN)
  if(PALESTRA_TRAINING) # only so that the linters know how to compile these
    add_library(palestra_wasm_linted OBJECT EXCLUDE_FROM_ALL champions.cpp site/local_server.cpp site/platform.cpp)
    target_link_libraries(palestra_wasm_linted PRIVATE palestra_c_objects palestra_server)
  endif()
  return()
endif()

set(PALESTRA_WASM_DIR ${PROJECT_BINARY_DIR}/wasm CACHE PATH "Where palestra_wasm leaves the npm package")
set(PALESTRA_SITE_DIR ${PROJECT_BINARY_DIR}/site CACHE PATH "Where palestra_site leaves the static site")

# The champions are files beside a module, so that a page fetches only the one that it plays. Each address is written
# out, for bundlers to find.
file(GLOB champions ${PROJECT_SOURCE_DIR}/policies/trained/*.safetensors)
foreach(file IN LISTS champions)
  cmake_path(GET file STEM stem)
  string(REPLACE _ - game ${stem})
  string(APPEND addresses "  \"${game}\": new URL(\"./champions/${stem}.safetensors\", import.meta.url),\n")
endforeach()
file(CONFIGURE OUTPUT champions.js CONTENT "export const champions = {\n${addresses}};\n")
configure_file(package.json.in package.json @ONLY)

set(licences
  palestra=${PROJECT_SOURCE_DIR}/LICENSE
  nlohmann_json=${PROJECT_SOURCE_DIR}/vendor/nlohmann_json/LICENSE.MIT
  tomlplusplus=${PROJECT_SOURCE_DIR}/vendor/tomlplusplus/LICENSE
  emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE
  libcxx=${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT
  musl=${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
foreach(licence IN LISTS licences)
  string(REGEX MATCH "^([^=]+)=(.*)$" licence ${licence})
  configure_file(${CMAKE_MATCH_2} licences/${CMAKE_MATCH_1}.txt COPYONLY)
endforeach()

# palestra_wasm_module(NAME SOURCES... EXPORTS FUNCTIONS...) adds palestra_NAME_module: NAME.wasm, and NAME.js to load it.
function(palestra_wasm_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" EXPORTS)
  set(target palestra_${name}_module)
  add_executable(${target} EXCLUDE_FROM_ALL ${module_UNPARSED_ARGUMENTS})
  target_link_libraries(${target} PRIVATE palestra_bots palestra_runtime)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  list(JOIN module_EXPORTS ",_" exports)
  target_link_options(${target} PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
    -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_FUNCTIONS=_malloc,_free,_${exports}
    -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPU32,UTF8ToString -sALLOW_MEMORY_GROWTH -sDYNAMIC_EXECUTION=0
    # Whole matches are copied on the stack. Lying first, it traps if it overflows, and overwrites nothing.
    -sSTACK_SIZE=1MB -Wl,--stack-first
    # From -O2, the link runs Binaryen, and conda-forge's is too old for its Emscripten.
    -O1 $<$<CONFIG:Release,MinSizeRel>:-Wl,--compress-relocations,--strip-debug>)
endfunction()

# palestra_wasm_folder(TARGET NAME FOLDER FILES...) copies a module, the champions and those files to a folder.
function(palestra_wasm_folder target name folder)
  set(copy ${CMAKE_COMMAND} -E copy_if_different)
  add_custom_target(${target} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}/champions
    COMMAND ${copy} ${name}.js ${name}.wasm champions.js package.json ${ARGN} ${folder}
    COMMAND ${copy} ${champions} ${folder}/champions
    COMMAND ${CMAKE_COMMAND} -E copy_directory licences ${folder}/licences)
  add_dependencies(${target} palestra_${name}_module)
endfunction()

# The npm package wraps the whole C library.
set(c ${PROJECT_SOURCE_DIR}/clients/c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${c}/palestra.h package site)
file(READ ${c}/palestra.h header)
string(REGEX MATCHALL "\n[a-z_0-9]+ palestra_[a-z_]+\\(" functions "${header}")
list(TRANSFORM functions REPLACE "^.* (palestra_[a-z_]+).$" "\\1")
palestra_wasm_module(palestra champions.cpp EXPORTS ${functions} palestra_missing_champions palestra_add_champion)
target_link_libraries(palestra_palestra_module PRIVATE palestra_c_objects)
file(GLOB scripts package/*)
palestra_wasm_folder(palestra_wasm palestra ${PALESTRA_WASM_DIR} ${scripts})

# The static site runs the server's own routes. An installed package has no server/ among its sources.
set(server ${PROJECT_SOURCE_DIR}/server)
if(NOT EXISTS ${server})
  return()
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${server})
file(GLOB routes ${server}/*.cpp)
list(FILTER routes EXCLUDE REGEX "/(access|http|metrics|platform|server|zeromq)\\.cpp$")
palestra_wasm_module(tables site/local_server.cpp site/platform.cpp ${c}/no_replay_page.cpp ${routes}
  EXPORTS palestra_site_answer palestra_site_game_of palestra_site_add_champion)
palestra_include_root(server_headers server)
palestra_include_root(net_headers net)
target_include_directories(palestra_tables_module PRIVATE ${server_headers} ${net_headers})
target_compile_options(palestra_tables_module PRIVATE -fexperimental-library) # for <stop_token>
palestra_embed(palestra_tables_module openapi ${server}/openapi.json)
file(GLOB scripts site/*.js package/error.js package/files.js package/memory.js)
palestra_wasm_folder(palestra_site tables ${CMAKE_CURRENT_BINARY_DIR}/local ${scripts})
add_custom_command(TARGET palestra_site POST_BUILD VERBATIM
  COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${CMAKE_CURRENT_SOURCE_DIR}/assemble_site.mjs ${PROJECT_SOURCE_DIR}
    ${CMAKE_CURRENT_BINARY_DIR}/local ${PALESTRA_SITE_DIR})
