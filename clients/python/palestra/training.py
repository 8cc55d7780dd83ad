"""Training with the `palestra` program, from Python."""

import contextlib
import itertools
import os
import re
import warnings
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from palestra import _arguments, _checks, _history
from palestra._arguments import Count, Duration
from palestra._history import Metrics
from palestra._process import Binary, Process
from palestra.errors import CommandError
from palestra.rules import Options
from palestra.run import Run, holds_a_run


def train(
    game: str | os.PathLike[str],
    options: Options | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    decisions: Count | None = None,
    time: Duration | None = None,
    seed: int | None = None,
    workers: int | None = None,
    serial: bool = False,
    flags: Sequence[str] = (),
    verbose: bool = False,
    binary: Binary = None,
) -> "Training":
    """Starts `palestra train`, and returns once the run is under way. Loop over the result, or call its `wait()`.

    Args:
        game: A preset, a TOML file, or an environment's name, such as `gymnasium:CartPole-v1`.
        options: Overrides, nested or by dotted names.
        out: The run's folder. By default a new one: `runs/GAME-1`, `runs/GAME-2` and so on.
        resume: Carries on with the run in `out`, if there is one. Without this, that is a `FileExistsError`.
        decisions: The run's total length.
        time: How long to train now.
        seed: Of a new run.
        workers: Local workers.
        serial: Uses one thread, and gives the same bits for the same seed.
        flags: Any others of the command's, such as `["--metrics", "127.0.0.1:9100"]`.
        verbose: Copies the program's log to `sys.stderr`.
        binary: The program. By default PALESTRA_BINARY, the checkout's build, or the one on the PATH.
    """
    name = _arguments.word(game, "game")
    if isinstance(flags, str):
        raise _checks.wrong_type("flags", "a list of words", flags)
    line = [
        *_arguments.assignments(options, "options"),
        *_arguments.counts(decisions=decisions, seed=seed, workers=workers),
        *([] if time is None else [f"--for={_arguments.duration(time, 'time')}"]),
        *(["--serial"] if serial else []),
        *map(str, flags),
    ]
    if out is None and resume:
        raise ValueError("resume needs out, the folder of the run")
    folder = _new_folder(name) if out is None else _checks.path(out).absolute()
    if not resume and holds_a_run(folder):
        raise FileExistsError(f"{folder} holds a run already: pass resume=True to carry on with it, or another out")
    try:
        return Training(folder, name, line, verbose, binary)
    except BaseException:
        if out is None and not holds_a_run(folder):
            with contextlib.suppress(OSError):
                (folder / "lock").unlink(missing_ok=True)
                folder.rmdir()
        raise


def _new_folder(game: str) -> Path:
    """Creating it is what claims it, so trials that start at once get one each."""
    name = Path(game).stem if game.lower().endswith(".toml") else game.rpartition(":")[2]
    name = re.sub(r"\W+", "-", name).strip("-")[:60] or "run"
    runs = Path("runs").absolute()
    runs.mkdir(exist_ok=True)
    taken = (path.name.removeprefix(f"{name}-") for path in runs.glob(f"{name}-*"))
    number = max(map(int, filter(str.isdecimal, taken)), default=0)
    while True:
        number += 1
        with contextlib.suppress(FileExistsError):
            (folder := runs / f"{name}-{number}").mkdir()
            return folder


def _stop_abandoned(process: Process, folder: Path, owner: int) -> None:
    if os.getpid() == owner and not process.poll(0):
        process.stop()
        warnings.warn(f"nothing waited for the training in {folder}, so it was stopped: call wait()", stacklevel=1)


class Training:
    """What `train` gives. A loop over it yields each new line of the history, as `Run` gives them.

    Leaving that loop or a `with` block in any way stops the training, and saves the run. So does the end of this
    object or of the interpreter.
    """

    def __init__(self, folder: Path, game: str, flags: Sequence[str], verbose: bool, binary: Binary) -> None:
        self.summary: dict[str, Any] | None = None
        """The command's JSON, once it has ended. `finished` is false if it was stopped."""
        self._history = folder / _history.FILE
        self._concluded = False
        earlier_lines = _history.lines_of(self._history)
        earlier_invocations = _count_invocations(folder)
        self._process = Process(binary, "train", [f"--out={folder}", *flags], [game], verbose)
        weakref.finalize(self, _stop_abandoned, self._process, folder, os.getpid())
        # The invocation is recorded once the program saves on a signal, and has cut the history back to the checkpoint.
        try:
            while _count_invocations(folder) == earlier_invocations:
                if self._process.poll():
                    self._process.result()
                    break
        except BaseException:
            self._process.stop()
            raise
        self.run = Run(folder)
        """The run, which can be read and played while it trains."""
        pairs = zip(earlier_lines, _history.lines_of(self._history), strict=False)
        self._offset = sum(len(kept) for kept, _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))

    @property
    def pid(self) -> int:
        """The program's process id."""
        return self._process.pid

    @property
    def log(self) -> str:
        """What the program has written to standard error so far."""
        self._process.poll(0)
        return self._process.log

    def __iter__(self) -> Iterator[Metrics]:
        with self._stopping_if_left():
            ended = False
            while not ended:
                ended = self._process.poll()
                yield from self._new_metrics()
        self._conclude()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            self.stop()
        else:
            self._stop_without_raising()

    def wait(self) -> Run:
        """Waits for the end, and gives the run. Raises `CommandError` if it failed, or something else stopped it."""
        with self._stopping_if_left():
            while not self._process.poll():
                pass
        self._conclude()
        return self.run

    def stop(self) -> Run:
        """Saves the run and ends the program, if it is still training, and gives the run."""
        self._process.stop()
        self._conclude()
        return self.run

    @contextlib.contextmanager
    def _stopping_if_left(self) -> Iterator[None]:
        try:
            yield
        except BaseException:  # A `break` is a GeneratorExit here.
            self._stop_without_raising()
            raise

    def _stop_without_raising(self) -> None:
        """For where an exception would be lost, or would hide another. `wait` and `stop` still raise it."""
        is_news = not self._concluded
        try:
            self.stop()
        except CommandError as error:
            if is_news:
                warnings.warn(f"the training in {self.run} failed: {error}", stacklevel=1)

    def _conclude(self) -> None:
        is_first, self._concluded = not self._concluded, True
        self.summary = self._process.result()
        if is_first:
            self._process.pass_on_warnings()
        if not self.summary["finished"] and not self._process.was_stopped:
            raise self._process.error(f"a signal stopped the training early; it is saved in {self.run}")

    def _new_metrics(self) -> Iterator[Metrics]:
        try:
            history = self._history.open("rb")
        except FileNotFoundError:
            return  # The folder has been moved or deleted. The program follows it, or says what is wrong.
        with history:
            history.seek(self._offset)
            lines = [line for line in history.read().splitlines(keepends=True) if line.endswith(b"\n")]
        for line in lines:
            self._offset += len(line)
            if metrics := _history.parse_metrics(line):
                yield metrics


def _count_invocations(folder: Path) -> int:
    return len(Run(folder).provenance or ()) if holds_a_run(folder) else 0
