"""One native match of Clash, and the Python players at it."""

import json
import secrets
from typing import Any, NamedTuple

from palestra import _checks
from palestra.clash.actions import encode_action
from palestra.clash.facts import View
from palestra.clash.players import PlayerInterface, RLAgentPlayer, native_seat
from palestra.clash.state import State, arena_of
from palestra.errors import ResetNeeded
from palestra.rules import Options


class Standing(NamedTuple):
    """How a match stands. The pairs are by seat."""

    frame: int
    over: bool
    winner: int | None
    earned: tuple[float, float]
    valid: tuple[bool, bool]
    elixir: tuple[float, float]
    crowns: tuple[int, int]


class Match:
    """Steps of `frames_per_step` frames. Each seat takes the action that it is given, or else asks its player.

    An `RLAgentPlayer` is asked once in `model_interval` frames, or at every step if that is less often.
    """

    def __init__(
        self, options: Options, players: tuple[PlayerInterface | None, PlayerInterface | None], model_interval: int = 1
    ) -> None:
        self._model_interval = model_interval
        self.arena = arena_of(options)
        self.players = players
        seats = [(None, 1) if player is None else native_seat(player, self.arena) for player in players]
        self.in_python = [player if seat[0] is None else None for player, seat in zip(players, seats, strict=True)]
        self._native = self.arena.matches(1, seats, keep_records=True)
        self._standing: Standing | None = None

    @property
    def standing(self) -> Standing:
        """Raises `ResetNeeded` before the first deal."""
        if self._standing is None:
            raise ResetNeeded("no match has begun: call reset() first")
        return self._standing

    def deal(self, seed: int | None) -> None:
        """Begins a match. Without a seed, it is the next of the last seed's series."""
        seed = _checks.seed(seed)
        if seed is None and self._standing is None:
            seed = secrets.randbits(64)  # only now, so that copies made before do not all play the same matches
        for player in self.players:
            if player is not None:
                player.reset()
        if seed is not None:
            self._native.seed(0, seed)
        self._standing = Standing(*self._native.deal(0))

    def step(self, first: int | None = None, second: int | None = None, steps: int = 1) -> Standing:
        """Runs up to `steps` steps. If a player raises an exception, its step does not happen."""
        if self.standing.over:
            raise ResetNeeded("the match is over: call reset() to begin another")
        if self.in_python == [None, None]:
            self._standing = Standing(*self._native.step(0, (first, second), steps))
            return self._standing
        for _ in range(steps):
            actions = self._ask(0) if first is None else first, self._ask(1) if second is None else second
            self._standing = Standing(*self._native.step(0, actions, 1))
            if self._standing.over:
                break
        return self.standing

    def _ask(self, seat: int) -> int | None:
        player = self.in_python[seat]
        interval = self._model_interval if isinstance(player, RLAgentPlayer) else 1
        if player is None or self.standing.frame % interval >= self.arena.step:
            return None
        return encode_action(player.get_action(self.state(seat)))

    def view(self, seat: int) -> View:
        """All that a seat may know."""
        return self._native.view(0, seat)

    def state(self, seat: int) -> State:
        """What a seat sees."""
        return self.arena.state(self.view(seat))

    def refusal(self, seat: int, action: int) -> str | None:
        """Why a seat may not take an action, if it may not."""
        return self._native.refusal(0, seat, action)

    def scene(self) -> dict[str, Any]:
        """What the web table would draw for seat 0."""
        scene: dict[str, Any] = json.loads(self._native.scene(0, 0))
        return scene

    def record(self) -> dict[str, Any]:
        """The match so far."""
        record: dict[str, Any] = json.loads(self._native.record(0))
        return record if self.standing.over else {**record, "until": self.standing.frame}

    def info(self, seat: int) -> dict[str, Any]:
        """What an environment reports of a seat, besides its state and its mask."""
        now = self.standing
        return {
            "action_valid": now.valid[seat],
            "elixir": now.elixir[seat],
            "towers_destroyed": now.crowns[seat],
            "winner": -1 if now.winner is None else now.winner,
        }
