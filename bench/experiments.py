"""Times `tournament` beside its own matches, and `report` on many long runs. Prints a line of JSON for each."""

import argparse
import itertools
import json
import os
import random
import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PLAYERS = [
    *("random", "bully", "muerte-easy", "muerte-normal", "muerte-hard", "muerte-expert", "champion"),
    *(f"champion:{level}" for level in (0.1, 0.3, 0.5, 0.7, 0.9)),
]
GAMES = "2000"
RUNS, UPDATES = 30, 10_000


def timed(*command: str | Path) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def matches(binary: Path, games: str) -> float:
    """A `match` for each pair, with one running on every core."""
    began = time.perf_counter()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        pairs = itertools.combinations(PLAYERS, 2)
        list(pool.map(lambda pair: timed(binary, "match", "truco", *pair, "--games", games), pairs))
    return time.perf_counter() - began


def tournament(binary: Path) -> dict[str, float]:
    """Matches of two games show what starting the programs takes, which is not the matches' own time."""
    own = matches(binary, GAMES) - matches(binary, "2")
    took = timed(binary, "tournament", "truco", *PLAYERS, "--games", GAMES)
    return {"tournament_seconds": took, "matches_seconds": own, "ratio": took / own}


def lengthen(run: Path, noise: random.Random) -> None:
    """Repeats the lines of a real history, with their figures scattered, as one of `UPDATES` lines."""
    history = run / "metrics.jsonl"
    lines = [json.loads(line) for line in history.read_text().splitlines()]
    updates = [line for line in lines if line["kind"] == "update"]
    with history.open("w") as file:
        for step in range(1, UPDATES + 1):
            real = updates[(step - 1) * len(updates) // UPDATES]
            line = {
                key: value * noise.gauss(1, 0.1) if isinstance(value, float) else value for key, value in real.items()
            }
            clocks = {"decisions": 32768 * step, "version": step, "progress": step / UPDATES}
            print(json.dumps(line | clocks | {"seconds": 2.0 * step, "trained_seconds": 2.0 * step}), file=file)
            if step % 50 == 0:
                print(
                    json.dumps(
                        lines[-1]
                        | {"decisions": 32768 * step, "win_rate": noise.gauss(0.4 + 0.2 * step / UPDATES, 0.02)}
                    ),
                    file=file,
                )


def report(binary: Path, folder: Path) -> dict[str, float]:
    """Ten variants of three seeds, each a copy of one short Truco run."""
    timed(binary, "train", "truco", "--decisions", "300k", "--out", folder / "first")
    for index in range(RUNS):
        run = shutil.copytree(folder / "first", folder / f"runs/{index // 3}-{index % 3}")
        options = (run / "config.toml").read_text().replace("seed = 1", f"seed = {index % 3}")
        (run / "config.toml").write_text(options.replace("epochs = 1", f"epochs = {1 + index // 3}", 1))
        lengthen(run, random.Random(index))
    took = timed(binary, "report", folder / "runs", "--html", folder / "report.html")
    return {"report_seconds": took, "megabytes": (folder / "report.html").stat().st_size / 1e6}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path(__file__).parents[1] / "build/bin/palestra")
    parser.add_argument("--page", type=Path, help="keep the report here")
    arguments = parser.parse_args()
    print(json.dumps(tournament(arguments.binary)))
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(report(arguments.binary, Path(folder))))
        if arguments.page:
            shutil.copy(Path(folder) / "report.html", arguments.page)


if __name__ == "__main__":
    main()
