"""Gymnasium's contract for vector environments, over matches that the engine steps as one batch."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from palestra import _checks, _native
from palestra._checks import Integers
from palestra.clash.facts import Matches
from palestra.errors import ResetNeeded
from palestra.replay import ReplayBuffer, as_buffer

Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]
Step: TypeAlias = tuple[Any, NDArray[np.float64], Flags, Flags, Info]


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    if isinstance(mode, AutoresetMode):
        return mode
    spellings = {name.lower(): each for each in AutoresetMode for name in (each.name, each.value)}
    return spellings[_checks.word(mode, "autoreset_mode", spellings)]


def _flagged(info: Info, present: Flags) -> Info:
    """Adds the `_KEY` arrays, which say which environments each value is of."""
    return {**info, **{f"_{key}": present.copy() for key in info}}


class NativeVectorEnv(VectorEnv[Any, Any, Any], ABC):
    """Seeding, step limits, automatic resets and recording. A subclass deals, plays and observes."""

    def __init__(
        self,
        matches: _native.CardMatches | Matches,
        num_envs: int,
        observation_space: gymnasium.Space[Any],
        actions: int,
        autoreset_mode: AutoresetMode | str,
        max_episode_steps: int | None,
        record_to: ReplayBuffer | None,
    ) -> None:
        self.num_envs = num_envs
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.single_observation_space = observation_space
        self.single_action_space = gymnasium.spaces.Discrete(actions)
        self.observation_space = batch_space(observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.max_episode_steps = _checks.step_limit(max_episode_steps)
        self.record_to = as_buffer(record_to)
        self._matches = matches
        self._ages = np.zeros(num_envs, np.int64)
        self._everyone = np.ones(num_envs, np.bool_)
        self._over = ~self._everyone
        self._masks: Flags | None = None

    @abstractmethod
    def _deal(self, indices: Integers) -> tuple[Any, Info]:
        """Begins some matches, and shows them all."""

    @abstractmethod
    def _play(self, actions: Integers, renewed: Flags | None) -> Step:
        """Steps every match, except that those in `renewed` are dealt again. It calls `_count_step`."""

    @abstractmethod
    def _final_observation(self, observations: Any, index: int) -> Any:
        """One environment's part of the observations that `_play` has just given."""

    @abstractmethod
    def _record(self, index: int) -> dict[str, Any]:
        """The record of a match."""

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        """Begins new matches: all of them, or those in `options["reset_mask"]`.

        Environment i takes `seed + i`, or its item of a list, and then plays as a single environment with that seed.
        """
        chosen = self._chosen(options)
        seeds = self._seeds(seed)
        indices = np.flatnonzero(chosen).astype(np.int64)
        for index in indices.tolist():
            if (own := seeds[index]) is not None:
                self._matches.seed(index, own)
            elif self._masks is None:
                self._matches.seed(index, int(self.np_random.integers(2**63)))
        observations, info = self._deal(indices)
        self._begin_episodes(chosen)
        self._masks = info["action_mask"].astype(np.bool_)
        return observations, _flagged(info, self._everyone)

    def step(self, actions: Any) -> Step:
        """Plays one action in each environment. If any is refused, no match changes."""
        if self.autoreset_mode is AutoresetMode.DISABLED and self._over.any():
            raise ResetNeeded("the match is over: call reset() to begin another")
        renewed = self._over if self.autoreset_mode is AutoresetMode.NEXT_STEP else None
        observations, rewards, terminated, truncated, info = self._play(
            _checks.actions(actions, self.num_envs), renewed
        )
        over = terminated | truncated
        if self.record_to is not None:
            for index in np.flatnonzero(terminated).tolist():
                self.record_to.add_episode(self._record(index))
        finals: Info = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and over.any():
            indices = np.flatnonzero(over).astype(np.int64)
            last = np.full(self.num_envs, None, object)
            for index in indices.tolist():
                last[index] = self._final_observation(observations, index)
            finals = _flagged({"final_obs": last, "final_info": _flagged(info, over)}, over)
            observations, info = self._deal(indices)
            self._begin_episodes(over)
        self._masks = info["action_mask"].astype(np.bool_)
        return observations, rewards, terminated, truncated, _flagged(info, self._everyone) | finals

    def action_masks(self) -> Flags:
        """[num_envs, actions]: true where an action is legal."""
        if self._masks is None:
            raise ResetNeeded("no match has begun: call reset() first")
        return self._masks.copy()

    def _begin_episodes(self, chosen: Flags) -> None:
        self._over = self._over & ~chosen
        self._ages[chosen] = 0

    def _count_step(self, renewed: Flags | None, terminated: Flags) -> Flags:
        """Returns which episodes are truncated. As under `TimeLimit`, one may be terminated as well."""
        truncated = np.zeros(self.num_envs, np.bool_)
        if self.max_episode_steps is not None:
            self._ages += 1
            if renewed is not None:
                self._ages[renewed] = 0
            truncated = self._ages >= self.max_episode_steps
        self._over = terminated | truncated
        return truncated

    def _chosen(self, options: dict[str, Any] | None) -> Flags:
        if not options or "reset_mask" not in options:
            return self._everyone
        chosen = np.asarray(options["reset_mask"])
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} truth values, not {chosen.dtype} of {chosen.shape}")
        if self._masks is None and not chosen.all():
            raise ResetNeeded("the first reset must be of every environment")
        return chosen

    def _seeds(self, seed: Any) -> list[int | None]:
        if isinstance(seed, list | tuple) or np.ndim(seed) == 1:
            if len(seed) != self.num_envs:
                raise ValueError(f"got {len(seed)} seeds for {self.num_envs} environments")
            return [_checks.seed(each) for each in seed]
        first = _checks.seed(seed)
        super().reset(seed=first)
        return [None if first is None else (first + index) % 2**64 for index in range(self.num_envs)]
