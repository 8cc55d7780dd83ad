"""Many matches of Clash as one Gymnasium vector environment."""

import copy
import functools
import json
from typing import Any, Self

import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import concatenate, create_empty_array

from palestra import _checks, _native
from palestra._checks import Integers
from palestra._vector import Flags, Info, NativeVectorEnv, Step
from palestra.clash import options
from palestra.clash.actions import ACTIONS, WAIT, encode_action
from palestra.clash.observations import ObservationEncoder, ObservationType, arrays
from palestra.clash.players import (
    AnyPlayer,
    PlayerInterface,
    as_opponent,
    copy_sharing_models,
    models_of,
    native_seat,
)
from palestra.clash.state import State, arena_of
from palestra.replay import ReplayBuffer
from palestra.rules import Options


def _one_each(player: PlayerInterface, count: int) -> list[PlayerInterface]:
    """Each match needs a player with a memory of its own. A model has none, and is shared."""
    try:
        return [player, *(copy.deepcopy(player, models_of([player])) for _ in range(count - 1))]
    except TypeError as error:
        raise TypeError(f"each environment needs a copy of the opponent, which cannot be copied: {error}") from error


class VectorizedClashRoyaleEnv(NativeVectorEnv):
    """Many `ClashRoyaleEnv`s, stepped natively with the GIL released.

    Args:
        num_envs: From 1 to 65,536.
        autoreset_mode: One of Gymnasium's three, or its name.
        max_episode_steps: Truncates each episode at this step.

    The other arguments are those of `ClashRoyaleEnv`, but there is no window. `info` has no `raw_state`: ask
    `get_state`. A Python opponent, a reward function and an observation that is not of arrays each
    cost Python work for every match.
    """

    def __init__(
        self,
        num_envs: int = 16,
        *,
        opponent: AnyPlayer | None = None,
        deck: options.Deck | None = None,
        opponent_deck: options.Deck | None = None,
        obs_type: ObservationType | str = ObservationType.FEATURE_VECTOR,
        reward_shaping: options.RewardShaping = "sparse",
        time_limit: float = options.TIME_LIMIT,
        fps: int = options.FPS,
        speed_multiplier: float = 1.0,
        render_mode: str | None = None,
        rules: Options | None = None,
        record_to: ReplayBuffer | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
    ) -> None:
        count = _checks.between(num_envs, "num_envs", 1, _checks.MAX_ENVS)
        chosen = options.env_options(rules, (deck, opponent_deck), reward_shaping, time_limit, fps, speed_multiplier)
        self._arena = arena_of(chosen)
        self.metadata = {"render_modes": ["rgb_array"], "render_fps": self._arena.steps_per_second}
        self.render_mode = _checks.render_mode(render_mode, self.metadata["render_modes"])
        self._encoder = ObservationEncoder(obs_type, self._arena)
        self.obs_type = self._encoder.obs_type
        self._reward = reward_shaping if callable(reward_shaping) else None

        player = as_opponent(opponent, self._arena.facts.is_ladder)
        seat = native_seat(player, self._arena)
        self._opponents = _one_each(player, count) if seat[0] is None else []
        self._clash = self._arena.matches(count, [(None, 1), seat], record_to is not None)
        self._indices = np.arange(count, dtype=np.int64)
        super().__init__(
            self._clash, count, self._encoder.space(), ACTIONS, autoreset_mode, max_episode_steps, record_to
        )

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return copy_sharing_models(self, self._opponents, memo)

    def get_state(self, index: int, player_id: int = 0) -> State:
        """What a seat sees in one of the matches."""
        match = _checks.between(index, "index", 0, self.num_envs - 1)
        return self._arena.state(self._clash.view(match, _checks.between(player_id, "player_id", 0, 1)))

    def render(self) -> Any:
        """A picture of each match, if there is a render mode."""
        if self.render_mode is None:
            return None
        return tuple(self._clash.view(index, 0).draw() for index in range(self.num_envs))

    def _deal(self, indices: Integers) -> tuple[Any, Info]:
        if self._opponents:
            for index in indices:
                self._opponents[index].reset()
        _, _, *standings = self._clash.deal_all(indices)
        return self._observe(), self._info(*standings)

    def _play(self, actions: Integers, renewed: Flags | None) -> Step:
        playing = self._everyone if renewed is None else ~renewed
        before = [self.get_state(index) for index in range(self.num_envs)] if self._reward else []
        replies = self._replies(playing) if self._opponents else None
        rewards, over, *standings = self._clash.step_all(actions, replies, renewed)
        truncated = self._count_step(renewed, over)  # before the reward function, which may fail
        info = self._info(*standings)
        if self._reward:
            for index in np.flatnonzero(playing).tolist():
                after = self.get_state(index)
                own = {"raw_state": after, **{key: values[index] for key, values in info.items()}}
                rewards[index] = options.checked_reward(self._reward(before[index], after, own))
        return self._observe(), rewards, over, truncated, info

    def _replies(self, playing: Flags) -> Integers:
        replies = np.full(self.num_envs, WAIT, np.int64)
        for index, opponent in enumerate(self._opponents):
            if playing[index]:
                replies[index] = encode_action(opponent.get_action(self.get_state(index, 1)))
            else:
                opponent.reset()
        return replies

    def _observe(self) -> Any:
        if self._encoder.gives_arrays:
            return arrays(self.obs_type, functools.partial(self._clash.encode_all, self._indices), self._arena)
        space = self.single_observation_space
        each = [self._encoder.encode_view(self._clash.view(index, 0)) for index in range(self.num_envs)]
        batch: Any = create_empty_array(space, self.num_envs)
        return concatenate(space, each, batch)

    def _info(self, *standings: Any) -> Info:
        info = dict(zip(("winner", "action_valid", "elixir", "towers_destroyed"), standings, strict=True))
        return {"action_mask": self._clash.encode_all(self._indices, _native.Form.MASK), **info}

    def _final_observation(self, observations: Any, index: int) -> Any:
        return self._encoder.encode(self.get_state(index))

    def _record(self, index: int) -> dict[str, Any]:
        return {**json.loads(self._clash.record(index)), "players": ["agent", "opponent"]}
