"""Whoever plays a seat of Clash: code of your own, a person, a trained model, or one of Palestra's players."""

import copy
import inspect
import json
import os
import queue
import random
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Protocol, TypeAlias, TypeVar

from gymnasium import spaces

from palestra import _checks, _native
from palestra.clash.actions import Play, decode_action
from palestra.clash.documents import DocumentSpace
from palestra.clash.facts import FEATURES
from palestra.clash.observations import ObservationEncoder, ObservationType
from palestra.clash.state import Arena, State, source_of
from palestra.rules import PlayerName, find_player, read_rules, warn_of_other_rules


class PlayerInterface(ABC):
    """Derive from this to write a player. Whatever it raises reaches the caller of `step`."""

    elixir: float = 0.0
    """What the player holds. An engine sets it after each step."""

    @abstractmethod
    def get_action(self, state: State) -> Play | None:
        """`(tile_x, tile_y, card_index)` to play a card, or `None` to wait. A play that is illegal counts as a wait."""

    def reset(self) -> None:  # noqa: B027
        """Called before each match."""


class NativePlayer(PlayerInterface):
    """One of Palestra's bots or policies. An engine runs it without calling back into Python.

    Args:
        name: A bot, `champion`, a policy file, a run's folder or `RUN@10M`. A policy may be followed by `:easy`,
            `:normal`, `:hard` or `:expert`.
        seed: Of the draws that `get_action` makes. In an engine, the match's seed decides them.
    """

    def __init__(self, name: PlayerName, seed: int | None = None) -> None:
        if not isinstance(name, str | os.PathLike):
            raise _checks.wrong_type("name", "a player's name or a path", name)
        self.name = name
        self._random = random.Random(_checks.seed(seed))
        self._found: tuple[Arena, _native.Contestant] | None = None  # A copy keeps this, as the file may change.
        self._adviser: _native.ClashAdviser | None = None
        self._recurrent: dict[int, tuple[int, str, str]] = {}  # By seat: a frame, and the states before and after it.

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_adviser": None}

    def get_action(self, state: State) -> Play | None:
        """What this player would do. A recurrent policy follows the states that it is asked about, until `reset`."""
        seat, frame = source_of(state).view.moment
        last, before, after = self._recurrent.get(seat, (-1, "", ""))
        before = after if frame > last else before if frame == last else ""
        play, after = self.get_action_with_state(state, before)
        self._recurrent[seat] = (frame, before, after)
        return play

    def reset(self) -> None:
        """Forgets the last match."""
        self._recurrent = {}

    def get_action_with_state(self, state: State, recurrent: str | None) -> tuple[Play | None, str]:
        """Likewise from a recurrent state that the caller keeps, with the next one."""
        source = source_of(state)
        rules = source.arena.rules
        if self._found is None or self._found[0] is not source.arena:
            self._found, self._adviser = (source.arena, self._find(rules)), None
        if self._adviser is None:
            self._adviser = _native.ClashAdviser(rules, self._found[1])
        action, recurrent = source.view.ask(self._adviser, self._random.getrandbits(64), recurrent)
        return decode_action(action), recurrent

    def _find(self, rules: _native.Rules) -> _native.Contestant:
        return find_player(self.name, rules)


class HeuristicBot(NativePlayer):
    """The bot `heuristic`: it defends when outmatched, supports its Giant, or saves up and attacks."""

    def __init__(self) -> None:
        super().__init__("heuristic")


class PlayQueue(Protocol):
    """A `queue.Queue` of plays, or anything like one."""

    def empty(self) -> bool:
        """Whether it holds nothing."""

    def get(self) -> Any:
        """Takes the oldest play."""

    def put(self, item: Any, /) -> None:
        """Adds a play."""


class HumanPlayer(PlayerInterface):
    """Makes the plays that arrive on a queue, one at each decision, and waits while it is empty."""

    def __init__(self, input_queue: PlayQueue | None = None) -> None:
        self.input_queue: PlayQueue = queue.Queue() if input_queue is None else input_queue
        if not (hasattr(self.input_queue, "empty") and hasattr(self.input_queue, "get")):
            raise _checks.wrong_type("input_queue", "a queue", input_queue)

    def get_action(self, state: State) -> Play | None:
        """The oldest play on the queue, if any."""
        return None if self.input_queue.empty() else self.input_queue.get()

    def reset(self) -> None:
        """Drops the plays that were meant for the last match."""
        while not self.input_queue.empty():
            self.input_queue.get()


class RLAgentPlayer(PlayerInterface):
    """A model with Stable-Baselines3's `predict`. One that takes `action_masks`, as MaskablePPO does, is given them.

    Args:
        model: With `None`, the player only waits.
        policy_type: `stochastic` or `deterministic`.
        obs_type: What the model sees. By default it follows from the model's `observation_space`, or else is the
            feature vector.
    """

    def __init__(
        self, model: Any, policy_type: str = "stochastic", obs_type: ObservationType | str | None = None
    ) -> None:
        if model is not None and not callable(getattr(model, "predict", None)):
            raise _checks.wrong_type("model", "an object with a method 'predict'", model)
        self.model = model
        self.policy_type = _checks.word(policy_type, "policy_type", ("stochastic", "deterministic"))
        self._encoder = ObservationEncoder(obs_type or _type_seen_by(model))

    def get_action(self, state: State) -> Play | None:
        """What the model predicts."""
        if self.model is None:
            return None
        options: dict[str, Any] = {"deterministic": self.policy_type == "deterministic"}
        if "action_masks" in inspect.signature(self.model.predict).parameters:
            options["action_masks"] = state.action_mask()
        action, _ = self.model.predict(self._encoder.encode(state), **options)
        return decode_action(action)


def _type_seen_by(model: Any) -> ObservationType:
    space = getattr(model, "observation_space", None)
    if isinstance(space, DocumentSpace):
        return ObservationType.BUILDABOT if space.buildabot else ObservationType.VIEW
    if isinstance(space, spaces.Dict) and "planes" in space.spaces:
        return ObservationType.PLANES
    if isinstance(space, spaces.Dict):
        return ObservationType.HYBRID if "image" in space.spaces else ObservationType.STATE_DICT
    if not isinstance(space, spaces.Box) or space.shape in ((FEATURES,), (_native.LADDER_FEATURES,)):
        return ObservationType.FEATURE_VECTOR
    return ObservationType.IMAGE if len(space.shape) == 3 else ObservationType.EXTENDED_VECTOR


def models_of(players: Iterable[PlayerInterface]) -> dict[int, Any]:
    """A memo that has `copy.deepcopy` share these players' models, which are large and hold nothing of a match."""
    return {id(player.model): player.model for player in players if isinstance(player, RLAgentPlayer)}


_Owner = TypeVar("_Owner")


def copy_sharing_models(owner: _Owner, players: Iterable[PlayerInterface], memo: dict[int, Any]) -> _Owner:
    """`__deepcopy__` for whatever seats some players."""
    memo.update(models_of(players) | memo)
    twin = memo[id(owner)] = object.__new__(type(owner))
    vars(twin).update(copy.deepcopy(vars(owner), memo))
    return twin


AnyPlayer: TypeAlias = PlayerInterface | PlayerName
"""A player, or what `NativePlayer` takes."""


def as_player(player: AnyPlayer, name: str) -> PlayerInterface:
    """Reads an argument that names a player, or is one."""
    if isinstance(player, str | os.PathLike):
        return NativePlayer(player)
    if not isinstance(player, PlayerInterface):
        raise _checks.wrong_type(name, "a PlayerInterface, a player's name or a path", player)
    return player


def as_opponent(opponent: AnyPlayer | None, on_ladder: bool) -> PlayerInterface:
    """Reads an environment's `opponent`. By default it is the rule set's own bot."""
    if opponent is None:
        return NativePlayer("strategist") if on_ladder else HeuristicBot()
    return as_player(opponent, "opponent")


def native_seat(player: PlayerInterface, arena: Arena) -> tuple[_native.Contestant | None, int]:
    """Who plays for `player` inside the engine, if anybody can, and the frames between its decisions."""
    if not isinstance(player, NativePlayer) or getattr(player.get_action, "__func__", 0) is not NativePlayer.get_action:
        return None, 1
    found = find_player(player.name, arena.rules)
    if found.trained_options is None:
        return found, 1
    # A policy that was asked more often than in training would spend its elixir too soon.
    trained, key = json.loads(found.trained_options), arena.facts.step_option
    interval = arena.facts.step_in(trained)
    felt = arena.rules
    if interval % arena.step == 0:
        felt = read_rules("clash", {**arena.options, key: trained[key]})
    warn_of_other_rules(player.name, found, felt)
    return found, interval
