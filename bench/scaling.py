"""Measures how training scales: with two ranks, at ten times the size, with a large pool, and with many workers.

Each pair of runs takes turns.
"""

import argparse
import json
import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

BINARY = os.environ.get("PALESTRA_BINARY", str(Path(__file__).resolve().parents[1] / "build/bin/palestra"))

Figures = dict[str, float]
Benchmark = Callable[[], Figures]


def figures_of(processes: list[subprocess.Popen[str]]) -> Figures:
    """Those that the first process prints."""
    outputs = [process.communicate() for process in processes]
    for process, (_, log) in zip(processes, outputs, strict=True):
        if process.returncode != 0:
            raise SystemExit(log)
    figures: Figures = json.loads(outputs[0][0])
    return figures


def start(*command: str, **variables: str) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [*command, "--json"], env=os.environ | variables, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def train(seconds: int, *settings: str) -> Figures:
    options = [f"--set={setting}" for setting in settings]
    return figures_of([start(BINARY, "bench", "train", "bench", f"--for={seconds}s", *options)])


def learn(ranks: int, minibatch: int) -> Figures:
    """Each rank has a core, which it shares with the process that replays its experience."""
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < ranks:
        raise SystemExit(f"{ranks} ranks need as many cores")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        meeting = {"WORLD_SIZE": str(ranks), "MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(unused.getsockname()[1])}
    command = [BINARY, "bench", "learner", "bench", "--for=8s", f"--set=ppo.minibatch={minibatch}"]
    return figures_of(
        [start("taskset", "-c", str(cores[rank]), *command, RANK=str(rank), **meeting) for rank in range(ranks)]
    )


def compare(title: str, base: Benchmark, scaled: Benchmark, keys: list[str], turns: int) -> None:
    pairs = [(base(), scaled()) for _ in range(turns)]
    print(title)
    for key in keys:
        before, after = (median(run[key] for run in runs) for runs in zip(*pairs, strict=True))
        ratios = " ".join(f"{second[key] / first[key]:.2f}" for first, second in pairs)
        print(f"  {key}: {before:,.1f} to {after:,.1f}; ratios {ratios}", flush=True)


def compare_ranks(turns: int) -> None:
    for minibatch in (2048, 8192):
        one, two = (partial(learn, ranks, minibatch) for ranks in (1, 2))
        compare(f"Two ranks, minibatches of {minibatch}", one, two, ["decisions_per_second"], turns)


def compare_sizes(turns: int) -> None:
    cases = {
        "5120 games against 512": (partial(train, 8, "rollout.games=512"), partial(train, 8, "rollout.games=5120")),
        "60 s against 6": (partial(train, 6), partial(train, 60)),
    }
    for title, (base, scaled) in cases.items():
        compare(title, base, scaled, ["decisions_per_second", "resident_mb"], turns)


def compare_pools(turns: int) -> None:
    """Both pools are full from the start, and every update adds a snapshot."""
    pooled = ["pool.share=0.2", "pool.every=1", "league.games=20", "league.playoff=0"]

    def run(folder: Path, length: str, *words: str) -> Figures:
        options = [word if word.startswith("--") else f"--set={word}" for word in (*pooled, *words)]
        return figures_of([start(BINARY, "train", "bench", f"--out={folder}", length, *options)])

    def resume(full: Path) -> Figures:
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copytree(full, Path(folder, "run"))
            figures = run(copy, "--for=6s", "ppo.update=16384", "rollout.parcel=8192", "rollout.games=512")
        return {"decisions_per_second": (figures["decisions"] - figures["resumed_from"]) / figures["seconds"]}

    with tempfile.TemporaryDirectory() as folder:
        pools = {capacity: Path(folder, str(capacity)) for capacity in (10, 1000)}
        for capacity, full in pools.items():
            small = ("ppo.update=256", "rollout.parcel=256", "rollout.games=64", f"pool.capacity={capacity}")
            run(full, f"--decisions={256 * (capacity + 50)}", "--serial", *small)
        few, many = (partial(resume, full) for full in pools.values())
        compare("A pool of 1000 against 10", few, many, ["decisions_per_second"], turns)


def compare_workers(turns: int) -> None:
    def replay(connections: int) -> Figures:
        return figures_of([start(BINARY, "bench", "learner", "bench", "--for=4s", f"--connections={connections}")])

    keys = ["decisions_per_cpu_second", "learner_wire_ns", "sent_bytes_per_decision", "resident_mb"]
    for many in (64, 256):
        compare(f"{many} workers against 16", partial(replay, 16), partial(replay, many), keys, turns)


def main() -> None:
    comparisons = {"ranks": compare_ranks, "sizes": compare_sizes, "pools": compare_pools, "workers": compare_workers}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("comparison", choices=comparisons)
    parser.add_argument("--turns", type=int, choices=range(1, 21), default=3, metavar="1..20")
    arguments = parser.parse_args()
    comparisons[arguments.comparison](arguments.turns)


if __name__ == "__main__":
    main()
