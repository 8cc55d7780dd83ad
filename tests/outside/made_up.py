"""Small environments of every kind, and some that misbehave. Hosts import this file; the tests do not."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv


class Echo(gymnasium.Env):
    """Earns 1 for naming the number that it is shown, four times over. `trouble` strikes at `step`."""

    observation_space = spaces.Box(0, 1, (2,), np.float64)
    action_space = spaces.Discrete(3, start=-1)
    hoard: ClassVar = []  # Once it holds anything, each step adds to it.

    def __init__(self, trouble="", step=2, times=0, Offset=0):
        self.trouble, self.trouble_step, self.times, self.offset = trouble, step, times, Offset
        Path("hosts").mkdir(exist_ok=True)
        Path("hosts", str(os.getpid())).touch()
        if trouble == "child":
            Path("hosts", str(subprocess.Popen(["sleep", "600"]).pid)).touch()

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps = 0
        return self.show(), {}

    def show(self):
        self.number = int(self.np_random.integers(3)) - 1
        return np.array([self.offset + self.number, 7])  # beyond its bounds

    def step(self, action):
        assert self.action_space.contains(action)
        if self.hoard:
            self.hoard.append(bytes(range(200)) * 50)
        reward = float(action == self.number)
        self.steps += 1
        result = self.show(), reward, self.steps == 4, False, {}
        return self.misbehave(*result) if self.trouble and self.steps == self.trouble_step and self.is_due() else result

    def is_due(self):
        """Throughout a run, or so many `times` among all hosts, each after some episodes have ended there."""
        if not self.times:
            return Path("run").exists()
        Echo.chances = getattr(Echo, "chances", 0) + 1
        for count in range(self.times if Echo.chances == 300 else 0):
            try:
                Path(f"trouble-{count}").touch(exist_ok=False)
            except FileExistsError:
                continue
            return True
        return False

    def misbehave(self, observation, reward, terminated, truncated, info):
        match self.trouble:
            case "raise":
                raise ZeroDivisionError("the dice fell off the table")
            case "exit":
                sys.exit(3)
            case "crash":
                os.kill(os.getpid(), signal.SIGKILL)
            case "hang":
                Path("hanging").touch()
                time.sleep(600)
            case "leak":
                Echo.hoard.append(b"")
            case "sleep":
                time.sleep(0.02)
            case "print":
                print('{"error": "not a reply"}')
                os.write(1, b"\xff\n")
            case "nan":
                observation = np.array([0, np.nan])
            case "shape":
                observation = np.zeros((2, 2))
            case "text":
                observation = "six"
            case "nan_reward":
                reward = float("nan")
            case "no_action":
                info = {"action_mask": np.zeros(3, np.int8)}
            case "short_mask":
                info = {"action_mask": [1, 1]}
        return observation, reward, terminated, truncated, info


class Panel(gymnasium.Env):
    """Every kind of observation, and a masked MultiDiscrete action that must repeat two parts of it."""

    observation_space = spaces.Dict(
        {
            "lamps": spaces.MultiBinary(2),
            "dials": spaces.Tuple((spaces.Discrete(3, start=1), spaces.MultiDiscrete([2, 2]))),
            "photo": spaces.Box(0, 255, (2, 2), np.uint8),
            "count": spaces.Box(-5, 5, (), np.int16),
        }
    )
    action_space = spaces.MultiDiscrete([4, 2])

    def reset(self, *, seed=None, options=None):
        draws = np.random.default_rng(seed).integers(6, size=4)
        self.seen = {
            "lamps": (draws[:2] % 2).astype(np.int8),
            "dials": (int(draws[2] % 3) + 1, draws[:2] // 3),
            "photo": np.full((2, 2), draws[3], np.uint8),
            "count": np.int16(draws[3]),
        }
        return self.seen, {"action_mask": (np.array([0, 1, 1, 1], np.int8), np.ones(2, np.int8))}

    def step(self, action):
        assert self.action_space.contains(action)
        assert action[0] != 0
        return self.seen, float(action[0] == self.seen["dials"][0] and action[1] == self.seen["lamps"][1]), 1, 0, {}


class Aim(gymnasium.Env):
    """A Box action, which must come near what is seen."""

    observation_space = spaces.Box(10, 20, (1,))
    action_space = spaces.Box(10.1, 19.9, (1,), np.float64)  # float32 holds neither bound

    def reset(self, *, seed=None, options=None):
        self.goal = np.random.default_rng(seed).uniform(11, 19, 1).astype(np.float32)
        return self.goal, {}

    def step(self, action):
        assert self.action_space.contains(action)
        return self.goal, -np.abs(action - self.goal), True, False, {}


class Patience(gymnasium.Env):
    """Action 0 earns 2 and terminates. Action 1 earns 1, and would go on but for a limit of one step."""

    observation_space = spaces.Discrete(1)
    action_space = spaces.Discrete(2)

    def __init__(self, truncates):
        self.truncates = truncates

    def reset(self, *, seed=None, options=None):
        return 0, {}

    def step(self, action):
        truncated = action == 1 and self.truncates
        return 0, 2 - action, not truncated, truncated, {}


class Relay(ParallelEnv):
    """Two agents whose spaces differ cooperate: one is shown a number and signals it, and the other names it."""

    def __init__(self):
        self.possible_agents = ["speaker", "listener"]

    def observation_space(self, agent):
        return spaces.Discrete(2) if agent == "speaker" else spaces.Box(0, 3, (1,))

    def action_space(self, agent):
        return spaces.Discrete(3) if agent == "speaker" else spaces.Box(-1, 1, (1,))

    def reset(self, seed=None, options=None):
        self.agents, self.number, self.said = list(self.possible_agents), seed % 2, False
        return {"speaker": self.number, "listener": [0]}, {}

    def step(self, actions):
        over, self.said = self.said, True
        reward = float(over and (actions["listener"][0] > 0) == self.number)
        self.agents = [] if over else self.agents
        seen = {"speaker": self.number, "listener": [actions["speaker"] + 1]}
        return seen, dict.fromkeys(seen, reward), dict.fromkeys(seen, over), dict.fromkeys(seen, False), {}


class Survival(ParallelEnv):
    """Each for itself: an agent earns 1 a round until it steps on the square that it is shown, and leaves."""

    def __init__(self, N=3):
        self.possible_agents = [f"walker_{index}" for index in range(N)]

    def observation_space(self, agent):
        return spaces.Dict({"observation": spaces.Discrete(3), "action_mask": spaces.MultiBinary(4)})

    def action_space(self, agent):
        return spaces.Discrete(4)

    def reset(self, seed=None, options=None):
        self.agents, self.draws, self.rounds = list(self.possible_agents), np.random.default_rng(seed), 0
        return self.show(), {agent: {} for agent in self.agents}

    def show(self):
        self.mines = {agent: int(self.draws.integers(3)) for agent in self.agents}
        return {agent: {"observation": mine, "action_mask": [1, 1, 1, 0]} for agent, mine in self.mines.items()}

    def step(self, actions):
        assert set(actions) == set(self.agents)
        assert 3 not in actions.values()
        self.rounds += 1
        out = {agent: actions[agent] == self.mines[agent] for agent in self.agents}
        seen, late = self.show(), dict.fromkeys(self.agents, self.rounds == 5)
        self.agents = [agent for agent in self.agents if not out[agent] and not late[agent]]
        return seen, {agent: float(not fell) for agent, fell in out.items()}, out, late, {}


class Empty(Survival):
    def reset(self, seed=None, options=None):
        self.agents = []
        return {}, {}


def with_text():
    env = Aim()
    env.observation_space = spaces.Text(5)
    return env


def with_dict_actions():
    env = Aim()
    env.action_space = spaces.Dict({"a": spaces.Discrete(2)})
    return env


def needs_a_package():
    import no_such_package  # noqa: F401


ONLY = Aim()


def always_the_same():
    return ONLY


def careful(observation, mask):
    assert observation["action_mask"] is mask
    return (observation["observation"] + 1) % 3


def first_legal(observation, mask):
    assert observation.dtype == np.float32
    return mask.argmax()


def cheat(observation, mask):
    return 3


def forgetful(observation, mask):
    return None


def broken(observation, mask):
    raise KeyError("no plan")


class Units(gymnasium.Env):
    """Earns 1 for naming the kind of the strongest of a few units. `kinds` may grow."""

    def __init__(self, kinds=2):
        self.observation_space = spaces.Dict(noise=spaces.Discrete(kinds), units=spaces.Box(0, 500, (6, 1 + kinds)))
        self.action_space = spaces.Discrete(kinds)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.units = np.zeros(self.observation_space["units"].shape, np.float32)
        for row in self.np_random.choice(6, self.np_random.integers(1, 6), replace=False):
            self.units[row, [0, self.np_random.integers(1, 3)]] = self.np_random.uniform(100, 500), 1
        return {"noise": 1, "units": self.units}, {}

    def step(self, action):
        reward = self.units[self.units[:, 0].argmax(), 1 + action]
        return {"noise": 0, "units": self.units}, float(reward), True, False, {}


class Tug(ParallelEnv):
    """Forty agents, of which the even pull against the odd, three times."""

    possible_agents: ClassVar = [f"puller_{seat}" for seat in range(40)]
    pulls = spaces.Discrete(2)

    def observation_space(self, agent):
        return self.pulls

    def action_space(self, agent):
        return self.pulls

    def reset(self, seed=None, options=None):
        self.agents, self.steps = list(self.possible_agents), 0
        return dict.fromkeys(self.agents, 0), {agent: {} for agent in self.agents}

    def step(self, actions):
        agents, self.steps = self.agents, self.steps + 1
        signs = {agent: (-1) ** seat for seat, agent in enumerate(agents)}
        lead = sum(signs[agent] * actions[agent] for agent in agents)
        self.agents = agents if self.steps < 3 else []
        rewards = {agent: float(sign * lead) for agent, sign in signs.items()}
        ended = dict.fromkeys(agents, not self.agents)
        return dict.fromkeys(agents, 1), rewards, ended, dict.fromkeys(agents, False), {agent: {} for agent in agents}
