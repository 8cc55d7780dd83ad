"""The matches of Gymnasium, and of PettingZoo's two interfaces."""

from typing import Any

from palestra_host import spaces
from palestra_host.errors import Refusal
from palestra_host.memory import DUE, WAITING, Seat


def _agent(name: object, observation: Any, action: Any) -> dict[str, Any]:
    return {
        "name": str(name),
        "observation": spaces.observation_space(observation),
        "action": spaces.action_space(action),
    }


class GymnasiumMatch:
    def __init__(self, env: Any, seats: list[Seat]) -> None:
        self.env = env
        self.seat = seats[0]
        # Where sb3-contrib's users put their masks.
        masked = hasattr(env, "has_wrapper_attr") and env.has_wrapper_attr("action_masks")
        self.masks = env.get_wrapper_attr("action_masks") if masked else getattr(env, "action_masks", None)

    @staticmethod
    def describe(env: Any) -> dict[str, Any]:
        return {"agents": [_agent("agent", env.observation_space, env.action_space)]}

    def reset(self, seed: int) -> None:
        observation, info = self.env.reset(seed=seed)
        self.seat.clear()
        self.seat.show(observation, info, self.masks and self.masks())

    def step(self) -> None:
        seat = self.seat
        observation, reward, terminated, truncated, info = self.env.step(seat.action())
        seat.reward(reward)
        if terminated or truncated:
            seat.leave(terminated, observation)
        else:
            seat.show(observation, info, self.masks and self.masks())


class _PettingZooMatch:
    def __init__(self, env: Any, seats: list[Seat]) -> None:
        self.env = env
        self.seats = dict(zip(env.possible_agents, seats, strict=True))

    @staticmethod
    def describe(env: Any) -> dict[str, Any]:
        if not getattr(env, "possible_agents", None):
            raise Refusal("it has no possible_agents. List there every agent that can appear")
        agents = [_agent(name, env.observation_space(name), env.action_space(name)) for name in env.possible_agents]
        return {"agents": agents}


class ParallelMatch(_PettingZooMatch):
    def reset(self, seed: int) -> None:
        observations, infos = self.env.reset(seed=seed)
        for seat in self.seats.values():
            seat.clear()
        self._show(observations, infos or {})

    def step(self) -> None:
        actions = {name: seat.action() for name, seat in self.seats.items() if seat.status[0] == DUE}
        observations, rewards, terminations, truncations, infos = self.env.step(actions)
        for name, reward in rewards.items():
            if name in self.seats:
                self.seats[name].reward(reward)
        left = set()
        for name, seat in self.seats.items():
            if terminations.get(name) or truncations.get(name):
                seat.leave(terminations.get(name), observations.get(name))
                left.add(name)
            elif name in actions:
                seat.status[0] = WAITING
        self._show(observations, infos or {}, left)

    def _show(self, observations: Any, infos: Any, left: Any = ()) -> None:
        for name in self.env.agents:
            if name not in left:
                self.seats[name].show(observations.get(name), infos.get(name))


class TurnBasedMatch(_PettingZooMatch):
    def reset(self, seed: int) -> None:
        self.env.reset(seed=seed)
        for seat in self.seats.values():
            seat.clear()
        self._find_turn()

    def step(self) -> None:
        self.due.status[0] = WAITING
        self.env.step(self.due.action())
        for name, reward in self.env.rewards.items():
            self.seats[name].reward(reward)
        self._find_turn()

    def _find_turn(self) -> None:
        """Agents that have finished each take a last, empty step."""
        env = self.env
        while env.agents:
            name = env.agent_selection
            seat = self.seats[name]
            terminated = env.terminations[name]
            if not terminated and not env.truncations[name]:
                self.due = seat
                seat.show(env.observe(name), env.infos.get(name))
                return
            seat.leave(terminated, None if terminated else env.observe(name))
            env.step(None)
            if name in env.agents and env.agent_selection == name and (env.terminations[name] or env.truncations[name]):
                raise Refusal(f"{name} stays in 'agents' after its last step. There, call self._was_dead_step(action)")
