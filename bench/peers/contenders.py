"""The trainers that can be compared: how each is tuned, started and counted."""

import os
import re
import subprocess
import tomllib
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, NamedTuple

from . import environments
from .environments import ROOT
from .job import OPPONENT, Counts, Job, Launch, Tally

BINARY = Path(os.environ.get("PALESTRA_BINARY", ROOT / "build/bin/palestra")).resolve()
CONFIG = ROOT / "config/bench.toml"
BF16 = int("avx512_bf16" in Path("/proc/cpuinfo").read_text())
"""Without the instructions for it, bf16 would slow a peer down."""


class Peer(NamedTuple):
    title: str
    module: str
    package: str
    tuning: dict[str, int]
    """docs/speed.md says what each setting means, and how it was chosen."""


PEERS = {
    "sb3": Peer("Stable-Baselines3", "sb3", "stable-baselines3", {"envs": 4096, "threads": 2, "bf16": BF16}),
    "sample-factory": Peer(
        "Sample Factory",
        "sample_factory",
        "sample-factory",
        {"envs": 2048, "serial": 1, "workers": 1, "splits": 1, "threads": 2, "bf16": BF16},
    ),
    "rllib": Peer("RLlib", "rllib", "ray", {"envs": 1024, "runners": 2, "threads": 2, "bf16": BF16}),
    "pufferlib": Peer(
        "PufferLib",
        "puffer",
        "pufferlib",
        {"envs": 4096, "workers": 0, "threads": 2, "priority": 0, "compile": 0, "bf16": BF16},
    ),
}
NAMES = ["palestra", *PEERS]

# Ray would otherwise report its usage, and listen on every interface.
QUIET = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def workload() -> dict[str, Any]:
    """The network and PPO's options that Palestra would use, which the peers are then given."""
    config = tomllib.loads(output_of(BINARY, "config", CONFIG))
    return {"hidden": config["network"]["hidden"], "ppo": config["ppo"]}


def counts_in(metrics: str) -> Counts:
    """Of a /metrics page."""
    values = dict(line.rsplit(" ", 1) for line in metrics.splitlines() if line.startswith("palestra_"))
    series = ["decisions_trained_total", 'matches_total{rival="fixed"}', 'match_points_total{rival="fixed"}']
    return Counts(*(round(float(values.get(f"palestra_{name}", 0))) for name in series))


def scrape(log: Path) -> Counts | None:
    """Reads the page whose port Palestra has logged; None before it is up, and after it has gone."""
    if not (found := re.search(r"http://127\.0\.0\.1:(\d+)/metrics", log.read_text())):
        return None
    connection = HTTPConnection("127.0.0.1", int(found[1]), timeout=5)
    try:
        connection.request("GET", "/metrics")
        return counts_in(connection.getresponse().read().decode())
    except (OSError, HTTPException):
        return None
    finally:
        connection.close()


@dataclass(frozen=True)
class Contender:
    """A trainer, with any settings that differ from its tuning."""

    name: str
    changes: dict[str, str]

    @classmethod
    def parse(cls, text: str) -> "Contender":
        """Reads NAME or NAME:KEY=VALUE,KEY=VALUE..."""
        name, _, settings = text.partition(":")
        if name not in NAMES:
            raise ValueError(f"no trainer is called '{name}'; there are {', '.join(NAMES)}")
        changes = {}
        for setting in filter(None, settings.split(",")):
            key, _, value = setting.partition("=")
            if name in PEERS and key not in PEERS[name].tuning:
                raise ValueError(f"{name} has no setting '{key}'; it has {', '.join(PEERS[name].tuning)}")
            if not value or (name in PEERS and not value.isdecimal()):
                raise ValueError(f"'{setting}' must be {key}={'NUMBER' if name in PEERS else 'VALUE'}")
            changes[key] = value
        return cls(name, changes)

    @property
    def title(self) -> str:
        title = PEERS[self.name].title if self.name in PEERS else "Palestra"
        return " ".join([title, *(f"{key}={value}" for key, value in self.changes.items())])

    @property
    def tuning(self) -> dict[str, Any]:
        if self.name not in PEERS:
            return self.changes
        return PEERS[self.name].tuning | {key: int(value) for key, value in self.changes.items()}

    def version(self) -> str:
        if self.name not in PEERS:
            return output_of(BINARY, "--version").split()[-1]
        script = "import sys, importlib.metadata; print(importlib.metadata.version(sys.argv[1]))"
        return output_of(environments.python(self.name), "-c", script, PEERS[self.name].package)

    def launch(self, job: Job, folder: Path) -> Launch:
        """Every trainer gets the same few variables, so that nothing of the caller's shell tunes it."""
        variables = {"PATH": environments.search_path(self.name), "HOME": str(folder), "TMPDIR": str(folder)}
        if self.name not in PEERS:
            return Launch(self._train(job), variables, lambda: scrape(folder / "log"))
        job.save(folder)
        command = [str(environments.python(self.name)), "-m", f"{__package__}.trainers.{PEERS[self.name].module}"]
        return Launch(command, variables | QUIET | {"PYTHONPATH": str(ROOT)}, lambda: Tally.total(folder))

    def _train(self, job: Job) -> list[str]:
        # The bot adds to the cost of playing, so every core gets a worker.
        settings = {"opponents.players": f'["{OPPONENT}"]', "opponents.share": "1", "worker_share": "1", **self.changes}
        options = [
            f"--workers={value}" if key == "workers" else f"--set={key}={value}" for key, value in settings.items()
        ]
        run = ["--out=run", f"--for={job.seconds}s", f"--seed={job.seed}", "--metrics=127.0.0.1:0"]
        return [str(BINARY), "train", str(CONFIG), *run, *options]
