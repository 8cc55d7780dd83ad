"""Gymnasium environments for the card games: Truco, Mus, and Kuhn and Leduc poker."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from palestra import _checks
from palestra._card_rendering import RENDER_FPS, RENDER_MODES, render
from palestra._card_tables import CardPlayer, CardTables, Rows, observation_space
from palestra._checks import Integers
from palestra._vector import Flags, Info, NativeVectorEnv, Step
from palestra.errors import ResetNeeded
from palestra.replay import ReplayBuffer, as_buffer
from palestra.rules import Options, PlayerName

__all__ = ["CardEnv", "CardPlayer", "VectorCardEnv"]


class CardEnv(gymnasium.Env[NDArray[np.float32], Any]):
    """One seat of a card game. An episode is a match, and a step is one of that seat's unforced choices.

    Args:
        game: `truco`, `mus`, `kuhn` or `leduc`.
        opponent: A player's name or path, or a function from an observation and a mask to an action.
        partner: Likewise, in Mus and in Truco in pairs. The default is the same player as the opponent.
        seat: The agent's. By default it is drawn for each match.
        rules: The game's options.
        illegal: What a masked action does: `raise` an `InvalidActionError`, or become a `random` legal one.
        record_to: A buffer that gets each finished match.
        render_mode: `ansi` gives the moves so far as text, secret ones included. `human` prints that at each step, and
            `rgb_array` draws the latest of them.
    """

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        opponent: PlayerName | CardPlayer = "random",
        *,
        partner: PlayerName | CardPlayer | None = None,
        seat: int | None = None,
        rules: Options | None = None,
        illegal: str = "raise",
        record_to: ReplayBuffer | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = _checks.render_mode(render_mode, self.metadata["render_modes"])
        self.record_to = as_buffer(record_to)
        self._tables = CardTables(game, 1, opponent, partner, seat, rules, illegal, keep_records=True)
        self.observation_space = observation_space(self._tables.rules)
        self.action_space = gymnasium.spaces.Discrete(self._tables.rules.choices)
        self._rows: Rows | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], Info]:
        """Deals a match, and plays it up to the agent's first choice."""
        seed = _checks.seed(seed)
        super().reset(seed=seed)
        if seed is not None or self._rows is None:
            self._tables.matches.seed(0, int(self.np_random.integers(2**63)) if seed is None else seed)
        self._rows = rows = self._tables.deal(np.zeros(1, np.int64))
        return rows.observations[0], self._show(rows)

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, Info]:
        """Plays an action, and then the other seats, up to the agent's next choice or the end."""
        number = _checks.action(action, self._tables.rules.choices)
        self._rows = rows = self._tables.step(np.array([number], np.int64))
        over = bool(rows.due[0] < 0)
        if over and self.record_to is not None:
            self.record_to.add_episode(self.record())
        return rows.observations[0], float(rows.rewards[0]), over, False, self._show(rows)

    def action_masks(self) -> Flags:
        """True where an action is legal."""
        mask: Flags = self._latest().masks[0].astype(np.bool_)
        return mask

    def legal_moves(self) -> dict[int, str]:
        """The legal actions, each with the move that it names, as records spell it."""
        return self._tables.matches.legal_moves(0)

    def record(self) -> dict[str, Any]:
        """The match so far, as a record that `palestra replay` and `ReplayBuffer` read."""
        return self._tables.record(0, int(self._latest().seats[0]))

    def render(self) -> Any:
        """The moves so far, if there is a render mode."""
        return render(self._tables.matches, 0, self.render_mode)

    def _latest(self) -> Rows:
        if self._rows is None:
            raise ResetNeeded("no match has begun: call reset() first")
        return self._rows

    def _show(self, rows: Rows) -> Info:
        if self.render_mode == "human":
            self.render()
        return {"action_mask": rows.masks[0].copy(), "action_valid": bool(rows.valid[0]), "seat": int(rows.seats[0])}


class VectorCardEnv(NativeVectorEnv):
    """Many `CardEnv`s, stepped by one native call with the GIL released.

    Args:
        num_envs: From 1 to 65,536.
        autoreset_mode: One of Gymnasium's three, or its name.
        max_episode_steps: Truncates each episode at this step.

    The other arguments are those of `CardEnv`. A Python player is called once for each of its decisions.
    """

    def __init__(
        self,
        game: str,
        num_envs: int = 16,
        opponent: PlayerName | CardPlayer = "random",
        *,
        partner: PlayerName | CardPlayer | None = None,
        seat: int | None = None,
        rules: Options | None = None,
        illegal: str = "raise",
        record_to: ReplayBuffer | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        count = _checks.between(num_envs, "num_envs", 1, _checks.MAX_ENVS)
        self.metadata = {**CardEnv.metadata, "render_modes": ["ansi", "rgb_array"]}
        self.render_mode = _checks.render_mode(render_mode, self.metadata["render_modes"])
        keep_records = record_to is not None or self.render_mode is not None
        self._tables = tables = CardTables(game, count, opponent, partner, seat, rules, illegal, keep_records)
        space = observation_space(tables.rules)
        super().__init__(
            tables.matches, count, space, tables.rules.choices, autoreset_mode, max_episode_steps, record_to
        )

    def render(self) -> Any:
        """Each match's moves so far, if there is a render mode."""
        if self.render_mode is None:
            return None
        return tuple(render(self._tables.matches, index, self.render_mode) for index in range(self.num_envs))

    def _deal(self, indices: Integers) -> tuple[Any, Info]:
        rows = self._tables.deal(indices)
        if len(indices) < self.num_envs:
            rows, dealt = self._rows.copy(), rows
            rows.put(indices, dealt)
        return self._show(rows)

    def _play(self, actions: Integers, renewed: Flags | None) -> Step:
        rows = self._tables.step(actions, renewed)
        observations, info = self._show(rows)
        terminated = rows.due < 0
        return observations, rows.rewards, terminated, self._count_step(renewed, terminated), info

    def _show(self, rows: Rows) -> tuple[Any, Info]:
        # A partial reset shows these rows again, whatever the caller has done with them.
        self._rows: Rows = rows.copy() if self.autoreset_mode is AutoresetMode.DISABLED else rows
        return rows.observations, {"action_mask": rows.masks, "action_valid": rows.valid, "seat": rows.seats}

    def _final_observation(self, observations: Any, index: int) -> Any:
        return observations[index].copy()

    def _record(self, index: int) -> dict[str, Any]:
        return self._tables.record(index, int(self._rows.seats[index]))
