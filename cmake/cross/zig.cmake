# What the toolchain files for Zig share. Zig must be on PATH, and `zig_target` set.
find_program(ZIG zig REQUIRED)

# CMake wants each tool to be one program, and Zig's are its subcommands.
function(palestra_zig_tool variable name)
  if(NOT ${variable})
    list(JOIN ARGN " " arguments)
    set(script ${CMAKE_BINARY_DIR}/zig-${name})
    file(WRITE ${script} "#!/bin/sh\nexec '${ZIG}' ${name} ${arguments} \"$@\"\n")
    file(CHMOD ${script} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(${variable} ${script} CACHE FILEPATH "")
  endif()
endfunction()

# Zig builds its C++ library anew for each level of optimisation. With -Os here, CMake's checks share the build's.
palestra_zig_tool(CMAKE_C_COMPILER cc -target ${zig_target} -Os)
palestra_zig_tool(CMAKE_CXX_COMPILER c++ -target ${zig_target} -Os)
palestra_zig_tool(CMAKE_AR ar)
palestra_zig_tool(CMAKE_RANLIB ranlib)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF) # Zig's takes no --dependency-file
