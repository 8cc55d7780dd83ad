include(Embed)

# palestra_include_root(VARIABLE LAYER) gives the folder to search for a layer's headers.
#
# Headers are included by their path from the project's root, but the root is on no include path: each layer gets a
# folder that links to that layer alone. Including a layer that a target does not link therefore fails to compile.
function(palestra_include_root variable layer)
  if(CMAKE_HOST_WIN32) # where a link needs a privilege
    set(${variable} ${PROJECT_SOURCE_DIR} PARENT_SCOPE)
    return()
  endif()
  set(folder ${PROJECT_BINARY_DIR}/include/${layer})
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${layer} ${folder}/${layer} SYMBOLIC)
  set(${variable} ${folder} PARENT_SCOPE)
endfunction()

# palestra_library(NAME SOURCES...) adds the static library palestra_NAME.
function(palestra_library name)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REGEX MATCH "^[^/]+" layer ${folder})
  palestra_include_root(include_root ${layer})
  add_library(palestra_${name} STATIC ${ARGN})
  target_include_directories(palestra_${name} PUBLIC $<BUILD_INTERFACE:${include_root}>)
endfunction()

# palestra_use_torch(TARGET) links LibTorch privately: official builds carry old headers of Protobuf and fmt, which must
# never reach a target that uses those. Its headers come first, since another library's prefix may hold a second LibTorch.
function(palestra_use_torch target)
  target_link_libraries(${target} PRIVATE torch)
  # Official builds export parts of an older C++ library, whose std::filesystem::remove_all crashes. Ours must come first.
  # Another project's compiler may have an older one than ours needs, so there PalestraConfig.cmake names the package's.
  target_link_options(${target} PUBLIC "$<BUILD_INTERFACE:LINKER:--push-state,--no-as-needed,-lstdc++,--pop-state>")
  target_include_directories(${target} SYSTEM BEFORE PRIVATE ${TORCH_INCLUDE_DIRS})
endfunction()

# palestra_messages(NAME) compiles NAME.proto into the library palestra_NAME. Generated code is a target of its own, so
# that our warnings and linters leave it alone.
function(palestra_messages name)
  set(generated ${PROJECT_BINARY_DIR}/generated/${name})
  file(MAKE_DIRECTORY ${generated})
  add_custom_command(
    OUTPUT ${generated}/${name}.pb.cc ${generated}/${name}.pb.h
    COMMAND protobuf::protoc --cpp_out=${generated} -I${CMAKE_CURRENT_SOURCE_DIR} ${name}.proto
    DEPENDS ${name}.proto)
  add_library(palestra_${name} STATIC ${generated}/${name}.pb.cc)
  target_compile_options(palestra_${name} PRIVATE -w)
  target_include_directories(palestra_${name} SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
  target_link_libraries(palestra_${name} PUBLIC protobuf::libprotobuf)
  add_dependencies(generated_sources palestra_${name})
endfunction()
