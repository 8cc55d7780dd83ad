#!/usr/bin/env bash
# ./run names this in PALESTRA_PYTHON_SETUP, so that Python is installed only once the program asks for it.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps=${PALESTRA_DEPS:?}
# shellcheck source=cmake/setup.sh
source "$root/cmake/setup.sh"

exec 9>"$deps/lock" >&2
flock 9
install_additions python
