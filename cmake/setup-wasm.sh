# shellcheck shell=bash
# Builds with Emscripten, and checks the types of the npm package. Sourced by ./run, after setup-system.sh.
: "${root:?}" "${deps:?}"

# install_wasm_tool NAME: from clients/wasm/NAME.yml.
install_wasm_tool() {
  check_deps_folder
  mkdir -p "$deps/system"
  : >>"$deps/lock" # by which check_deps_folder knows the folder for its own
  (flock 9 && install_list "$1" "$root/clients/wasm/$1.yml" install_conda_programs) 9>"$deps/system/lock" >&2
}

configure_wasm() {
  say "configuring the build for WebAssembly"
  rm -f "$root/build-wasm/CMakeCache.txt"
  quietly emcmake cmake "$@"
}

# build_wasm_targets TARGET...: compiles in build-wasm/, and leaves the results in build/wasm/ and build/site/.
build_wasm_targets() {
  local folder=$root/build-wasm PATH=$deps/system/emscripten/bin:$PATH
  local options=(-S "$root" -B "$folder" -G Ninja -DPALESTRA_TRAINING=OFF -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
    -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DPALESTRA_WASM_DIR="$root/build/wasm" -DPALESTRA_SITE_DIR="$root/build/site")
  install_wasm_tool emscripten
  mkdir -p "$folder"
  (
    flock 9
    once "$folder/configured" "${options[*]} $(<"$deps/system/emscripten.done")" configure_wasm "${options[@]}"
    cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@"
  ) 9>"$folder/lock" >&2
}

check_wasm_types() {
  install_wasm_tool typescript
  local prefix=$deps/system/typescript
  CONDA_PREFIX=$prefix PATH=$prefix/bin:$PATH tsc --project "$root/clients/wasm"
}
