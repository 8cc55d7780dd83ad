# shellcheck shell=bash
# Builds the libraries that games ship for other systems. Sourced by ./run, after setup-browser.sh.
: "${root:?}" "${deps:?}"

install_cross_compiler() {
  install_list googletest "$root/cmake/cross/googletest.txt" unpack_debian_programs
  if [[ $1 == arm64 ]]; then
    install_list arm64 "$root/cmake/cross/arm64.txt" unpack_debian_programs
  else
    install_list zig "$root/cmake/cross/zig.txt" install_python_packages
  fi
}

# configure_cross FOLDER OPTION...: what CMake has found out about an earlier compiler must not stay.
configure_cross() {
  say "configuring the build in $1"
  quietly cmake --fresh -B "$@"
}

# build_cross PLATFORM [TARGET...]: the C library, the Godot extension, the Unity package and any other targets named,
# in build-PLATFORM/.
build_cross() {
  local folder=$root/build-$1
  local options=(-S "$root" -G Ninja --toolchain "$root/cmake/cross/$1.cmake" -DCMAKE_BUILD_TYPE=MinSizeRel
    -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DPALESTRA_TRAINING=OFF -DPALESTRA_TESTS=ON
    -DPALESTRA_GOOGLETEST_SOURCE="$deps/system/googletest/usr/src/googletest")
  if [[ $1 == arm64 ]]; then
    options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    local -x PATH=$PATH:$deps/system/arm64/usr/bin LD_LIBRARY_PATH=$deps/system/arm64/usr/lib/x86_64-linux-gnu
  else
    local -x PATH=$deps/system/zig/ziglang:$PATH ZIG_GLOBAL_CACHE_DIR=$deps/system/zig-cache
  fi
  check_deps_folder
  mkdir -p "$deps/system" "$folder"
  (
    flock 9
    install_missing
    install_additions python # for pip
  ) 9>"$deps/lock"
  (
    flock 9
    install_cross_compiler "$1"
  ) 9>"$deps/system/lock"
  (
    flock 9
    once "$folder/configured" "${options[*]} $(cat "$deps/env.done" "$root"/cmake/cross/*)" \
      configure_cross "$folder" "${options[@]}"
    ninja -C "$folder" -j "$(nproc)" palestra_c palestra_godot palestra_unity "${@:2}"
  ) 9>"$folder/lock" >&2
}
