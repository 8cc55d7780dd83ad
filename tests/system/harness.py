"""Runs the built program as a user would, in a scratch folder."""

import contextlib
import json
import os
import re
import socket
import subprocess
import time
import urllib.request
from pathlib import Path
from signal import SIGCONT, SIGSTOP

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("PALESTRA_BINARY", ROOT / "build/bin/palestra")
DATA = ROOT / "tests/data"
TRUCO = ROOT / "config/truco.toml"

# Truco, small enough to make many updates a second.
TINY = """\
game = "truco"
decisions = 8192
network.hidden = [16]
rollout = { games = 32, parcel = 512 }
ppo = { update = 1024, minibatch = 512 }
pool = { every = 2, capacity = 5 }
evaluation = { players = ["bully"], every = 4, games = 20 }
checkpoint.every = "0.2s"
"""
UPDATE = 1024
ENDLESS = ("--decisions", 10**12)
ONE_THREAD = ("--set", "ppo.threads=1")  # a learner with no workers of its own would take every core


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


class Background:
    def __init__(self, command, folder, log, host):
        self.log_file = log
        self.host = host
        with log.open("w") as stderr:
            self.process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=stderr, text=True)

    def log(self):
        return self.log_file.read_text()

    def says(self, pattern):
        """Waits for the pattern in the log, and returns its last group."""
        match = wait_for(lambda: re.search(pattern, self.log()))
        return match.group(match.re.groups)

    def metrics(self):
        return self.host.call(self._scrape) if self.host else self._scrape()

    def _scrape(self):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self.says(r"metrics are at (\S+)\n")) as reply:
            lines = [line.rsplit(" ", 1) for line in reply.read().decode().splitlines() if not line.startswith("#")]
        return {name.removeprefix("palestra_"): float(value) for name, value in lines}

    def reaches(self, metric, value):
        wait_for(lambda: self.metrics()[metric] >= value)

    def keeps_training(self):
        self.reaches("policy_version", self.metrics()["policy_version"] + 5)

    @contextlib.contextmanager
    def suspended(self):
        """Holds every thread still, so that its files change only as the test changes them."""
        self.process.send_signal(SIGSTOP)
        os.waitid(os.P_PID, self.process.pid, os.WSTOPPED)
        yield
        self.process.send_signal(SIGCONT)

    def end(self, signal=None, seconds=60):
        """Sends the signal, if any, and returns the exit status and standard output."""
        if signal:
            self.process.send_signal(signal)
        output, _ = self.process.communicate(timeout=seconds)
        return self.process.returncode, output


class Palestra:
    def __init__(self, folder, program=(BINARY,)):
        self.folder = folder
        self.program = program
        self.started = []
        self.to_close = []
        (folder / "tiny.toml").write_text(TINY)

    def run(self, *args, status=0, timeout=120, **options):
        command = [*self.program, *map(str, args)]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=timeout, **options)
        assert result.returncode == status, result.stderr
        return result

    def json(self, *args, **options):
        return json.loads(self.run(*args, "--json", **options).stdout)

    def start(self, *args, host=None, launcher=()):
        """In the background: on this machine, or on a host from network.py."""
        log = self.folder / f"process-{len(self.started)}.log"
        command = [*(host.prefix if host else []), *map(str, launcher), *self.program, *map(str, args)]
        self.started.append(Background(command, self.folder, log, host))
        return self.started[-1]

    def start_training(self, *args, **options):
        return self.start("train", "tiny.toml", "--out", "run", "--metrics", "127.0.0.1:0", "--json", *args, **options)

    def as_ranks(self, size):
        """For each of so many learners, the launcher that makes it one."""
        port = self.free_endpoint().split(":")[1]
        shared = [f"WORLD_SIZE={size}", "MASTER_ADDR=127.0.0.1", f"MASTER_PORT={port}"]
        return [["env", f"RANK={rank}", *shared] for rank in range(size)]

    @staticmethod
    def free_endpoint():
        """A port that is left in TIME_WAIT, so that it can be bound by number but goes to nobody who asks for any."""
        with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
            probe.accept()[0].close()
            return f"127.0.0.1:{probe.getsockname()[1]}"

    def files(self, folder="run"):
        """The bytes of every file under a folder, by relative path."""
        root = self.folder / folder
        return {str(file.relative_to(root)): file.read_bytes() for file in root.rglob("*") if file.is_file()}

    def kill_all(self):
        for connection in self.to_close:
            connection.close()
        for background in self.started:
            if os.environ.get("PALESTRA_COVERAGE"):  # a process writes its counts only as it exits
                background.process.terminate()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    background.process.wait(15)
            background.process.kill()
            background.process.wait()
            background.process.stdout.close()
