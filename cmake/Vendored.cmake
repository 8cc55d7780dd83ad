# A build without training takes its only two libraries from vendor/, and so needs nothing but a compiler.
include(CMakePackageConfigHelpers)

# Makes find_package(NAME) give the headers of vendor/NAME, whatever the machine has installed.
function(palestra_vendored name version)
  add_library(${name}::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${name}::${name} INTERFACE ${PROJECT_SOURCE_DIR}/vendor/${name})
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${name}-config.cmake)
  write_basic_package_version_file(${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${name}-config-version.cmake
    VERSION ${version} COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
endfunction()

palestra_vendored(tomlplusplus 3.3.0)
palestra_vendored(nlohmann_json 3.12.0)
