# Finds the core of CAF 0.17, which ships no CMake package, and defines CAF::core. Set CAF_ROOT to choose one.
find_path(CAF_INCLUDE_DIR caf/actor_system.hpp)
find_library(CAF_CORE_LIBRARY caf_core)

if(CAF_INCLUDE_DIR)
  file(STRINGS ${CAF_INCLUDE_DIR}/caf/config.hpp version_line REGEX "^#define CAF_VERSION 17[0-9][0-9]$")
  set(CAF_IS_0_17 ${version_line})
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(CAF REQUIRED_VARS CAF_CORE_LIBRARY CAF_INCLUDE_DIR CAF_IS_0_17)

if(CAF_FOUND AND NOT TARGET CAF::core)
  add_library(CAF::core UNKNOWN IMPORTED)
  set_target_properties(CAF::core PROPERTIES
    IMPORTED_LOCATION ${CAF_CORE_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${CAF_INCLUDE_DIR}
    # A distribution's CAF may use a newer C library than the compiler's sysroot has. The machine's own supplies it.
    INTERFACE_LINK_OPTIONS LINKER:--allow-shlib-undefined)
endif()
