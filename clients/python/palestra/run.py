"""A run's folder: its options, history, provenance and players."""

import os
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from palestra import _arguments, _checks, _history
from palestra._arguments import Count
from palestra._history import Metrics


def holds_a_run(folder: Path) -> bool:
    """Whether training has begun in a folder. A config.toml alone may be anybody's."""
    return any((folder / name).exists() for name in ("checkpoints", "policy.safetensors", _history.FILE))


@dataclass(frozen=True, init=False)
class Run:
    """A run, which may still be training: each attribute reads the folder again. It does not need the program.

    It is a path too, and so stands for its policy wherever a player is taken.
    """

    path: Path
    """The folder, as an absolute path."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        folder = _checks.path(path).absolute()
        if not folder.exists():
            raise FileNotFoundError(f"there is no run at {folder}")
        if not holds_a_run(folder):
            raise ValueError(f"{folder} is not a run's folder: it has no policy, checkpoints or history")
        object.__setattr__(self, "path", folder)

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return str(self.path)

    @property
    def options(self) -> dict[str, Any]:
        """Every option of the latest invocation, by its dotted name. Paths are as they were typed."""
        file = self.path / "config.toml"
        try:
            nested = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise ValueError(f"{file} is damaged: {error}") from error
        nested.pop("relative_to", None)
        return dict(_arguments.flattened(nested, "."))

    @property
    def history(self) -> list[Metrics]:
        """The learning figures, as flat rows for `pandas.DataFrame`."""
        return _history.read(self.path / _history.FILE, "update")

    @property
    def evaluations(self) -> list[Metrics]:
        """Likewise, a row for each opponent of each evaluation."""
        return _history.read(self.path / _history.FILE, "evaluation")

    @property
    def provenance(self) -> list[dict[str, Any]] | None:
        """Each invocation of `train`, with its `machines`. None if the run recorded none."""
        invocations: list[dict[str, Any]] = []
        machines: list[dict[str, Any]] = []
        for line in filter(bytes.strip, _history.lines_of(self.path / "provenance.jsonl")):
            entry = _history.parse_object(line)
            if entry is None:
                machines = []  # The line may have been an invocation, and the next machines its own.
            elif (kind := entry.pop("kind", None)) == "invocation":
                machines = []
                invocations.append({**entry, "machines": machines})
            elif kind == "machine":
                machines.append(entry)
        return invocations or None

    @property
    def snapshots(self) -> list[int]:
        """The decisions at which the run has kept its policy for good, in order."""
        files = self.path.glob("snapshots/*.safetensors")
        return sorted(int(file.stem) for file in files if file.stem.isdecimal())

    def player(self, at: Count | None = None, *, level: str | float | None = None) -> str:
        """A player's name, for `load`, an environment's opponent, or the command line.

        Args:
            at: The policy nearest so many decisions, such as `"10M"`. By default, the run's policy.
            level: `easy`, `normal`, `hard`, `expert`, or a number from 0 to 1.
        """
        moment = "" if at is None else f"@{_arguments.count(at, 'at')}"
        return f"{self.path}{moment}{'' if level is None else f':{level}'}"
