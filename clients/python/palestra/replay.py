"""A bounded store of episodes, for offline training."""

import collections
import copy
import gzip
import json
import os
import secrets
import shutil
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np

from palestra import _checks
from palestra._episodes import ListedEpisode, RecordedEpisode, Transition, read_episode
from palestra.clash.observations import DOCUMENTS, ObservationEncoder, ObservationType

DEFAULT_EPISODES = 10_000
MAX_EPISODES = 2**31 - 1
MAX_LINE_BYTES = 64 << 20
MAX_BATCH = 1 << 20


class ReplayBuffer:
    """The latest episodes. A match is kept as its seed and moves, a few kilobytes, and played again when sampled.

    Pass one to an environment as `record_to`, or add episodes yourself.

    Args:
        max_episodes: Past this many, the oldest is dropped. The default is 10,000, or more if loading needs more.
        seed: Of the sampling.
    """

    def __init__(self, max_episodes: int | None = None, seed: int | None = None) -> None:
        self._grows = max_episodes is None
        self.max_episodes = _checks.between(
            DEFAULT_EPISODES if self._grows else max_episodes, "max_episodes", 1, MAX_EPISODES
        )
        self._episodes = collections.deque[RecordedEpisode | ListedEpisode](maxlen=self.max_episodes)
        self._random = np.random.default_rng(_checks.seed(seed))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = copy.copy(self)
        twin._episodes = self._episodes.copy()  # an episode never changes
        twin._random = copy.deepcopy(self._random)
        return twin

    def __len__(self) -> int:
        return len(self._episodes)

    @property
    def episodes(self) -> list[dict[str, Any]]:
        """A copy of each episode in the form that `add_episode` takes, oldest first."""
        return [json.loads(each.line) if isinstance(each, RecordedEpisode) else each.unfold(0) for each in self._held()]

    def add_episode(self, episode: Mapping[str, Any]) -> None:
        """Adds a finished match's record, or a mapping of Clash's `states`, `actions`, `rewards` and `metadata`."""
        read = read_episode(episode)
        if len(read.line) >= MAX_LINE_BYTES:
            raise ValueError(f"an episode is at most {MAX_LINE_BYTES} bytes of JSON")
        self._episodes.append(read)

    def sample_batch(self, batch_size: int) -> list[dict[str, Any]]:
        """Up to that many different episodes, each with its `states`, `actions`, `rewards` and `metadata`.

        A record with no seat named `agent` is seen from any of its seats.
        """
        held = self._held()
        count = min(_checks.between(batch_size, "batch_size", 0, 2**63 - 1), len(held))
        chosen = [held[index] for index in self._random.choice(len(held), count, replace=False)]
        return [episode.unfold(int(self._random.choice(list(episode.lengths)))) for episode in chosen]

    def sample_transitions(
        self, batch_size: int, obs_type: ObservationType | str = ObservationType.FEATURE_VECTOR
    ) -> dict[str, Any]:
        """Decisions drawn evenly, with replacement, from episodes of one game. `obs_type` is for Clash.

        Returns arrays of `observations`, `action_masks`, `actions`, `rewards`, `next_observations`,
        `next_action_masks` and `dones`.
        """
        count = _checks.between(batch_size, "batch_size", 1, MAX_BATCH)
        encoder = ObservationEncoder(obs_type)
        lives = [(episode, seat, length) for episode in self._held() for seat, length in episode.lengths.items()]
        if len(games := {episode.kind for episode, _, _ in lives}) > 1:
            raise ValueError(f"a batch is of one game, and the buffer holds {', '.join(sorted(games))}")
        starts = np.cumsum([0, *(length for _, _, length in lives)])
        if starts[-1] == 0:
            raise ValueError("the buffer holds no decisions")

        drawn = self._random.integers(starts[-1], size=count)
        owners = np.searchsorted(starts, drawn, side="right") - 1
        rows: list[Transition] = []
        for owner in np.unique(owners):
            episode, seat, _ = lives[owner]
            rows += episode.transitions(seat, (drawn[owners == owner] - starts[owner]).tolist(), encoder)
        columns = zip(*(rows[index] for index in self._random.permutation(count)), strict=True)
        unstacked = ("observations", "next_observations") if encoder.obs_type in DOCUMENTS else ()
        named = zip(Transition._fields, columns, strict=True)
        return {name: column if name in unstacked else _stack(column) for name, column in named}

    def save_to_disk(self, path: str | os.PathLike[str]) -> None:
        """Writes gzipped JSON Lines, an episode to a line.

        A saved buffer is replaced whole or not at all. Any other file raises `FileExistsError`, and is left alone.
        """
        target = Path(os.path.realpath(_checks.path(path)))  # a link stays a link
        if target.exists() and not _is_saved_buffer(target):
            raise FileExistsError(f"{path} exists and is not a saved ReplayBuffer: remove it, or choose another path")
        draft = target.with_name(f"{target.name}.{secrets.token_hex(4)}.part")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                with gzip.GzipFile("", "wb", fileobj=file, mtime=0) as packed:
                    packed.writelines(f"{episode.line}\n".encode() for episode in self._held())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)

    def load_from_disk(self, path: str | os.PathLike[str]) -> "ReplayBuffer":
        """Adds the episodes of a saved buffer, or of any file of match records, and returns this buffer.

        A damaged file raises a `ValueError` that names the line, and adds nothing.
        """
        loaded = ReplayBuffer(MAX_EPISODES if self._grows else self.max_episodes)
        for number, line in _lines(_checks.path(path)):
            try:
                loaded.add_episode(json.loads(line.decode("utf-8-sig")))
            except (TypeError, ValueError, OverflowError, RecursionError) as error:
                raise ValueError(f"{path}:{number}: {error}") from error
        if self._grows and len(self) + len(loaded) > self.max_episodes:
            self.max_episodes = len(self) + len(loaded)
            self._episodes = collections.deque(self._episodes, self.max_episodes)
        self._episodes.extend(loaded._episodes)
        return self

    def _held(self) -> list[RecordedEpisode | ListedEpisode]:
        """A list that another thread's additions leave alone."""
        return list(self._episodes)


def _stack(column: tuple[Any, ...]) -> Any:
    if isinstance(column[0], dict):
        return {key: _stack(tuple(each[key] for each in column)) for key in column[0]}
    return column if isinstance(column[0], tuple | str) else np.array(column)


def _is_saved_buffer(path: Path) -> bool:
    """Judges by the first line. An empty file passes too, as it holds nothing to lose."""
    if not path.is_file():
        return False
    try:
        with gzip.open(path) as packed:
            if line := packed.readline(MAX_LINE_BYTES + 1):
                read_episode(json.loads(line.decode("utf-8-sig")))
    except (TypeError, ValueError, OverflowError, RecursionError, EOFError, gzip.BadGzipFile, zlib.error):
        return False
    return True


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, numbered, of a file that may be gzipped."""
    with path.open("rb") as file:
        if not file.peek(1):
            raise ValueError(f"{path} is empty")
        source = gzip.GzipFile(fileobj=file) if file.peek(1).startswith(b"\x1f") else file
        try:
            for number, line in enumerate(iter(lambda: source.readline(MAX_LINE_BYTES + 1), b""), 1):
                if len(line) > MAX_LINE_BYTES:
                    raise ValueError(f"{path}:{number}: an episode is at most {MAX_LINE_BYTES} bytes of JSON")
                if line.removeprefix(b"\xef\xbb\xbf").strip():
                    yield number, line
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise ValueError(f"{path} is damaged: {error}") from error


def as_buffer(buffer: object) -> ReplayBuffer | None:
    """Reads the argument `record_to`."""
    if buffer is not None and not isinstance(buffer, ReplayBuffer):
        raise _checks.wrong_type("record_to", "a ReplayBuffer", buffer)
    return buffer
