"""A host's environments, one to a slot, and the worker's requests of them."""

from collections.abc import Callable
from typing import Any

from palestra_host.errors import Invalid, Refusal
from palestra_host.farama import GymnasiumMatch, ParallelMatch, TurnBasedMatch
from palestra_host.game_tree import GameTree, is_walkable
from palestra_host.memory import SharedArrays
from palestra_host.openspiel import OpenSpielMatch


def _match_type(env: Any) -> Any:
    if hasattr(env, "new_initial_state"):
        return OpenSpielMatch
    if hasattr(env, "agent_iter"):
        return TurnBasedMatch
    if hasattr(env, "step") and callable(getattr(env, "action_space", None)):
        return ParallelMatch
    if hasattr(env, "step") and hasattr(env, "action_space") and not hasattr(env, "single_action_space"):
        return GymnasiumMatch
    raise Refusal(
        f"it is a {type(env).__name__}, and must be one Gymnasium or PettingZoo environment, or an OpenSpiel game"
    )


class Environments:
    def __init__(self, factory: Callable[[], Any]) -> None:
        self.factory = factory
        self.first = factory()
        self.match_type = _match_type(self.first)
        self.description: dict[str, Any] = self.match_type.describe(self.first)
        if self.match_type is OpenSpielMatch:
            self.description["walkable"] = is_walkable(self.first)
        self.matches: dict[int, Any] = {}

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        if "step" in request:
            return self._play(request["reset"], request["step"])
        if "attach" in request:
            self.arrays = SharedArrays(request["attach"], self.description["agents"])
            return {}
        if "walk" in request:
            self.tree = GameTree(self.first)
            return {"positions": list(self.tree.positions)}
        return {"exploitability": self.tree.exploitability(request["probabilities"])}

    def close(self) -> None:
        for env in [match.env for match in self.matches.values()] or [self.first]:
            getattr(env, "close", lambda: None)()

    def _play(self, resets: list[list[int]], steps: list[int]) -> dict[str, Any]:
        matches, progress = self.matches, self.arrays.progress
        try:
            for slot, seed in resets:
                if slot not in matches:
                    matches[slot] = self.match_type(self._another(), self.arrays.seats(slot))
                matches[slot].reset(seed)
                progress[0] += 1
            for slot in steps:
                matches[slot].step()
                progress[0] += 1
        except Invalid as error:
            return {"invalid": str(error), "slot": slot, "seat": error.seat}
        return {}

    def _another(self) -> Any:
        if not self.matches:
            return self.first
        env = self.factory()
        if env is self.first and self.match_type is not OpenSpielMatch:
            raise Refusal("its factory gave the same environment twice. It must make a new one for each call")
        return env
