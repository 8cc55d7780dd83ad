"""What training costs on top of a Python environment's own steps. From the root: .deps/env/bin/python bench/hosts.py

It steps an environment whose step takes a set time, first in one plain loop for each CPU, and then under `train`.
"""

import argparse
import json
import multiprocessing
import os
import subprocess
import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

BINARY = os.environ.get("PALESTRA_BINARY", Path(__file__).parents[1] / "build/bin/palestra")


class Busy(gymnasium.Env[Any, Any]):
    """Each step takes so much CPU time, and one in `stall_every` sleeps for a tenth of a second too."""

    def __init__(self, microseconds: int, stall_every: int = 0) -> None:
        self.observation_space = gymnasium.spaces.Box(-1, 1, (8,))
        self.action_space = gymnasium.spaces.Discrete(4)
        self.seconds, self.stall_every = microseconds / 1e6, stall_every
        self.observations = np.random.default_rng(0).uniform(-1, 1, (201, 8)).astype(np.float32)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        self.steps, self.phase = 0, seed or 0
        return self.observations[0], {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        end = time.thread_time() + self.seconds
        while time.thread_time() < end:
            pass
        self.steps += 1
        if self.stall_every and (self.phase + self.steps) % self.stall_every == 0:
            time.sleep(0.1)
        return self.observations[self.steps], float(action == 0), False, self.steps == 200, {}


def rate_alone(microseconds: int, stall_every: int, seconds: float) -> float:
    env, steps, start = Busy(microseconds, stall_every), 0, time.monotonic()
    while (elapsed := time.monotonic() - start) < seconds:
        env.reset(seed=steps)
        for _ in range(200):
            env.step(0)
        steps += 200
    return steps / elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--microseconds", type=int, default=100, help="Of a step")
    parser.add_argument("--stall-every", type=int, default=0, help="Steps between sleeps of a tenth of a second")
    parser.add_argument("--seconds", type=int, default=15, help="Of training; the plain loops take a third of it")
    arguments = parser.parse_args()
    cpus = len(os.sched_getaffinity(0))
    with multiprocessing.Pool(cpus) as pool:
        job = (arguments.microseconds, arguments.stall_every, arguments.seconds / 3)
        alone = sum(pool.starmap(rate_alone, [job] * cpus))
    rules = [f"--set=rules.microseconds={arguments.microseconds}", f"--set=rules.stall_every={arguments.stall_every}"]
    command = [str(BINARY), "bench", "train", f"python:{__file__}:Busy", f"--for={arguments.seconds}s", *rules]
    output = subprocess.run([*command, "--json"], check=True, stdout=subprocess.PIPE).stdout
    training = json.loads(output)["decisions_per_second"]
    print(f"{alone:,.0f} steps a second alone, and {training:,.0f} in training: {training / alone:.0%}")


if __name__ == "__main__":
    main()
