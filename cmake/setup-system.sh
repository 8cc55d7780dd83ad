# shellcheck shell=bash
# Installs the programs that ./run test --system tests against, and Biome, into $deps/system. Sourced by ./run, after
# setup.sh.
: "${root:?}" "${deps:?}"

# unpack_debian_programs LIST FOLDER [APT OPTION...]: the listed packages, with whatever they need that this machine
# lacks. They are unpacked and not installed, so that this needs no root, adds no users and starts no daemons.
unpack_debian_programs() {
  say "unpacking the programs of $1 into $2"
  local work=$2-download packages package
  local apt=(-o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o Debug::NoLocking=true "${@:3}")
  mapfile -t packages < <(grep '^[a-z0-9]' "$1")
  rm -rf "$work" "$2"
  mkdir -p "$work/lists/partial" "$work/cache/archives/partial"
  # An unrelated source that fails to update is no reason to stop: the download says whether the packages were listed.
  quietly apt-get "${apt[@]}" update || true
  quietly apt-get "${apt[@]}" install --yes --download-only --reinstall --no-install-recommends "${packages[@]}"
  for package in "$work"/cache/archives/*.deb; do dpkg-deb --extract "$package" "$2"; done
  rm -rf "$work"
}

# unpack_unstable_programs LIST FOLDER: likewise from Debian unstable, on this machine's own mirror. The packages bring
# all that they need, down to the C library, and so must be started through the folder's own loader.
unpack_unstable_programs() {
  local mirror
  mirror=$(apt-get indextargets --no-release-info --format "\$(REPO_URI)" | grep -E '/debian/?$' | sort -u | head -n 1) || {
    say "apt has no Debian mirror, so the programs of $1 are left out"
    return
  }
  printf 'deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s unstable main\n' "$mirror" >"$2.list"
  unpack_debian_programs "$1" "$2" -o "Dir::Etc::SourceList=$2.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Status=/dev/null
}

# install_list NAME LIST INSTALLER: fills $deps/system/NAME, and does so again when the list changes.
install_list() { once "$deps/system/$1.done" "$deps $(<"$2")" "$3" "$2" "$deps/system/$1"; }

install_windows_programs() { install_list windows "$root/tests/clients/windows.txt" unpack_debian_programs; }

install_linters() {
  mkdir -p "$deps/system"
  (
    flock 9
    install_list linters "$root/cmake/linters.yml" install_conda_programs
  ) 9>"$deps/system/lock" >&2
}

install_system_programs() {
  mkdir -p "$deps/system"
  (
    flock 9
    install_list conda "$root/tests/deploy/environment.yml" install_conda_programs
    install_list debian "$root/tests/deploy/debian.txt" unpack_debian_programs
    install_list godot "$root/tests/clients/godot/unstable.txt" unpack_unstable_programs
    install_list shells "$root/tests/system/shells.yml" install_conda_programs
    install_windows_programs
  ) 9>"$deps/system/lock" >&2
}
