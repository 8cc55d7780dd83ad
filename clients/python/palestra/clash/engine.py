"""A match between any two players, run frame by frame."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from palestra import _checks
from palestra.clash import options
from palestra.clash.actions import WAIT, Play, encode_action
from palestra.clash.facts import is_ladder
from palestra.clash.match import Match
from palestra.clash.players import AnyPlayer, HumanPlayer, as_player, copy_sharing_models
from palestra.clash.state import State, arena_of
from palestra.clash.window import Window
from palestra.errors import InvalidActionError
from palestra.rules import Options

MOST_FRAMES = 2**31 - 1


class ClashRoyaleEngine:
    """Two players in the arena. A match is dealt at once, and `reset` deals another.

    Args:
        player1, player2: Of seats 0 and 1: a `PlayerInterface`, or the name or path of one of Palestra's players.
        deck1, deck2: Eight cards' names each, or on the ladder a deck's name.
        fps: Frames in a second of the game.
        time_limit: Seconds before overtime.
        speed_multiplier: Multiplies the frames that `step` runs.
        rules: Any of Clash's options. Unless they set `frames_per_step`, players are asked at every frame, and an
            `RLAgentPlayer` at every 15th, as in an environment. On the ladder, all are asked once in `step_seconds`.
        seed: Decides the shuffles, and the native players' draws, of this match and the following ones.
    """

    def __init__(
        self,
        player1: AnyPlayer = "idle",
        player2: AnyPlayer = "idle",
        deck1: options.Deck | None = None,
        deck2: options.Deck | None = None,
        fps: int = options.FPS,
        time_limit: float = options.TIME_LIMIT,
        speed_multiplier: float = 1.0,
        *,
        rules: Options | None = None,
        seed: int | None = None,
    ) -> None:
        self.player1 = as_player(player1, "player1")
        self.player2 = as_player(player2, "player2")
        self.speed_multiplier = options.speed(speed_multiplier)
        chosen = options.match_options(rules, (deck1, deck2), fps, time_limit)
        model_interval = 1
        if not (options.is_set("frames_per_step", chosen) or is_ladder(chosen)):
            model_interval = arena_of(chosen).step
            chosen["frames_per_step"] = 1
        self._match = Match(chosen, (self.player1, self.player2), model_interval)
        self.fps = self._match.arena.facts.frame_rate
        self._frames_per_step = self._match.arena.step
        self._match.deal(seed)
        self._tell_elixir()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return copy_sharing_models(self, (self.player1, self.player2), memo)

    @property
    def current_frame(self) -> int:
        """The frames run so far."""
        return self._match.standing.frame

    @property
    def all_entities(self) -> list[dict[str, Any]]:
        """The standing towers and the troops, as seat 0 sees them: `kind`, `own`, `x`, `y`, `hp` and more."""
        if self._match.arena.facts.is_ladder:
            raise ValueError("all_entities is not for the ladder: get_state(0).to_view() has its towers and units")
        return [body for body in self._match.scene()["bodies"] if body["hp"] > 0]

    def reset(self, seed: int | None = None) -> State:
        """Resets the players, deals a match, and returns seat 0's state."""
        self._match.deal(seed)
        self._tell_elixir()
        return self._match.state(0)

    def step(self, frames: int = 1) -> tuple[State, State, bool]:
        """Runs `frames` times the speed multiplier, and at least one. Returns both states, and whether it is over."""
        self._match.step(steps=self._steps(_checks.between(frames, "frames", 1, MOST_FRAMES)))
        return self._outcome()

    def step_with_action(self, player_id: int, action: Play | None) -> tuple[State, State, bool]:
        """As `step()`, with one player's choices replaced by one play.

        Raises `InvalidActionError`, and runs nothing, if the rules forbid that play.
        """
        seat = _checks.between(player_id, "player_id", 0, 1)
        number = encode_action(action)
        if not self.is_done() and (refusal := self._match.refusal(seat, number)):
            raise InvalidActionError(refusal)
        self._step_with(seat, number, 1)
        if (rest := self._steps(1) - 1) and not self.is_done():
            self._step_with(seat, WAIT, rest)
        return self._outcome()

    def play(self, window: bool = False) -> int | None:
        """Runs the rest of the match, and returns the winner.

        With `window`, it runs in real time, until it ends or the window is closed. The first `HumanPlayer` is then
        at the bottom, and plays by clicking a card and then a tile.
        """
        if window:
            self._play_in_window()
        elif not self.is_done():
            self._match.step(steps=MOST_FRAMES)
        self._tell_elixir()
        return self.get_winner()

    def get_state(self, player_id: int) -> State:
        """What a seat sees."""
        return self._match.state(_checks.between(player_id, "player_id", 0, 1))

    def is_done(self) -> bool:
        """Whether the match is over."""
        return self._match.standing.over

    def has_winner(self) -> bool:
        """False before the end, and after a draw."""
        return self.get_winner() is not None

    def get_winner(self) -> int | None:
        """The seat that won, if one has."""
        return self._match.standing.winner

    def total_reward(self, player_id: int = 0) -> float:
        """The sum of a seat's rewards so far."""
        return self._match.standing.earned[_checks.between(player_id, "player_id", 0, 1)]

    def record(self) -> dict[str, Any]:
        """The match so far, as a record that `palestra replay` and `ReplayBuffer` read."""
        return self._match.record()

    def render(self, player_id: int = 0) -> NDArray[np.uint8]:
        """A picture of what a seat sees: [height, width, RGB]."""
        return self._match.view(_checks.between(player_id, "player_id", 0, 1)).draw()

    def _steps(self, frames: int) -> int:
        wanted = max(1, min(int(frames * self.speed_multiplier), MOST_FRAMES))
        return math.ceil(wanted / self._frames_per_step)

    def _step_with(self, seat: int, action: int, steps: int) -> None:
        self._match.step(action if seat == 0 else None, action if seat == 1 else None, steps)

    def _tell_elixir(self) -> None:
        for player, elixir in zip(self._match.players, self._match.standing.elixir, strict=True):
            vars(player)["elixir"] = elixir

    def _outcome(self) -> tuple[State, State, bool]:
        self._tell_elixir()
        return self._match.state(0), self._match.state(1), self.is_done()

    def _play_in_window(self) -> None:
        seat = int(isinstance(self.player2, HumanPlayer) and not isinstance(self.player1, HumanPlayer))
        player = self._match.players[seat]
        window = Window(self.fps * self.speed_multiplier / self._frames_per_step)
        try:
            while window.open and not self.is_done():
                for play in window.show(self._match.view(seat)):
                    if isinstance(player, HumanPlayer):
                        player.input_queue.put(play)
                if window.open:
                    self._match.step()
        finally:
            window.close()


class FastSimulationMode:
    """Runs an engine's matches without making the states that `step` returns."""

    def __init__(self, engine: ClashRoyaleEngine) -> None:
        if not isinstance(engine, ClashRoyaleEngine):
            raise _checks.wrong_type("engine", "a ClashRoyaleEngine", engine)
        self.engine = engine

    def run_episode_fast(self, max_steps: int = 5400, step_multiplier: int = 1) -> dict[str, Any]:
        """Plays a new match, for at most `max_steps` times `step_multiplier` calls of `step()`.

        Returns seat 0's `total_reward`, the `steps` taken, and the `winner`.
        """
        engine = self.engine
        each = _checks.between(step_multiplier, "step_multiplier", 1, MOST_FRAMES) * engine._steps(1)
        most = _checks.between(max_steps, "max_steps", 1, MOST_FRAMES)
        engine.reset()
        engine._match.step(steps=min(most * each, MOST_FRAMES))
        engine._tell_elixir()
        steps = math.ceil(engine.current_frame / (each * engine._frames_per_step))
        return {"total_reward": engine.total_reward(), "steps": steps, "winner": engine.get_winner()}
