"""PettingZoo environments, in which every seat is an agent. They need the extra `palestra[pettingzoo]`."""

import json
import secrets
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils import parallel_to_aec

from palestra import _card_rendering, _card_tables, _checks, _native
from palestra._card_tables import Rows
from palestra._native import Form
from palestra.clash import options as clash_options
from palestra.clash.actions import ACTIONS
from palestra.clash.match import Match
from palestra.clash.observations import ObservationEncoder, ObservationType
from palestra.clash.state import State
from palestra.clash.window import Display
from palestra.errors import ResetNeeded
from palestra.replay import ReplayBuffer, as_buffer
from palestra.rules import Options, game_named, read_rules

__all__ = ["CardAECEnv", "ClashParallelEnv", "env", "parallel_env"]

_ONLY_MATCH = np.zeros(1, np.int64)


def env(game: str, **options: Any) -> "AECEnv[str, Any, Any]":
    """A game in which agents take turns. The options are those of `CardAECEnv` or `ClashParallelEnv`."""
    return parallel_to_aec(parallel_env(**options)) if game_named(game) == "clash" else CardAECEnv(game, **options)


def parallel_env(game: str = "clash", **options: Any) -> "ClashParallelEnv":
    """Clash, in which both agents act at once."""
    if game_named(game) != "clash":
        raise ValueError(f"{game} is played in turns: use env()")
    return ClashParallelEnv(**options)


def _agents(count: int) -> list[str]:
    return [f"player_{seat}" for seat in range(count)]


def _seat_of(agent: str, agents: list[str]) -> int:
    if agent not in agents:
        raise ValueError(f"the agents are {', '.join(agents)}, not {agent!r}")
    return agents.index(agent)


class CardAECEnv(AECEnv[str, Any, Any]):  # type: ignore[misc]
    """A card game. An observation is a dictionary of the `observation` and the `action_mask`.

    Forced moves are played for the agents. The arguments are those of `CardEnv`.
    """

    def __init__(
        self,
        game: str,
        *,
        rules: Options | None = None,
        illegal: str = "raise",
        record_to: ReplayBuffer | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._rules = read = read_rules(game, rules)
        self.metadata = {
            "name": f"{read.game}_v0",
            "render_modes": _card_rendering.RENDER_MODES,
            "render_fps": _card_rendering.RENDER_FPS,
            "is_parallelizable": False,
        }
        self.render_mode = _checks.render_mode(render_mode, _card_rendering.RENDER_MODES)
        self.record_to = as_buffer(record_to)
        self._matches = _native.CardMatches(read, 1, None, None, 0, _card_tables.replaces_illegal(illegal), True)
        self._seeded = False
        self.possible_agents = _agents(read.seats)
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(read.choices) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_card_tables.observation_space(read), action_mask=spaces.Box(0, 1, (read.choices,), np.int8)
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(0.0, 1.0, (read.seats * read.inputs,), np.float32)

    def observation_space(self, agent: str) -> Space[Any]:
        """The same for every agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        """The same for every agent."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals a match."""
        # Not seeded before now, so that copies made before do not all play the same matches.
        if (seed := _checks.seed(seed)) is not None or not self._seeded:
            self._matches.seed(0, secrets.randbits(64) if seed is None else seed)
            self._seeded = True
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._earned = [0.0] * len(self.agents)
        self._take(Rows(*self._matches.deal(_ONLY_MATCH)))

    def step(self, action: Any) -> None:
        """Plays the selected agent's action. Once the match is over, each agent is stepped with `None`."""
        if not self.agents:
            raise ResetNeeded("no match is in progress: call reset()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        played = np.array([_checks.action(action, self._rules.choices)], np.int64)
        rows = Rows(*self._matches.step(_ONLY_MATCH, played, None))
        self._cumulative_rewards[agent] = 0.0
        self.infos[agent] = {"action_valid": bool(rows.valid[0])}
        self._take(rows)
        if rows.due[0] < 0 and self.record_to is not None:
            self.record_to.add_episode(self.record())

    def observe(self, agent: str) -> dict[str, Any]:
        """What an agent may know. Its mask is empty unless it is due."""
        seat = _seat_of(agent, self.possible_agents)
        observation = self._matches.observe(0, seat)
        mask = self._rows.masks[0].copy() if seat == self._rows.due[0] else np.zeros(self._rules.choices, np.int8)
        return {"observation": observation, "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """For a central critic: every agent's observation, joined in the order of the seats."""
        return np.concatenate([self._matches.observe(0, seat) for seat in range(self._rules.seats)])

    def legal_moves(self) -> dict[int, str]:
        """The selected agent's legal actions, each with the move that it names."""
        return self._matches.legal_moves(0)

    def record(self) -> dict[str, Any]:
        """The match so far, as a record that `palestra replay` and `ReplayBuffer` read."""
        record: dict[str, Any] = json.loads(self._matches.record(0))
        return record

    def render(self) -> Any:
        """The moves so far, if there is a render mode."""
        return _card_rendering.render(self._matches, 0, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _take(self, rows: Rows) -> None:
        self._rows = rows
        before, self._earned = self._earned, self._matches.earned(0)
        self.rewards = {agent: now - then for agent, now, then in zip(self.agents, self._earned, before, strict=True)}
        self.terminations = dict.fromkeys(self.agents, bool(rows.due[0] < 0))
        self.agent_selection = self.agents[max(0, rows.due[0])]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


class ClashParallelEnv(ParallelEnv[str, Any, Any]):  # type: ignore[misc]
    """Both seats of Clash. Each acts and observes in its own view, and finds its `action_mask` in its `info`.

    The arguments are those of `ClashRoyaleEnv`. `deck` is that of `player_0`.
    """

    def __init__(
        self,
        *,
        deck: clash_options.Deck | None = None,
        opponent_deck: clash_options.Deck | None = None,
        obs_type: ObservationType | str = ObservationType.FEATURE_VECTOR,
        reward_shaping: clash_options.RewardShaping = "sparse",
        time_limit: float = clash_options.TIME_LIMIT,
        fps: int = clash_options.FPS,
        speed_multiplier: float = 1.0,
        render_mode: str | None = None,
        rules: Options | None = None,
        record_to: ReplayBuffer | None = None,
    ) -> None:
        modes = ["human", "rgb_array"]
        self.render_mode = _checks.render_mode(render_mode, modes)
        self._display = Display(self.render_mode)
        self.record_to = as_buffer(record_to)
        self._reward = reward_shaping if callable(reward_shaping) else None
        chosen = clash_options.env_options(
            rules, (deck, opponent_deck), reward_shaping, time_limit, fps, speed_multiplier
        )
        self._match = Match(chosen, (None, None))
        self.metadata = {"name": "clash_v0", "render_modes": modes, "render_fps": self._match.arena.steps_per_second}
        self._encoder = ObservationEncoder(obs_type, self._match.arena)
        self.possible_agents = _agents(2)
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._encoder.space() for agent in self.possible_agents}
        arena = self._match.arena
        fullest = ObservationType.FEATURE_VECTOR if arena.facts.is_ladder else ObservationType.EXTENDED_VECTOR
        self._critic = ObservationEncoder(fullest, arena)
        self.state_space = spaces.Box(0.0, 1.0, (2 * spaces.flatdim(self._critic.space()),), np.float32)

    def observation_space(self, agent: str) -> Space[Any]:
        """The same for both agents."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        """The same for both agents."""
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Deals a match."""
        self._match.deal(seed)
        self.agents = list(self.possible_agents)
        return self._look()

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        """Plays one action for each agent, and runs the step's frames."""
        if not self.agents:
            raise ResetNeeded("no match is in progress: call reset()")
        if not isinstance(actions, Mapping):
            raise _checks.wrong_type("actions", "a mapping from agents to actions", actions)
        if actions.keys() != set(self.agents):
            raise ValueError(f"actions must be for {' and '.join(self.agents)}, not {list(actions)}")
        agents, before, earned = self.agents, self._states, self._match.standing.earned
        now = self._match.step(*(_checks.action(actions[agent], ACTIONS) for agent in agents))
        observations, infos = self._look()
        if now.over:
            self.agents = []
            if self.record_to is not None:
                self.record_to.add_episode(self.record())
        rewards = {
            agent: clash_options.checked_reward(self._reward(before[seat], self._states[seat], infos[agent]))
            if self._reward
            else now.earned[seat] - earned[seat]
            for seat, agent in enumerate(agents)
        }
        return observations, rewards, dict.fromkeys(agents, now.over), dict.fromkeys(agents, False), infos

    def state(self) -> NDArray[np.float32]:
        """For a central critic: the extended vector (on the ladder, the feature vector) of each agent in turn."""
        return np.concatenate([self._critic.encode_view(self._match.view(seat)) for seat in (0, 1)])

    def record(self) -> dict[str, Any]:
        """The match so far, as a record that `palestra replay` and `ReplayBuffer` read."""
        return self._match.record()

    def render(self) -> Any:
        """The picture that `player_0` sees, in the mode `rgb_array`."""
        return self._display.render(self._match)

    def close(self) -> None:
        """Closes the window, if there is one."""
        self._display.close()

    def _look(self) -> tuple[dict[str, Any], dict[str, Any]]:
        views = [self._match.view(seat) for seat in (0, 1)]
        self._states: list[State] = [self._match.arena.state(view) for view in views]
        if self.render_mode == "human":
            self.render()
        observations, infos = {}, {}
        for seat, (agent, state, view) in enumerate(zip(self.agents, self._states, views, strict=True)):
            observations[agent] = self._encoder.encode_view(view)
            infos[agent] = {"raw_state": state, "action_mask": view.encode(Form.MASK), **self._match.info(seat)}
        return observations, infos
