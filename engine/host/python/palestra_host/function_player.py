"""A function of the observation and the mask, as a player."""

from collections.abc import Callable
from typing import Any

import numpy as np

from palestra_host import spaces


class FunctionPlayer:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.description: dict[str, Any] = {}

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        if "agents" in request:
            self.agents = request["agents"]
            return {}
        return {"actions": [self._act(*turn) for turn in request["turns"]]}

    def close(self) -> None:
        """A function holds nothing to release."""

    def _act(self, seat: int, values: list[float], legal: list[int]) -> list[float] | str:
        """The action's numbers, or else the answer as text."""
        mask = np.array(legal, np.bool_) if legal else None
        observation = spaces.rebuild(self.agents[seat]["observation"], np.array(values, np.float32), mask)
        action = self.function(observation, mask)
        numbers = np.ravel(action)
        if numbers.dtype.kind not in "fiub" or not np.isfinite(numbers).all():
            return repr(action)
        return [float(number) for number in numbers]
