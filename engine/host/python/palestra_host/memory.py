"""The arrays that a host shares with its worker."""

import mmap
from typing import Any

import numpy as np

from palestra_host import spaces
from palestra_host.errors import Invalid

DESCRIPTOR = 4
WAITING, DUE, TERMINATED, TRUNCATED = range(4)


class SharedArrays:
    """Each is [slots, seats], or [slots, seats, width]."""

    def __init__(self, layout: dict[str, Any], agents: list[dict[str, Any]]) -> None:
        memory = mmap.mmap(DESCRIPTOR, 0)

        def array(name: str, dtype: type) -> Any:
            shape = (layout["slots"], len(agents), layout[name]["width"])
            return np.ndarray(shape, dtype, memory, layout[name]["offset"])

        self.agents = agents
        self.progress = memoryview(memory)[:8].cast("Q")
        self.returns = array("returns", np.float64)
        self.observations = array("observations", np.float32)
        self.actions = array("actions", np.float32)
        self.masks = array("masks", np.bool_)
        self.statuses = array("statuses", np.uint8)

    def seats(self, slot: int) -> list["Seat"]:
        return [Seat(self, slot, seat) for seat in range(len(self.agents))]


class Seat:
    """One agent's part of one slot."""

    def __init__(self, arrays: SharedArrays, slot: int, index: int) -> None:
        agent = arrays.agents[index]
        observation = agent["observation"]
        self.index = index
        # A memoryview takes one number several times as fast as an array does.
        self.earned = arrays.returns[slot, index].data
        self.status = arrays.statuses[slot, index].data
        self.observation = arrays.observations[slot, index]
        self.mask = arrays.masks[slot, index, : sum(agent["action"].get("sizes", []))]
        self.action = spaces.action_reader(agent["action"], arrays.actions[slot, index])
        self._write = spaces.observation_writer(observation, self.observation)
        self._holds_mask = observation["type"] == "dict" and spaces.MASK_KEY in observation["items"]
        self._masked = True

    def clear(self) -> None:
        self.earned[0] = 0.0
        self.status[0] = WAITING

    def reward(self, reward: Any) -> None:
        try:
            self.earned[0] += reward.item() if type(reward) is np.ndarray else float(reward)
        except (TypeError, ValueError):
            raise Invalid(f"the reward is not one number: {str(reward)[:100]}", self.index) from None

    def show(self, observation: Any, info: Any, mask: Any = None) -> None:
        """Makes the seat due. Its mask is the one given, or the observation's, or the info's, or else allows all."""
        try:
            self._write(observation)
            if mask is None and self._holds_mask:
                mask = observation.get(spaces.MASK_KEY)
            if mask is None and info:
                mask = info.get(spaces.MASK_KEY)
            if mask is not None and self.mask.size:
                spaces.write_mask(mask, self.mask)
                self._masked = True
            elif self._masked:
                self.mask.fill(True)
                self._masked = False
        except Invalid as error:
            raise Invalid(str(error), self.index) from None
        self.status[0] = DUE

    def leave(self, terminated: bool, observation: Any) -> None:
        """A seat that is only truncated keeps an observation, for the learner to bootstrap from."""
        try:
            if not terminated and observation is not None:
                self._write(observation)
        except Invalid as error:
            raise Invalid(str(error), self.index) from None
        self.status[0] = TERMINATED if terminated else TRUNCATED
