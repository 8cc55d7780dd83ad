"""Nim, as a PettingZoo environment: take stones from one heap, and whoever takes the last stone wins.

./run train python:examples/python/nim.py:Nim
"""
# mypy: allow-subclassing-any, disable-error-code=no-untyped-call

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv


class Nim(AECEnv):
    """An action is a heap and a number of stones. The keyword arguments are the run's `[rules]`."""

    def __init__(self, heaps: int = 3, stones: int = 5) -> None:
        super().__init__()
        self.possible_agents = ["first", "second"]
        self.stones = stones
        self.seen = spaces.MultiDiscrete([stones + 1] * heaps)
        self.moves: spaces.Space[Any] = spaces.Discrete(heaps * stones)

    def observation_space(self, agent: str) -> Any:
        return self.seen

    def action_space(self, agent: str) -> Any:
        return self.moves

    def observe(self, agent: str) -> NDArray[np.int64]:
        return self.heaps.copy()

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        self.heaps: NDArray[np.int64] = np.random.default_rng(seed).integers(1, self.stones + 1, len(self.seen))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.give_turn("first")

    def step(self, action: int) -> None:
        mover = self.agent_selection
        if self.terminations[mover]:
            self._was_dead_step(action)
            return
        heap, fewer = divmod(action, self.stones)
        self.heaps[heap] -= fewer + 1
        if not self.heaps.any():
            self.rewards = {agent: 1.0 if agent == mover else -1.0 for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.give_turn("second" if mover == "first" else "first")

    def give_turn(self, agent: str) -> None:
        self.agent_selection = agent
        legal = (np.arange(self.stones) < self.heaps[:, None]).ravel()
        self.infos = {each: {"action_mask": legal.astype(np.int8)} for each in self.agents}


def perfect(heaps: NDArray[np.int64], mask: NDArray[np.bool_]) -> int:
    """Leaves heaps whose exclusive or is 0, if it can."""
    stones, excess = len(mask) // len(heaps), np.bitwise_xor.reduce(heaps)
    wins = [heap * stones + size - (size ^ excess) - 1 for heap, size in enumerate(heaps) if size ^ excess < size]
    return int(wins[0] if wins else mask.argmax())
