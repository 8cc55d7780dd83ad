"""Palestra's native vector environment, and the network, as every peer gets them."""
# mypy: disable-error-code="import-not-found, import-untyped"

from itertools import pairwise
from typing import Any

import numpy as np
import palestra
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from torch import nn

from ..job import OPPONENT, Counts, Job, Tally

Array = NDArray[Any]

_single: Any = palestra.make("truco")
INPUTS: int = _single.observation_space.shape[0]
ACTIONS = int(_single.action_space.n)
PACKED = spaces.Box(0.0, 1.0, (INPUTS + ACTIONS,), np.float32)
"""An observation followed by its mask, for the peers that carry no masks of their own."""


class Matches:
    """Matches against the bot, whose results are counted. A masked action is an error, so a run proves its masks."""

    def __init__(self, count: int, seed: int, index: int = 0, autoreset: str = "same_step") -> None:
        self._env = palestra.make_vec("truco", count, opponent=OPPONENT, autoreset_mode=autoreset)
        self._seed = seed * 2**32 + index * count
        self._tally = Tally()
        self._matches = self._wins = 0

    def reset(self) -> tuple[Array, Array]:
        """The observations and masks."""
        observations, info = self._env.reset(seed=self._seed)
        return observations, info["action_mask"]

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array]:
        """The observations, masks, rewards, and which matches ended."""
        observations, rewards, over, _, info = self._env.step(actions)
        self._matches += int(np.count_nonzero(over))
        self._wins += int(np.count_nonzero(rewards > 0))
        self._tally.write(Counts(matches=self._matches, wins=self._wins))
        return observations, info["action_mask"], rewards.astype(np.float32), over


def pack(observations: Array, masks: Array, out: Array | None = None) -> Array:
    packed: Array = np.concatenate([observations, masks], axis=1, out=out)
    return packed


def masked(logits: torch.Tensor, packed: torch.Tensor) -> torch.Tensor:
    return logits.masked_fill(packed[:, INPUTS:] == 0, -1e8)


class InBf16(nn.Sequential):
    """Its products are in bf16, from float32 weights."""

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        # Its cache lasts until the outermost autocast ends, and PufferLib never ends its own.
        with torch.autocast("cpu", torch.bfloat16, cache_enabled=False):
            for layer in self:
                inputs = layer(inputs)
        return inputs.float()


def trunk(hidden: list[int]) -> nn.Sequential:
    """The layers that the policy and the value share."""
    widths = pairwise([INPUTS, *hidden])
    kind = InBf16 if Job.load().tuning["bf16"] else nn.Sequential
    return kind(*(layer for pair in widths for layer in (nn.Linear(*pair), nn.ReLU(inplace=True))))


class Network(nn.Module):
    """Masked logits and values of packed observations. It starts as PPO's networks usually do."""

    def __init__(self, hidden: list[int]) -> None:
        super().__init__()
        self.trunk = trunk(hidden)
        self.policy = nn.Linear(hidden[-1], ACTIONS)
        self.value = nn.Linear(hidden[-1], 1)
        for layer in self.modules():
            if isinstance(layer, nn.Linear):
                nn.init.orthogonal_(layer.weight, {self.policy: 0.01, self.value: 1.0}.get(layer, 2**0.5))
                nn.init.zeros_(layer.bias)

    def forward(self, packed: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        features = self.trunk(packed[:, :INPUTS])
        return masked(self.policy(features), packed), self.value(features).squeeze(-1)
