# shellcheck shell=bash
# Installs Mono into $deps/system, and lints C# with it. Sourced by ./run, after setup-system.sh.
: "${root:?}" "${deps:?}"

install_mono() {
  mkdir -p "$deps/system"
  (
    flock 9
    install_list mono "$root/cmake/mono.yml" install_conda_programs
  ) 9>"$deps/system/lock" >&2
}

# Compiles the binding for the desktop and for iOS, and then its tests.
lint_csharp() (
  install_mono
  local out platform
  local csc=("$deps/system/mono/bin/csc" -nologo -warn:4 -warnaserror -langversion:7.3)
  out=$(mktemp -d)
  trap 'rm -rf "$out"' EXIT
  for platform in UNITY_IOS UNITY_STANDALONE; do
    "${csc[@]}" -target:library -define:"$platform" -doc:"$out/doc.xml" -out:"$out/Palestra.Runtime.dll" \
      "$root"/clients/csharp/Runtime/*.cs
  done
  "${csc[@]}" -reference:"$out/Palestra.Runtime.dll" -out:"$out/checks.exe" "$root"/tests/clients/csharp/*.cs
)
