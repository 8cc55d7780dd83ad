"""Clash as a Gymnasium environment."""

import time
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from palestra import _checks
from palestra._native import Form
from palestra.clash import options
from palestra.clash.actions import ACTIONS
from palestra.clash.engine import ClashRoyaleEngine
from palestra.clash.facts import FRAMES_PER_STEP, is_ladder
from palestra.clash.observations import ObservationEncoder, ObservationType
from palestra.clash.players import AnyPlayer, as_opponent
from palestra.clash.state import State
from palestra.clash.window import Display
from palestra.errors import ResetNeeded
from palestra.replay import ReplayBuffer, as_buffer
from palestra.rules import Options


class ClashRoyaleEnv(gymnasium.Env[Any, Any]):
    """Seat 0 of a match of Clash, against any player.

    An action is `128 * tile_x + 4 * tile_y + card_index`, or `WAIT`. A play that the rules forbid counts as a wait,
    and makes `info["action_valid"]` false. A match that ends is terminated, even in a draw.

    Args:
        opponent: A `PlayerInterface`, or the name or path of one of Palestra's players. The default is `heuristic`,
            or `strategist` on the ladder.
        deck: Eight cards' names, or on the ladder a deck's name.
        opponent_deck: The same as `deck` by default, except on the ladder, which draws one.
        obs_type: An `ObservationType`, or its name.
        reward_shaping: `sparse`, `dense`, a mapping of weights, or a function of the states before and after a step
            and of its `info`.
        time_limit: Seconds before overtime.
        fps: Frames in a second of the game.
        speed_multiplier: A step is 15 times this many frames (10 on the ladder), rounded, and at least one.
        render_mode: `rgb_array`, or `human` for a window.
        rules: Any of Clash's options, such as `{"rule_set": "ladder"}`.
        record_to: A buffer that gets each finished match.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "render_modes": ["human", "rgb_array"],
        "render_fps": options.FPS // FRAMES_PER_STEP,
    }

    def __init__(
        self,
        opponent: AnyPlayer | None = None,
        deck: options.Deck | None = None,
        opponent_deck: options.Deck | None = None,
        obs_type: ObservationType | str = ObservationType.FEATURE_VECTOR,
        reward_shaping: options.RewardShaping = "sparse",
        time_limit: float = options.TIME_LIMIT,
        fps: int = options.FPS,
        speed_multiplier: float = 1.0,
        render_mode: str | None = None,
        *,
        rules: Options | None = None,
        record_to: ReplayBuffer | None = None,
    ) -> None:
        self.reward_shaping = reward_shaping
        self.render_mode = _checks.render_mode(render_mode, self.metadata["render_modes"])
        self._display = Display(self.render_mode)
        self.record_to = as_buffer(record_to)
        self.engine = ClashRoyaleEngine(
            player2=as_opponent(opponent, is_ladder(rules)),
            rules=options.env_options(rules, (deck, opponent_deck), reward_shaping, time_limit, fps, speed_multiplier),
        )
        self._match = self.engine._match
        self.metadata = {**self.metadata, "render_fps": self._match.arena.steps_per_second}
        self.obs_encoder = ObservationEncoder(obs_type, self._match.arena)
        self.obs_type = self.obs_encoder.obs_type
        self.observation_space = self.obs_encoder.space()
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)
        self._state: State | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Deals a match. The `info` also has the wall clock's `episode_start_time`."""
        seed = _checks.seed(seed)
        super().reset(seed=seed)
        if seed is None and self._state is None:
            seed = int(self.np_random.integers(2**63))
        self._match.deal(seed)
        observation, info = self._look()
        return observation, {**info, "episode_start_time": time.time()}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Plays an action, asks the opponent for its own, and runs the step's frames."""
        number = _checks.action(action, ACTIONS)
        before = self._latest()
        earned = self._match.standing.earned[0]
        now = self._match.step(number)
        observation, info = self._look()
        if now.over and self.record_to is not None:
            self.record_to.add_episode(self.record())
        if callable(self.reward_shaping):
            reward = options.checked_reward(self.reward_shaping(before, info["raw_state"], info))
        else:
            reward = now.earned[0] - earned
        return observation, reward, now.over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """True where an action is legal."""
        self._latest()
        return self._match.view(0).encode(Form.MASK).astype(np.bool_)

    def record(self) -> dict[str, Any]:
        """The match so far, as a record that `palestra replay` and `ReplayBuffer` read."""
        self._latest()
        return {**self._match.record(), "players": ["agent", "opponent"]}

    def render(self) -> Any:
        """The picture, in the mode `rgb_array`."""
        self._latest()
        return self._display.render(self._match)

    def close(self) -> None:
        """Closes the window, if there is one."""
        self._display.close()

    def _latest(self) -> State:
        if self._state is None:
            raise ResetNeeded("no match has begun: call reset() first")
        return self._state

    def _look(self) -> tuple[Any, dict[str, Any]]:
        view = self._match.view(0)
        self._state = state = self._match.arena.state(view)
        self.engine._tell_elixir()
        if self.render_mode == "human":
            self.render()
        info = {"raw_state": state, "action_mask": view.encode(Form.MASK), **self._match.info(0)}
        return self.obs_encoder.encode_view(view), info
