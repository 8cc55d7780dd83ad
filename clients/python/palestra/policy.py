"""Playing a trained policy or a bot, of any game, with no Torch."""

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
    """A policy file, a run's folder or a moment of one (`RUN@10M`), which `:LEVEL` and `:STYLE` may follow.

    Args:
        player: Or `champion` or a bot, if `game` says whose.
        game: One of the built-in games.
        rules: That game's options, which the policy must fit. `{"rule_set": "ladder"}` has a champion of its own.
        seed: Of the policy's draws.
    """
    if not isinstance(player, str | os.PathLike):
        raise _checks.wrong_type("player", "a player's name or a path", player)
    if game is not None:
        checked = read_rules(game, rules)
        return Policy(player, find_player(player, checked), checked, seed)
    if rules is not None:
        raise ValueError("rules are those of a game: name it too")
    found = _native.Contestant.load(os.fsencode(player))
    if found.game is None or found.game not in _native.games():
        return Policy(player, found, None, seed)
    trained = json.loads(found.trained_options or "{}")
    trained.pop("vary", None)  # a view is of one match, whose rules are fixed
    return Policy(player, found, _native.Rules.of_stored(found.game, json.dumps(trained)), seed)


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

    def __init__(
        self, name: PlayerName, found: _native.Contestant, rules: _native.Rules | None, seed: int | None
    ) -> None:
        self.game = rules.game if rules else found.game
        """The game or environment that it plays."""
        self.decisions = found.decisions
        """How many it was trained on. None for a bot."""
        self.snapshot = Path(os.fsdecode(found.snapshot)) if found.snapshot else None
        """The file that `RUN@10M` led to. None for any other player."""
        self._name = name
        self._found = found
        self._rules = rules
        self._by_variant: dict[str, _native.ViewPlayer] = {}
        self._random = random.Random(_checks.seed(seed))
        self._clash: NativePlayer | None = None
        if self.game == "clash":
            self._clash = _SnapshotPlayer(name, seed, found) if self.snapshot else NativePlayer(name, seed)
        self._arena: Arena | None = None
        self._player = None if rules or found.adaptive else _native.ObservationPlayer(found)
        self._agents = json.loads(self._player.spaces)["agents"] if self._player else []

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_player": None, "_by_variant": {}}

    def act(self, observation: Any, mask: Any = None, *, agent: str | int | None = None) -> Any:
        """For a view, a move such as `"5b"`. For an observation, and in Clash, an action for the environment's `step`.

        Args:
            observation: A view, or what the environment gives. For Clash, a `State`, a view or a BuildABot state. A
                view is read under its `rules`, or else under the player's own.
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

    def ask(
        self,
        view: Mapping[str, Any],
        *,
        seed: int | None = None,
        level: str | float | None = None,
        style: str | None = None,
        state: str | None = None,
        adaptation: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        """What the server's `/v1/act` answers: the `move`, and any `state` and `adaptation` to pass the next time.

        Args:
            view: The seat's view, as the game's page describes it.
            seed: The same seed and view give the same move.
            level: A name, a number from 0 to 1, or `"adaptive"`.
            style: `"bold"`, `"cautious"` or `"bluffer"`.
            state: As for `act_with_state`.
            adaptation: The last answer's. When a match ends, append the person's `"win"`, `"loss"` or `"draw"` to its
                `results`.
        """
        if not isinstance(view, Mapping):
            raise _checks.wrong_type("view", "a mapping", view)
        request = {"view": view, "seed": seed, "level": level, "style": style, "state": state, "adaptation": adaptation}
        try:
            text = json.dumps(request, default=plain, allow_nan=False)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"the request is not JSON: {error}") from error
        rules = self._rules
        if rules and view.get("rules") is not None:
            rules = _native.Rules.of_stored(rules.game, json.dumps(view["rules"], default=plain))
        answer: dict[str, Any] = json.loads(self._player_under(rules).ask(text, rules, self._random.getrandbits(64)))
        return answer

    def _changed_options(self) -> str:
        return self._rules.changed_options if self._rules else "{}"

    def _player_under(self, rules: _native.Rules | None) -> _native.ViewPlayer:
        """Each variant of a game has a champion, and bots, of its own."""
        variant = rules.variant if rules else ""
        if variant not in self._by_variant:
            found = self._found
            if rules and self._rules and variant != self._rules.variant:
                found = find_player(self._name, rules)
            self._by_variant[variant] = _native.ViewPlayer(found, rules)
        return self._by_variant[variant]

    def _answer(self, observation: Any, mask: Any, agent: str | int | None, state: str | None) -> tuple[Any, str]:
        if self._found.adaptive:
            raise ValueError("an adaptive player needs its adaptation: call ask(view, adaptation=...)")
        if self._clash is not None:
            if isinstance(observation, Mapping):
                self._arena = self._arena or stored_arena(self._found.trained_options or self._changed_options())
                observation = State.from_view(observation, self._arena)
            if not isinstance(observation, State):
                wanted = "a State, a view or a BuildABot state, for a policy of Clash"
                raise _checks.wrong_type("observation", wanted, observation)
            play, state = self._clash.get_action_with_state(observation, state)
            return encode_action(play), state
        if self._rules:
            if isinstance(observation, Mapping) and "observation" not in observation:
                if mask is not None or agent is not None:
                    raise ValueError("a view takes no mask or agent: it says whose it is, and what is legal")
                answer = self.ask(observation, state=state)
                return answer["move"], answer.get("state", "")
            if self._found.game is None:
                raise ValueError(f"{self._name!r} is a bot, which needs a view and not an observation")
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
