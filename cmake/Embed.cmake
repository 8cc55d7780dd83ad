# palestra_embed(TARGET NAME FILE) builds a text file into a target: "embedded/NAME.hpp" declares it as the
# std::string_view palestra::embedded::NAME.
function(palestra_embed target name file)
  cmake_path(ABSOLUTE_PATH file)
  file(READ ${file} text)
  if(MSVC) # its literals hold 16 KB each
    string(REPLACE "\n" "\n)embedded\" R\"embedded(" text "${text}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  set(include_root ${PROJECT_BINARY_DIR}/generated/${target})
  file(CONFIGURE OUTPUT ${include_root}/embedded/${name}.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace palestra::embedded {
inline constexpr std::string_view @name@ = R"embedded(@text@)embedded";
}
]])
  target_include_directories(${target} SYSTEM PRIVATE ${include_root})
endfunction()
