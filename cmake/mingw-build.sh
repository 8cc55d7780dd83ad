#!/usr/bin/env bash
# The older name of ./run build windows.
exec "$(dirname "${BASH_SOURCE[0]}")/../run" build windows "$@"
