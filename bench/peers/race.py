"""The time to solve CartPole. From the checkout's root: .deps/env/bin/python -m bench.peers.race"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from . import environments
from .contenders import BINARY, PEERS, QUIET
from .environments import ROOT, say
from .trainers.cartpole import EPISODES, GOAL, MOST_DECISIONS, NAME

# Each racer's title, and for a peer its environment.
RACERS = {
    "palestra": ("Palestra, shortest run", None),
    "palestra-300k": ("Palestra, 300,000 decisions", None),
    "sb3": (PEERS["sb3"].title, "sb3"),
    "sb3-tuned": (PEERS["sb3"].title + ", tuned for CartPole", "sb3"),
    "rllib": (PEERS["rllib"].title, "rllib"),
}
LENGTHS = [25_000, 50_000, 75_000, 100_000, 150_000, 200_000, MOST_DECISIONS]

Finish = tuple[float, int] | None
"""Seconds and decisions, unless the goal was missed."""


def output_in(folder: str, command: list[str], peer: str | None) -> str:
    path = environments.search_path(peer) if peer else f"{Path(sys.executable).parent}:/usr/bin:/bin"
    variables = {"PATH": path, "HOME": folder, "TMPDIR": folder, "PYTHONPATH": str(ROOT), **QUIET}
    result = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"race: {command[0]} ended with status {result.returncode}:\n{result.stderr[-4000:]}")
    return result.stdout


def palestra(lengths: list[int], seed: int, folder: str) -> Finish:
    """Its schedules follow a run's length, so each length is a run of its own."""
    for length in lengths:
        game, run = f"gymnasium:{NAME}", f"run-{length}"
        flags = [f"--decisions={length}", f"--seed={seed}", f"--out={run}", "--set=evaluation.games=2"]
        start = time.monotonic()
        output_in(folder, [str(BINARY), "train", game, *flags], None)
        seconds = time.monotonic() - start
        measured = output_in(folder, [str(BINARY), "evaluate", game, run, f"--games={EPISODES}", "--json"], None)
        if json.loads(measured)["mean_return"] >= GOAL:
            return seconds, length
    return None


def race(name: str, seed: int) -> Finish:
    with tempfile.TemporaryDirectory() as folder:
        if (peer := RACERS[name][1]) is None:
            return palestra(LENGTHS if name == "palestra" else LENGTHS[-1:], seed, folder)
        module = f"{__package__}.trainers.cartpole"
        command = [str(environments.python(peer)), "-m", module, name, str(seed), str(time.monotonic())]
        finish = json.loads(output_in(folder, command, peer).splitlines()[-1])
        return (finish[0], finish[1]) if finish else None


def row(name: str, finishes: list[Finish]) -> str:
    times = ", ".join(f"{finish[0]:.1f} s" if finish else "missed" for finish in finishes)
    median = statistics.median(finish[0] if finish else float("inf") for finish in finishes)
    decisions = ", ".join(f"{finish[1] / 1000:.0f}k" if finish else "" for finish in finishes)
    return f"| {RACERS[name][0]} | {median:.1f} s | {times} | {decisions} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.peers.race", description=__doc__)
    parser.add_argument("--racers", nargs="+", choices=RACERS, default=list(RACERS))
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    environments.install_peers(sorted({peer for name in arguments.racers if (peer := RACERS[name][1])}))
    finishes: dict[str, list[Finish]] = {name: [] for name in arguments.racers}
    for seed in range(1, arguments.seeds + 1):
        for name, own in finishes.items():
            own.append(race(name, seed))
            say(f"{name}, seed {seed}: {own[-1]}")
    print(f"| Trainer | Median time to {GOAL} | By seed | Decisions |\n|---|---|---|---|")
    print("\n".join(row(name, own) for name, own in finishes.items()))


if __name__ == "__main__":
    main()
