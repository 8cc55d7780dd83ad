"""Playing a trained policy, of any game, with no Torch."""

import json
import os
import random
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from palestra import _checks, _native
from palestra.clash.actions import encode_action
from palestra.clash.players import NativePlayer
from palestra.clash.state import Arena, State, stored_arena
from palestra.rules import Options, PlayerName, find_player, plain, read_rules


def load(
    player: PlayerName, game: str | None = None, *, rules: Options | None = None, seed: int | None = None
) -> "Policy":
    """A policy file, a run's folder or a moment of one (`RUN@10M`), which `:LEVEL` may follow.

    Args:
        player: Or `champion`, if `game` says whose.
        game: One of the built-in games.
        rules: That game's options, which the policy must fit. `{"rule_set": "ladder"}` has a champion of its own.
        seed: Of the policy's draws.
    """
    if not isinstance(player, str | os.PathLike):
        raise _checks.wrong_type("player", "a player's name or a path", player)
    if game is not None:
        found = find_player(player, read_rules(game, rules))
    elif rules is None:
        found = _native.Contestant.load(os.fsencode(player))
    else:
        raise ValueError("rules are those of a game: name it too")
    if found.game is None:
        raise ValueError(f"{player!r} is a bot, and not a policy")
    return Policy(player, found, seed)


class _SnapshotPlayer(NativePlayer):
    """Keeps to the snapshot that was loaded: in a live run, `RUN@10M` may lead to another by the first move."""

    def __init__(self, name: PlayerName, seed: int | None, snapshot: _native.Contestant) -> None:
        super().__init__(name, seed)
        self._snapshot = snapshot

    def _find(self, rules: _native.Rules) -> _native.Contestant:
        if misfit := self._snapshot.misfit(rules):
            raise ValueError(f"cannot use {self.name}: {misfit}")
        return self._snapshot


class Policy:
    """What `load` gives. It samples its actions, and remembers nothing between them."""

    def __init__(self, name: PlayerName, found: _native.Contestant, seed: int | None) -> None:
        self.game = found.game
        """The game or environment that it was trained on."""
        self.decisions = found.decisions
        """How many it was trained on."""
        self.snapshot = Path(os.fsdecode(found.snapshot)) if found.snapshot else None
        """The file that `RUN@10M` led to. None for any other player."""
        self._found = found
        self._random = random.Random(_checks.seed(seed))
        self._clash: NativePlayer | None = None
        if self.game == "clash":
            self._clash = _SnapshotPlayer(name, seed, found) if self.snapshot else NativePlayer(name, seed)
        self._arena: Arena | None = None
        self._player = None if self._clash else _native.ObservationPlayer(found)
        self._is_built_in = self.game in _native.games()
        self._agents = [] if self._is_built_in or not self._player else json.loads(self._player.spaces)["agents"]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_player": None}

    def act(self, observation: Any, mask: Any = None, *, agent: str | int | None = None) -> Any:
        """An action for the environment's `step`.

        Args:
            observation: As the environment gives it. For Clash, a `State`, a view or a BuildABot state. Those
                two are read under their `rules`, or else under the policy's own.
            mask: True where an action is legal. By default the observation's `action_mask`, or else all actions.
            agent: A name or a seat. It is needed only if the policy plays its agents in different ways.
        """
        return self._answer(observation, mask, agent, None)[0]

    def act_with_state(
        self, observation: Any, mask: Any = None, *, state: str, agent: str | int | None = None
    ) -> tuple[Any, str]:
        """Like `act`, for any policy, and the only way to play a recurrent one. It also gives the next state.

        Args:
            observation: As for `act`.
            mask: As for `act`.
            state: `""` at an agent's first decision of an episode, and then the one that came with its last action.
            agent: As for `act`.
        """
        if not isinstance(state, str):
            raise _checks.wrong_type("state", 'text: "" or what the last call gave', state)
        return self._answer(observation, mask, agent, state)

    def _answer(self, observation: Any, mask: Any, agent: str | int | None, state: str | None) -> tuple[Any, str]:
        if self._clash is not None:
            if isinstance(observation, Mapping):
                self._arena = self._arena or stored_arena(self._found.trained_options or "{}")
                observation = State.from_view(observation, self._arena)
            if not isinstance(observation, State):
                wanted = "a State, a view or a BuildABot state, for a policy of Clash"
                raise _checks.wrong_type("observation", wanted, observation)
            play, state = self._clash.get_action_with_state(observation, state)
            return encode_action(play), state
        if self._is_built_in:
            observation, mask = _as_bytes(observation, mask)
        names = [one["name"] for one in self._agents]
        agent = str(agent) if str(agent) in names else agent
        try:
            view = {"observation": observation, "mask": mask, "agent": agent}
            text = json.dumps(view, default=plain, allow_nan=False)
        except ValueError as error:
            raise ValueError("the observation or the mask holds a NaN or an infinity") from error
        self._player = self._player or _native.ObservationPlayer(self._found)
        move, state = self._player.answer(text, self._random.getrandbits(64), state)
        action = json.loads(move)
        if isinstance(action, int):
            return action, state
        space = self._agents[names.index(agent) if isinstance(agent, str) else agent or 0]["action"]
        values = np.array(action, space.get("dtype"))
        if "low" not in space:
            return values, state
        # A bound that was rounded to float32 may lie beyond itself. None becomes NaN, which these two ignore.
        low, high = (np.array(space[end], values.dtype).reshape(values.shape) for end in ("low", "high"))
        return np.asarray(np.fmin(np.fmax(values, low), high)), state


def _as_bytes(observation: Any, mask: Any) -> tuple[Any, Any]:
    """A built-in game's inputs are bytes, which its environments give as shares of 255."""
    if isinstance(observation, dict):
        observation, mask = observation["observation"], observation.get("action_mask") if mask is None else mask
    if mask is None:
        raise ValueError("a built-in game needs its mask: pass the environment's action_masks()")
    return np.asarray(observation, np.float64) * 255, mask
