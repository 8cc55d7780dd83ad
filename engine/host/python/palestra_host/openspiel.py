"""The matches of OpenSpiel, with chance played by the host."""

import math
import random
from typing import Any

from palestra_host.errors import Refusal
from palestra_host.memory import DUE, TERMINATED, WAITING, Seat

CHANCE, SIMULTANEOUS, TERMINAL = -1, -2, -4


def tensor_method(game: Any) -> str:
    """The information state where the game has one."""
    kind = game.get_type()
    if kind.provides_information_state_tensor:
        return "information_state_tensor"
    if kind.provides_observation_tensor:
        return "observation_tensor"
    raise Refusal("the game has no information-state tensor and no observation tensor, so a network cannot see it")


def _keeps_secrets(game: Any) -> bool:
    return bool(game.get_type().information.name == "IMPERFECT_INFORMATION" and game.num_players() == 2)


class OpenSpielMatch:
    def __init__(self, game: Any, seats: list[Seat]) -> None:
        self.env = game
        self.seats = seats
        self.tensor = tensor_method(game)
        self.size = getattr(game, self.tensor + "_size")()
        self.shows_all = _keeps_secrets(game)
        self.rewards_early = game.get_type().reward_model.name != "TERMINAL"
        self.random = random.Random()

    @staticmethod
    def describe(game: Any) -> dict[str, Any]:
        kind = game.get_type()
        if kind.dynamics.name == "MEAN_FIELD":
            raise Refusal("mean-field games are not supported")
        shape = getattr(game, tensor_method(game) + "_shape")()
        size = math.prod(shape)
        spaces = {
            "observation": {"type": "box", "shape": [size], "dtype": "float32"},
            "action": {"type": "discrete", "shape": [], "sizes": [game.num_distinct_actions()], "starts": [0]},
        }
        return {
            "agents": [{"name": f"player_{player}", **spaces} for player in range(game.num_players())],
            "shows_all": _keeps_secrets(game),
            **({"board": list(shape)} if len(shape) == 3 else {}),
            "rewards": {"ZERO_SUM": "zero_sum", "IDENTICAL": "identical"}.get(kind.utility.name, "unknown"),
        }

    def reset(self, seed: int) -> None:
        self.random.seed(seed)
        self.state = self.env.new_initial_state()
        for seat in self.seats:
            seat.clear()
        self._find_turn()

    def step(self) -> None:
        if self.player == SIMULTANEOUS:
            self.state.apply_actions([seat.action() if seat.status[0] == DUE else 0 for seat in self.seats])
        else:
            self.state.apply_action(self.seats[self.player].action())
        self._find_turn()

    def _find_turn(self) -> None:
        state = self.state
        while (player := state.current_player()) == CHANCE:
            outcomes, probabilities = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(self.random.choices(outcomes, probabilities)[0])
        self.player = player
        if player == TERMINAL or self.rewards_early:
            for seat, earned in zip(self.seats, state.returns(), strict=True):
                seat.earned[0] = earned
        if player == TERMINAL:
            for seat in self.seats:
                seat.status[0] = TERMINATED
            return
        tensor_of = getattr(state, self.tensor)
        for index, seat in enumerate(self.seats):
            legal = state.legal_actions(index) if player in (index, SIMULTANEOUS) else None
            due = bool(legal) or player == index
            seat.status[0] = DUE if due else WAITING
            if due or self.shows_all:
                seat.observation[: self.size] = tensor_of(index)
            if due:
                seat.mask.fill(False)
                seat.mask[legal] = True
