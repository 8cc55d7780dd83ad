# What `cmake --install` and CPack write. The component `program` runs by itself, from any folder; `development` adds
# what another project builds against.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(bundle ${CMAKE_INSTALL_LIBDIR}/palestra)
set(data ${CMAKE_INSTALL_DATADIR}/palestra)
set(sources ${data}/source)
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/palestra)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Palestra)
set(documents ${CMAKE_INSTALL_DATADIR}/doc/palestra)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(FILES LICENSE DESTINATION ${documents})

if(PALESTRA_TRAINING)
  file(RELATIVE_PATH to_bundle /${CMAKE_INSTALL_BINDIR} /${bundle})
  # For install(TARGETS), CMake ends the built program's RPATH with an empty entry, which is the current directory. So
  # the program is installed as if it were another project's, and its RPATH is then cut down to the entry added here.
  set_property(TARGET palestra APPEND PROPERTY BUILD_RPATH $ORIGIN/${to_bundle})
  add_executable(built_palestra IMPORTED)
  set_target_properties(built_palestra PROPERTIES IMPORTED_LOCATION ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/palestra)
  install(IMPORTED_RUNTIME_ARTIFACTS built_palestra RUNTIME_DEPENDENCY_SET needed)
  string(CONFIGURE [[
    set(program "@CMAKE_INSTALL_BINDIR@/palestra")
    cmake_path(ABSOLUTE_PATH program BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/")
    file(RPATH_SET FILE "$ENV{DESTDIR}${program}" NEW_RPATH "$ORIGIN/@to_bundle@")
    if(CMAKE_INSTALL_DO_STRIP)
      execute_process(COMMAND "@CMAKE_STRIP@" "$ENV{DESTDIR}${program}" COMMAND_ERROR_IS_FATAL ANY)
    endif()]] finish_program @ONLY)
  install(CODE "${finish_program}")
  if(POLICY CMP0207)
    install(CODE "cmake_policy(SET CMP0207 NEW)")
  endif()
  # Everything but the C library, which must be the machine's own.
  install(RUNTIME_DEPENDENCY_SET needed DESTINATION ${bundle}
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|mvec|pthread|resolv|rt|util)\\.so")
  # MKL picks its kernels for the processor and loads them as it runs, so no library lists them.
  find_library(MKL_CORE_LIBRARY mkl_core)
  if(MKL_CORE_LIBRARY)
    cmake_path(GET MKL_CORE_LIBRARY PARENT_PATH mkl)
    file(GLOB kernels ${mkl}/libmkl_def.so.* ${mkl}/libmkl_mc*.so.* ${mkl}/libmkl_avx*.so.* ${mkl}/libmkl_vml_*.so.*)
    install(FILES ${kernels} DESTINATION ${bundle})
  endif()

  install(DIRECTORY config DESTINATION ${data} FILES_MATCHING PATTERN *.toml)
  install(FILES cli/completion/bash.sh DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME palestra)
  install(FILES cli/completion/zsh.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _palestra)
  install(FILES cli/completion/fish.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d
    RENAME palestra.fish)
endif()

configure_file(cmake/licences.cmake.in licences.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/licences.cmake)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)

# palestra_export(TARGET) installs palestra_NAME as Palestra::NAME, with all of ours that it links. Other people's
# libraries give way to Palestra::bundled, and the layers' include folders to the package's one.
function(palestra_export target)
  get_property(exported TARGET ${target} PROPERTY EXPORT_NAME)
  if(exported)
    return()
  endif()
  get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM links REPLACE "^.+$" "$<BUILD_INTERFACE:\\0>" OUTPUT_VARIABLE in_build)
  list(FILTER links INCLUDE REGEX "palestra_")
  list(TRANSFORM links REPLACE "^.*palestra_([a-z_0-9]+).*$" "\\1" OUTPUT_VARIABLE names)
  list(TRANSFORM names REPLACE "^.+$" "$<INSTALL_INTERFACE:Palestra::\\0>" OUTPUT_VARIABLE installed)
  string(REGEX REPLACE "^palestra_" "" own_name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${own_name}
    INTERFACE_LINK_LIBRARIES "${in_build};${installed};$<INSTALL_INTERFACE:Palestra::bundled>")
  target_compile_features(${target} INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
  install(TARGETS ${target} EXPORT Palestra INCLUDES DESTINATION ${headers})
  foreach(name IN LISTS names)
    palestra_export(palestra_${name})
  endforeach()
endfunction()

palestra_export(palestra_bots)
palestra_export(palestra_runtime)
if(PALESTRA_TRAINING)
  palestra_export(palestra_cli)
  install(FILES cli/cli.hpp cli/presets.hpp DESTINATION ${headers}/cli)
endif()
install(DIRECTORY core config engine policies DESTINATION ${headers} FILES_MATCHING PATTERN *.hpp
  PATTERN libtorch EXCLUDE PATTERN native EXCLUDE PATTERN toml_library.hpp EXCLUDE REGEX "/config/[a-z]+$" EXCLUDE)
install(FILES tests/engine/game_suite.hpp DESTINATION ${headers}/tests/engine)
# Its version is part of the libraries' symbols, so a project must compile against this one.
get_target_property(json_folders nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp HINTS ${json_folders} REQUIRED)
install(DIRECTORY ${JSON_INCLUDE_DIR}/nlohmann DESTINATION ${headers})

set_target_properties(palestra_c PROPERTIES EXPORT_NAME c)
if(PALESTRA_SANITIZE)  # only then has it an RPATH, which would get the same empty entry
  set_target_properties(palestra_c PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${CMAKE_BUILD_RPATH}")
endif()
install(TARGETS palestra_c EXPORT Palestra INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES clients/c/palestra.h TYPE INCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/godot/addons DESTINATION ${data}/godot USE_SOURCE_PERMISSIONS)
install(DIRECTORY examples/liars_dice DESTINATION ${data}/examples PATTERN build* EXCLUDE PATTERN runs EXCLUDE)
# All that a build without training reads, for palestra_add_libraries and for other platforms.
install(FILES CMakeLists.txt LICENSE DESTINATION ${sources})
install(DIRECTORY clients cmake config core engine policies vendor DESTINATION ${sources}
  PATTERN __pycache__ EXCLUDE PATTERN .godot EXCLUDE PATTERN node_modules EXCLUDE)
install(FILES README.md DESTINATION ${documents})
install(DIRECTORY docs DESTINATION ${documents})

configure_package_config_file(cmake/PalestraConfig.cmake.in PalestraConfig.cmake
  INSTALL_DESTINATION ${package} PATH_VARS bundle sources)
write_basic_package_version_file(PalestraConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT Palestra NAMESPACE Palestra:: FILE PalestraTargets.cmake DESTINATION ${package})
install(FILES ${PROJECT_BINARY_DIR}/PalestraConfig.cmake ${PROJECT_BINARY_DIR}/PalestraConfigVersion.cmake
  cmake/AddLibraries.cmake cmake/Embed.cmake DESTINATION ${package})

set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_FILE_NAME palestra-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
