"""The episodes of a replay buffer: matches that are played again on demand, and steps that were given as they are."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from palestra import _checks, _native
from palestra.clash.actions import decode_action, encode_action
from palestra.clash.observations import ObservationEncoder
from palestra.clash.options import checked_reward
from palestra.clash.state import State, read_state, stored_arena, write_state
from palestra.rules import plain

MAX_STEPS = 100_000


class Transition(NamedTuple):
    """One decision, and what came of it."""

    observations: Any
    action_masks: Any
    actions: int
    rewards: float
    next_observations: Any
    next_action_masks: Any
    dones: bool


def _kind_of(rules: _native.Rules) -> str:
    """Episodes of one kind have observations that can share a batch."""
    return f"{rules.game}-{rules.variant}" if rules.variant else rules.game


def _clash_transitions(
    states: Mapping[int, State],
    actions: Sequence[int],
    rewards: Sequence[float],
    steps: Sequence[int],
    encoder: ObservationEncoder,
) -> list[Transition]:
    def seen(step: int) -> tuple[Any, Any]:
        return encoder.encode(states[step]), states[step].action_mask()

    last = len(actions) - 1
    return [Transition(*seen(step), actions[step], rewards[step], *seen(step + 1), step == last) for step in steps]


class RecordedEpisode:
    """A finished match. Its `seats` are those named `agent`, or else all of them."""

    def __init__(self, record: Mapping[str, Any]) -> None:
        self.line = _native.clean_record(json.dumps(record, default=plain))
        clean = json.loads(self.line)
        rules = _native.Rules.of_stored(clean["game"], json.dumps(clean["rules"]))
        self.game = rules.game
        self.kind = _kind_of(rules)
        self._options = rules.changed_options
        agents = [seat for seat, name in enumerate(clean.get("players", [])) if name == "agent"]
        self.lengths = {seat: len(self._replay(seat, [])[1]) for seat in agents or range(rules.seats)}

    def _replay(self, seat: int, wanted: Sequence[int]) -> tuple[Any, list[int], list[float], int | None]:
        """What the seat saw, its actions, its rewards, and the winner."""
        seen: Any
        if self.game == "clash":
            arena = stored_arena(self._options)
            views, actions, earned, winner = arena.facts.matches_class.replay(self.line, seat, wanted)
            seen = {step: arena.state(view) for step, view in views.items()}
        else:
            observations, masks, actions, earned, winner = _native.replay_cards(self.line, seat)
            seen = observations, masks.astype(np.bool_)
        return seen, actions, np.diff(earned).tolist(), winner

    def unfold(self, seat: int) -> dict[str, Any]:
        """The whole episode, as the seat lived it."""
        seen, actions, rewards, winner = self._replay(seat, range(self.lengths[seat]))
        episode = {"rewards": rewards, "metadata": {"record": json.loads(self.line), "seat": seat, "winner": winner}}
        if self.game == "clash":
            return {"states": list(seen.values()), "actions": [decode_action(each) for each in actions], **episode}
        return {"states": list(seen[0]), "action_masks": list(seen[1]), "actions": actions, **episode}

    def transitions(self, seat: int, steps: Sequence[int], encoder: ObservationEncoder) -> list[Transition]:
        """Some of the seat's decisions."""
        seen, actions, rewards, _ = self._replay(seat, [step + later for step in steps for later in (0, 1)])
        if self.game == "clash":
            return _clash_transitions(seen, actions, rewards, steps, encoder)
        # No decision follows the last one.
        observations, masks = (
            np.pad(rows, ((0, 1), (0, 0)), constant_values=end) for rows, end in zip(seen, (0, 1), strict=True)
        )
        last = len(actions) - 1
        return [
            Transition(observations[i], masks[i], actions[i], rewards[i], observations[i + 1], masks[i + 1], i == last)
            for i in steps
        ]


class ListedEpisode:
    """Steps of Clash: `states`, `actions`, `rewards` and perhaps `metadata`. There may be one state more, the last."""

    def __init__(self, episode: Mapping[str, Any]) -> None:
        if unknown := episode.keys() - {"states", "actions", "rewards", "metadata"}:
            raise ValueError(f"{min(map(repr, unknown))} is not a key of an episode")
        for key in ("states", "actions", "rewards"):
            if not isinstance(episode.get(key), list | tuple | np.ndarray):
                raise _checks.wrong_type(f"an episode's '{key}'", "a list", episode.get(key))
        states, actions, rewards = episode["states"], episode["actions"], episode["rewards"]
        if len(actions) > MAX_STEPS:
            raise ValueError(f"an episode has at most {MAX_STEPS} steps, not {len(actions)}")
        if len(rewards) != len(actions) or len(states) - len(actions) not in (0, 1):
            raise ValueError(f"the episode has {len(states)} states, {len(actions)} actions and {len(rewards)} rewards")
        written: dict[str, Any] = {
            "states": [write_state(each if isinstance(each, State) else read_state(each)) for each in states],
            "actions": [
                decode_action(each if isinstance(each, int | np.integer) else encode_action(each)) for each in actions
            ],
            "rewards": [checked_reward(each) for each in rewards],
            "metadata": episode.get("metadata", {}),
        }
        self.line = json.dumps(written, default=plain, separators=(",", ":"))
        self.lengths = {0: len(actions)}
        view = written["states"][0].get("view", {}) if len(states) else {}
        self.kind = _kind_of(stored_arena(json.dumps(view.get("rules", {}))).rules)

    def unfold(self, seat: int) -> dict[str, Any]:
        """The episode, as it was given."""
        episode = json.loads(self.line)
        states = [read_state(state) for state in episode["states"]]
        return {**episode, "states": states, "actions": [play and tuple(play) for play in episode["actions"]]}

    def transitions(self, seat: int, steps: Sequence[int], encoder: ObservationEncoder) -> list[Transition]:
        """Some of the steps. Where the last state was not given, the one before stands in for it."""
        episode = json.loads(self.line)
        actions = [encode_action(play) for play in episode["actions"]]
        written = [*episode["states"], episode["states"][-1]]
        states = {place: read_state(written[place]) for step in steps for place in (step, step + 1)}
        return _clash_transitions(states, actions, episode["rewards"], steps, encoder)


def read_episode(episode: object) -> RecordedEpisode | ListedEpisode:
    """Checks an episode of either kind."""
    if not isinstance(episode, Mapping):
        raise _checks.wrong_type("an episode", "a match record, or a mapping of states, actions and rewards", episode)
    return RecordedEpisode(episode) if episode.keys() & {"game", "moves"} else ListedEpisode(episode)
