"""Finds the `palestra` program, and runs one of its commands so that it never outlives this interpreter."""

import codecs
import contextlib
import importlib.metadata
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import urllib.parse
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from palestra import _checks, _native
from palestra.errors import CommandError, UsageError

Binary: TypeAlias = str | os.PathLike[str] | None

_POLL_SECONDS = 0.05
_WRONG_USAGE = 2
# Its input ends when this interpreter does, even by SIGKILL. It then asks its process group to save and stop.
_WATCHDOG = ("/bin/sh", "-c", "read -r line; kill -TERM 0")


def find_binary(given: Binary) -> str:
    """The argument, or else PALESTRA_BINARY, the checkout's build, or the PATH."""
    for source, named in (("binary", given), ("PALESTRA_BINARY", os.environ.get("PALESTRA_BINARY") or None)):
        if named is None:
            continue
        path = _checks.path(named)
        is_bare_name = isinstance(named, str) and os.sep not in named
        if found := shutil.which(path if is_bare_name else path.absolute()):
            return found
        raise FileNotFoundError(f"{source} is {os.fspath(named)!r}, which is not a program that can be run")
    for candidate in (*(f"{build}/bin/palestra" for build in _build_folders()), "palestra"):
        if found := shutil.which(candidate):
            return found
    raise FileNotFoundError(
        "cannot find the palestra program, which this package does not include. Build it in a checkout with "
        "'./run build palestra', and then pass binary=, set PALESTRA_BINARY, or put it on the PATH"
    )


def _build_folders() -> Iterator[Path]:
    """The one that this package is imported from, and that of the checkout which pip installed it from."""
    yield from (folder for folder in Path(_native.__file__).parents[2:3] if (folder / "CMakeCache.txt").exists())
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        origin = json.loads(importlib.metadata.distribution("palestra").read_text("direct_url.json") or "{}")
        if "dir_info" in origin:
            yield Path(urllib.parse.unquote(urllib.parse.urlsplit(origin["url"]).path)) / "build"


class Process:
    """A command with `--json`, in a process group of its own, so that Ctrl-C reaches only Python.

    Its output goes to nameless files. A pipe that nobody read would fill up, and halt the training.
    """

    def __init__(self, binary: Binary, command: str, flags: Sequence[str], words: Sequence[str], verbose: bool) -> None:
        line = [find_binary(binary), command, "--json", *flags, "--", *words]
        variables = {"PALESTRA_PYTHON": sys.executable, **os.environ}
        self.log = ""
        self.was_stopped = False
        self._verbose = verbose
        self._output = ""
        self._bytes_logged = 0
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._ended = False
        self._lock = threading.RLock()  # One thread may stop what another is waiting for.
        with contextlib.ExitStack() as resources:
            self._stdout = resources.enter_context(tempfile.TemporaryFile())
            self._stderr = resources.enter_context(tempfile.TemporaryFile())
            watchdog = resources.enter_context(subprocess.Popen(_WATCHDOG, stdin=subprocess.PIPE, process_group=0))
            resources.callback(watchdog.terminate)  # A fork of this interpreter would keep its input open.
            self._child = subprocess.Popen(
                line,
                stdin=subprocess.DEVNULL,
                stdout=self._stdout,
                stderr=self._stderr,
                env=variables,
                process_group=watchdog.pid,
            )
            self._resources = resources.pop_all()

    @property
    def pid(self) -> int:
        """The program's."""
        return self._child.pid

    def poll(self, seconds: float = _POLL_SECONDS) -> bool:
        """Waits a moment for the end, takes in what has been logged, and says whether the program has ended."""
        if self._ended:
            return True
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(seconds)
        with self._lock:
            if not self._ended:
                self._collect()
        return self._ended

    def _collect(self) -> None:
        has_exited = self._child.returncode is not None
        # The program shares the file's offset, which pread leaves alone.
        while logged := os.pread(self._stderr.fileno(), 1 << 16, self._bytes_logged):
            self._bytes_logged += len(logged)
            text = self._decoder.decode(logged)
            self.log += text
            if self._verbose:
                sys.stderr.write(text)
        if has_exited:
            self._stdout.seek(0)
            self._output = self._stdout.read().decode(errors="replace")
            self._ended = True
            self._resources.close()

    def stop(self) -> None:
        """Has the program save and end, and waits for that. A Ctrl-C meanwhile kills it."""
        if self.poll(0):
            return
        self.was_stopped = True
        try:
            self._child.terminate()
            self._child.wait()
        finally:
            self._child.kill()
            self._child.wait()
            self.poll()

    def result(self) -> dict[str, Any]:
        """What the program printed, once it has ended. Raises its error, if it failed."""
        if self._child.returncode != 0:
            raise self.error(self._complaint())
        try:
            return dict(json.loads(self._output))
        except (TypeError, ValueError):
            raise self.error("the program printed no result: is it palestra?") from None

    def pass_on_warnings(self) -> None:
        """The program's warnings become Python's, unless its log has been shown."""
        for line in [] if self._verbose else self.log.splitlines():
            if line.startswith("warning: "):
                warnings.warn(line.removeprefix("warning: "), stacklevel=4)

    def error(self, message: str) -> CommandError:
        """An exception with the program's status and log."""
        error = (UsageError if self._child.returncode == _WRONG_USAGE else CommandError)(message)
        error.status, error.log = self._child.returncode, self.log
        return error

    def _complaint(self) -> str:
        status = self._child.returncode
        if status < 0:
            return f"palestra was killed by signal {-status} ({signal.strsignal(-status)})"
        _, found, message = ("\n" + self.log).rpartition("\npalestra: ")
        if found:
            return message.strip()
        lines = [line for line in self.log.splitlines() if not line.startswith("Run with --help")]
        ending = "\n".join(lines[-3:])
        return ending if status == _WRONG_USAGE else f"palestra ended with status {status}\n{ending}".strip()


def result_of(
    binary: Binary, command: str, flags: Sequence[str], words: Sequence[str], verbose: bool = False
) -> dict[str, Any]:
    """Runs a command to its end."""
    process = Process(binary, command, flags, words, verbose)
    try:
        while not process.poll():
            pass
    finally:
        process.stop()
    result = process.result()
    process.pass_on_warnings()
    return result
