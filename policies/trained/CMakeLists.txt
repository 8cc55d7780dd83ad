# The definition of a policy's bytes. The assembler takes the file in whole, which is many times quicker to build.
function(palestra_champion_by_assembler variable symbol file)
  set(enter ".pushsection .rodata")
  set(leave ".popsection")
  set(hidden [[__attribute__((visibility("hidden")))]])
  if(WIN32)
    set(enter [[.section .rdata,"dr"]])
    set(leave ".text")
    set(hidden "")
  elseif(APPLE)
    set(enter ".pushsection __TEXT,__const")
  elseif(EMSCRIPTEN)
    file(SIZE ${file} size)
    set(enter ".section .rodata.${symbol},\"\",@")
    set(leave ".size ${symbol}, ${size}")
  endif()
  # A compiler cache does not see what the assembler reads, so the source must change when the policy does.
  file(SHA256 ${file} digest)
  string(CONFIGURE [[
asm(R"(@enter@
@symbol@: .incbin "@file@"
@leave@)");
extern "C" @hidden@ const char @symbol@[] asm("@symbol@");
static_assert(sizeof("@digest@") > 1);
]] definition @ONLY)
  set(${variable} "${definition}" PARENT_SCOPE)
endfunction()

# Likewise for MSVC, which has no such assembler.
function(palestra_champion_by_array variable symbol file)
  file(READ ${file} digits HEX)
  string(REGEX REPLACE ".." "0x\\0,\n" bytes "${digits}")
  set(${variable} "static const unsigned char ${symbol}[] = {\n${bytes}};\n" PARENT_SCOPE)
endfunction()

# palestra_champions(SOURCE FILES...) writes a source file whose `shipped_champion` gives these policies, so that the
# program needs no file beside it.
function(palestra_champions source)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file STEM game)
    file(SIZE ${file} size)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    if(MSVC)
      palestra_champion_by_array(definition palestra_champion_${game} ${file})
    else()
      palestra_champion_by_assembler(definition palestra_champion_${game} ${file})
    endif()
    string(APPEND definitions "${definition}")
    string(APPEND cases
      "  if (game == \"${game}\") return {reinterpret_cast<const char*>(palestra_champion_${game}), ${size}};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [=[
#include "policies/trained/champions.hpp"
@definitions@
std::string_view palestra::shipped_champion([[maybe_unused]] std::string_view game) {
@cases@  return {};
}
]=])
endfunction()

if(NOT EMSCRIPTEN) # whose modules fetch theirs
  file(GLOB champions *.safetensors)
endif()
# The folder changes when a policy is added. A glob that is checked on every build would never leave nothing to do.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR})
palestra_champions(champions.cpp ${champions})
palestra_library(trained ${CMAKE_CURRENT_BINARY_DIR}/champions.cpp)
