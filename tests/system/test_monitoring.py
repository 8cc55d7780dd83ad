"""What a run tells Prometheus and its user, and what it records of the other machines."""

import contextlib
import json
import math
import os
import pty
import re
import signal
import socket
import subprocess
import sys
import urllib.error
import urllib.request

import network
import pytest
from harness import BINARY, ENDLESS, ONE_THREAD, wait_for

AS_PROMETHEUS = {"X-Prometheus-Scrape-Timeout-Seconds": "5"}
REMOTE_ONLY = ("--workers", 0, "--listen", "127.0.0.1:0", *ONE_THREAD)
WAITING = "waiting for Prometheus"


def address_of(process):
    return process.says(r"metrics are at http://(\S+)/metrics")


def get(process, path, headers=None):
    request = urllib.request.Request(f"http://{address_of(process)}{path}", headers=headers or {})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as reply:
        return reply.read().decode()


def listed(learner, role):
    groups = json.loads(get(learner, "/targets"))
    return {target for group in groups if group["labels"]["role"] == role for target in group["targets"]}


def join(palestra, learner, *flags, **options):
    endpoint = learner.says(r"workers can join at (\S+)\n")
    return palestra.start("worker", "--connect", endpoint, "--workers", 1, *flags, **options)


def machines(palestra):
    lines = map(json.loads, (palestra.folder / "run/provenance.jsonl").read_text().splitlines())
    return sorted((line["role"], line["cpus"]) for line in lines if line["kind"] == "machine")


def start_scraped(palestra, *flags):
    """A run that Prometheus has scraped, and that has come to its end."""
    learner = palestra.start_training(*REMOTE_ONLY, *flags)
    get(learner, "/metrics", AS_PROMETHEUS)
    join(palestra, learner)
    learner.says(WAITING)
    return learner


def test_a_scraped_run_stays_until_prometheus_has_its_final_evaluation(palestra):
    learner = start_scraped(palestra, "--set", "evaluation.every=1000")
    metrics = learner.metrics()  # which is not Prometheus's scrape
    assert 'palestra_win_rate{opponent="bully"}' in get(learner, "/metrics", AS_PROMETHEUS)
    status, output = learner.end(seconds=10)
    assert (status, metrics["progress"]) == (0, 1)
    assert metrics['win_rate{opponent="bully"}'] == pytest.approx(json.loads(output)["win_rates"]["bully"])


def test_a_signal_ends_the_wait_for_prometheus_and_the_run_is_still_finished(palestra):
    status, output = start_scraped(palestra).end(signal.SIGTERM, seconds=10)
    assert (status, json.loads(output)["finished"]) == (0, True)


def test_a_run_that_prometheus_never_called_does_not_wait(palestra):
    learner = palestra.start_training(*REMOTE_ONLY)
    learner.metrics()
    join(palestra, learner)
    assert learner.end()[0] == 0
    assert WAITING not in learner.log()


def test_a_run_whose_time_ends_between_updates_shows_as_finished(palestra):
    learner = palestra.start_training(*REMOTE_ONLY, "--set", "decisions=0", "--for", "5s")
    worker = join(palestra, learner)
    learner.keeps_training()
    worker.end(signal.SIGTERM)
    get(learner, "/metrics", AS_PROMETHEUS)
    learner.says(WAITING)
    assert learner.metrics()["progress"] == 1


def test_an_outside_environment_shows_its_hosts_and_its_final_return(palestra):
    python = ("env", f"PALESTRA_PYTHON={sys.executable}")
    flags = ("--for", "2s", "--metrics", ":0", "--set", "evaluation.games=4", "--json")
    learner = palestra.start("train", "gymnasium:CartPole-v1", *flags, launcher=python)
    learner.reaches("hosts", 1)
    metrics = learner.metrics()
    assert math.isnan(metrics["final_return"])
    assert metrics["host_resident_bytes"] > 1e6
    learner.reaches("host_cpu_seconds_total", 0.05)
    get(learner, "/metrics", AS_PROMETHEUS)
    learner.says(WAITING)
    final = learner.metrics()["final_return"]
    assert final == pytest.approx(json.loads(learner.end(signal.SIGTERM)[1])["mean_return"])


@pytest.mark.parametrize("longer", [("--decisions", 16384), ("--for", "1h")])
def test_a_lengthened_run_is_unfinished_even_before_its_first_update(palestra, longer):
    palestra.run("train", "tiny.toml", "--out", "run")
    learner = palestra.start_training(*REMOTE_ONLY, *longer)
    learner.reaches("decisions_trained_total", 8192)
    assert 0 < learner.metrics()["progress"] <= 0.5


def test_the_learner_lists_itself_and_the_workers_that_serve_metrics_until_they_leave(palestra):
    learner = palestra.start_training(*REMOTE_ONLY, *ENDLESS)
    workers = [join(palestra, learner, "--metrics", address) for address in ("127.0.0.1:0", "127.0.0.2:0")]
    join(palestra, learner)
    learner.reaches("worker_processes", 3)
    assert listed(learner, "learner") == {address_of(learner)}
    assert listed(learner, "worker") == set(map(address_of, workers))
    assert {group["labels"]["run"] for group in json.loads(get(learner, "/targets"))} == {"run"}
    workers[0].end(signal.SIGTERM)
    wait_for(lambda: listed(learner, "worker") == {address_of(workers[1])})


@pytest.mark.long
@pytest.mark.skipif(not network.AVAILABLE, reason="network namespaces need root, iproute2 and /dev/net/tun")
def test_workers_on_other_machines_are_listed_where_prometheus_can_reach_them(palestra):
    with network.Network(3) as (home, other, watcher):
        flags = ("--listen", f"{home.address}:7700", "--insecure", "--metrics", f"{home.address}:9464", "--workers", 0)
        learner = palestra.start("train", "tiny.toml", *flags, *ENDLESS, *ONE_THREAD, host=home)
        for host, bound in [(other, "0.0.0.0:1"), (other, ":2"), (home, "0.0.0.0:3"), (home, ":4")]:
            join(palestra, learner, "--metrics", bound, host=host)
        learner.reaches("worker_processes", 4)
        from_afar = {f"{other.address}:1", f"{home.address}:3"}
        assert watcher.call(lambda: listed(learner, "worker")) == from_afar
        assert home.call(lambda: listed(learner, "worker")) == from_afar | {"127.0.0.1:4"}
        assert (
            f"from {other.address} and serves its metrics at 127.0.0.1:2. Give it --metrics 0.0.0.0:2" in learner.log()
        )


def test_a_learner_refuses_a_scrape_that_is_meant_for_another_run(palestra):
    first = palestra.start_training(*REMOTE_ONLY)
    second = palestra.start("train", "tiny.toml", "--out", "other/", "--metrics", ":0", *REMOTE_ONLY)
    labels = json.loads(get(second, "/targets"))[0]["labels"]
    assert labels["run"] == "other"
    path = "/metrics?run_hash=" + labels["__param_run_hash"]
    assert "palestra_progress" in get(second, path)
    with pytest.raises(urllib.error.HTTPError, match="404") as refusal:
        get(first, path)
    refusal.value.close()


def test_silent_and_garbled_connections_keep_no_scrape_out(palestra):
    learner = palestra.start_training(*REMOTE_ONLY)
    learner.says("there are no workers")
    before = learner.metrics()["open_descriptors"]
    with contextlib.ExitStack() as stack:
        for _ in range(100):
            last = stack.enter_context(socket.create_connection(address_of(learner).split(":")))
        last.sendall(b"\0\xff not HTTP\r\n\r\n")
        assert learner.metrics()["open_descriptors"] < before + 40


def test_a_port_in_use_is_named_with_its_cause(palestra):
    address = address_of(palestra.start_training(*REMOTE_ONLY))
    result = palestra.run("worker", "--connect", palestra.free_endpoint(), "--metrics", address, status=1)
    assert f"cannot serve metrics on {address}: Address already in use" in result.stderr


def test_a_short_run_records_its_workers_machine(palestra):
    learner = palestra.start_training(*REMOTE_ONLY, "--decisions", 1024)
    join(palestra, learner, launcher=("taskset", "-c", min(os.sched_getaffinity(0))))
    assert learner.end()[0] == 0
    assert machines(palestra)[1:] == [("worker", 1)]


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="the ranks' machines are told apart by their CPUs")
def test_every_ranks_machine_is_recorded_and_its_workers_are_listed(palestra):
    launchers = palestra.as_ranks(2)
    launchers[1] += ["taskset", "-c", min(os.sched_getaffinity(0))]
    first, second = (palestra.start_training(*REMOTE_ONLY, *ENDLESS, launcher=one) for one in launchers)
    workers = [join(palestra, first, "--metrics", ":0") for _ in range(2)]
    wait_for(lambda: [first.metrics()[f'rank_workers{{rank="{rank}"}}'] for rank in (0, 1)] == [1, 1])
    assert listed(first, "worker") == set(map(address_of, workers))
    assert [role for role, _ in machines(palestra)] == ["learner", "learner", "worker"]
    gone = second.says(r":(\d+)' joined")
    next(worker for worker in workers if worker.process.pid == int(gone)).end(signal.SIGTERM)
    wait_for(lambda: len(listed(first, "worker")) == 1)


@contextlib.contextmanager
def on_a_terminal(palestra, *flags):
    """Gives a function that reads the screen up to a pattern, and returns that pattern's match."""
    screen, terminal = pty.openpty()
    command = [BINARY, "train", "tiny.toml", *map(str, flags)]
    with subprocess.Popen(command, cwd=palestra.folder, stdout=subprocess.DEVNULL, stderr=terminal) as learner:
        os.close(terminal)
        os.set_blocking(screen, False)
        shown = bytearray()

        def search(pattern):
            with contextlib.suppress(BlockingIOError):
                shown.extend(os.read(screen, 1 << 16))
            return re.search(pattern, shown.decode())

        try:
            yield lambda pattern: wait_for(lambda: search(pattern))
        finally:
            learner.kill()
            os.close(screen)


def test_the_bar_names_the_bottleneck_on_a_second_line_and_then_a_stall(palestra):
    with on_a_terminal(palestra, *REMOTE_ONLY, *ENDLESS) as shows:
        worker = palestra.start("worker", "--connect", shows(r"join at (\S+)\r")[1], "--workers", 1)
        shows(r" left.*\r\nbottleneck: (learner|workers|network|neither side); \w.*\r\x1b\[K\x1b\[A\r\x1b\[K\[")
        worker.end(signal.SIGTERM)
        shows(r"%  \S+  no update for 0m\d\ds.*\r\nbottleneck: no workers")


def test_a_plain_log_names_the_bottleneck_unless_the_run_is_serial(palestra):
    serial = palestra.start("train", "tiny.toml", "--out", "serial", "--serial", *ENDLESS)
    palestra.start_training(*ENDLESS, *ONE_THREAD).says(r"lag \S+  bottleneck: (learner|workers|neither side); \w")
    serial.says(r"(?s)entropy.*entropy.*\n")
    assert "bottleneck" not in serial.log()
