# shellcheck shell=bash
# Installs the toolchain and libraries into $deps. Sourced by ./run, which sets $root and $deps.
: "${root:?}" "${deps:?}"

micromamba_release=https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64
micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

say() { printf 'run: %s\n' "$*" >&2; }

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { printf '%s\n' "$output" >&2 && return 1; }
}

# once STAMP INPUTS COMMAND...: runs the command unless it has already succeeded with the same inputs.
once() {
  local wanted
  wanted=$(sha256sum <<<"$2")
  [[ -f $1 && $(<"$1") == "$wanted" ]] && return
  rm -f "$1"
  "${@:3}"
  printf '%s\n' "$wanted" >"$1"
}

# The set-up replaces these folders whole, so they must be its own. It leaves a lock or a stamp wherever it has been.
check_deps_folder() {
  local name
  [[ ! -e $deps/lock && ! -e $deps/env.done ]] || return 0
  for name in env caf gloo cuda system; do
    [[ -e $deps/$name ]] || continue
    say "$deps/$name is not Palestra's, and the set-up would replace it. Give PALESTRA_DEPS a folder of its own"
    exit 2
  done
}

install_micromamba() {
  if ! command -v curl >/dev/null; then
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    say "installing curl and ca-certificates with apt-get, to fetch micromamba"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq curl ca-certificates
  fi
  say "installing micromamba into $deps/bin from $micromamba_release"
  curl --fail --location --silent --show-error --create-dirs --output "$deps/bin/micromamba.part" "$micromamba_release"
  if [[ $(sha256sum <"$deps/bin/micromamba.part") != "$micromamba_sha256  -" ]]; then
    rm "$deps/bin/micromamba.part"
    say "the download is not micromamba's release: its SHA-256 should be $micromamba_sha256"
    exit 1
  fi
  chmod +x "$deps/bin/micromamba.part"
  mv "$deps/bin/micromamba.part" "$deps/bin/micromamba"
}

# install_conda_programs LIST FOLDER
install_conda_programs() {
  local PATH=$PATH:$deps/bin
  command -v micromamba >/dev/null || install_micromamba
  say "installing the programs of $1 into $2"
  rm -rf "$2"
  quietly micromamba create --yes --prefix "$2" --file "$1"
}

install_environment() {
  local PATH=$PATH:$deps/bin
  command -v micromamba >/dev/null || install_micromamba
  say "installing the compiler, LibTorch and the rest of environment.yml into $deps/env (about 2.6 GB)"
  rm -rf "$deps/env"
  quietly micromamba create --yes --prefix "$deps/env" --file "$root/environment.yml"
}

add_to_environment() {
  local PATH=$PATH:$deps/bin
  command -v micromamba >/dev/null || install_micromamba
  say "adding the packages of $1 to $deps/env"
  quietly micromamba install --yes --prefix "$deps/env" --file "$root/$1"
}

# install_additions LIST...: each is a file of cmake/. The stamps go when the environment does.
install_additions() {
  local list
  for list; do once "$deps/env/$list.done" "$(<"$root/cmake/$list.yml")" add_to_environment "cmake/$list.yml"; done
}

# Private package lists and unpacking by hand need no root, and leave the system as it is. CAF gets a folder of its
# own, so that the system's other headers never mix with the conda compiler's. So do Gloo's headers, which conda's
# LibTorch needs and lacks.
install_caf() {
  say "unpacking the distribution's CAF (libcaf-dev) into $deps/caf, and Gloo's headers (libgloo-dev) into $deps/gloo"
  local work=$deps/caf-download core
  local apt=(-o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o Debug::NoLocking=true)
  rm -rf "$work" "$deps/caf" "$deps/gloo"
  mkdir -p "$work/lists/partial" "$work/cache" "$deps/caf/include" "$deps/caf/lib" "$deps/gloo/include"
  # An unrelated source that fails to update is no reason to stop: the look-up below says whether CAF was listed.
  quietly apt-get "${apt[@]}" update || true
  core=$(apt-cache "${apt[@]}" depends libcaf-dev | grep -o 'libcaf-core0\.17[a-z0-9]*' | sort -u) || {
    say "apt lists no libcaf-dev 0.17. On Ubuntu, enable 'universe'; elsewhere, build with CMake (docs/installing.md)"
    return 1
  }
  (cd "$work" && quietly apt-get "${apt[@]}" download libcaf-dev "$core" libgloo-dev)
  for package in "$work"/*.deb; do dpkg-deb --extract "$package" "$work/files"; done
  mv "$work/files/usr/include/caf" "$deps/caf/include/"
  mv "$work/files/usr/include/gloo" "$deps/gloo/include/"
  mv "$work"/files/usr/lib/*/libcaf_core.so* "$deps/caf/lib/"
  cp "$work/files/usr/share/doc/$core/copyright" "$deps/caf/"
  rm -rf "$work"
}

install_missing() {
  if [[ $(uname -sm) != "Linux x86_64" ]]; then
    say "the automatic set-up is for x86-64 Linux; elsewhere, build with CMake (docs/installing.md)"
    return 1
  fi
  once "$deps/env.done" "$deps $(<"$root/environment.yml")" install_environment
  once "$deps/caf.done" "0.17 gloo" install_caf
}
