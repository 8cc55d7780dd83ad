"""However a run is stopped or disturbed, it keeps what it has learnt."""

import json
import os
import resource
import shutil
import signal
import subprocess

import pytest
from harness import BINARY, DATA, ENDLESS, UPDATE, wait_for

RARE_CHECKPOINTS = ("--set", "checkpoint.every=1h")


def saved_decisions(palestra, run="run"):
    return palestra.json("league", run)["decisions"]


@pytest.mark.parametrize("name", ["SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2", "SIGALRM", "SIGXCPU", "SIGRTMIN"])
def test_any_signal_saves_and_one_that_asked_for_no_stop_shows_in_the_status(palestra, name):
    learner = palestra.start_training(*ENDLESS, *RARE_CHECKPOINTS, launcher=["env", "--default-signal"])
    learner.reaches("policy_version", 3)
    assert learner.end(getattr(signal, name))[0] == 128 + getattr(signal, name)
    assert saved_decisions(palestra) >= 3 * UPDATE


def test_under_nohup_a_hangup_stops_nothing(palestra):
    learner = palestra.start_training(*ENDLESS, launcher=["env", "--ignore-signal=HUP"])
    learner.keeps_training()
    learner.process.send_signal(signal.SIGHUP)
    learner.reaches("checkpoints_total", learner.metrics()["checkpoints_total"] + 3)


def test_a_closed_pipe_costs_only_the_output(palestra):
    reader, writer = os.pipe()
    os.close(reader)
    command = [BINARY, "train", "tiny.toml", "--out", "run", *RARE_CHECKPOINTS]
    assert subprocess.run(command, cwd=palestra.folder, stdout=writer, stderr=writer, timeout=60).returncode == 1
    os.close(writer)
    assert saved_decisions(palestra) == 8 * UPDATE


SERIAL_RUNS = {
    "league": [
        *("exploiters.every=5", "exploiters.updates=3", "exploiters.share=0.2", "league.games=10", "league.playoff=50"),
        *("opponents.players=['muerte-hard', 'champion:easy']", "opponents.share=0.3", "network.critic=8"),
    ],
    "teacher": ["imitation.teacher=muerte-normal", "imitation.until=0.4", "league.games=10"],
    "records": ["imitation.records=games.jsonl", "imitation.until=0.4", "pool.share=0"],
    "mus": ["game=mus", "opponents.players=['profesional']", "opponents.share=0.05", "pool.share=0"],
    "action": [
        *("ppo.critic=action", "imitation.teacher=bully", "imitation.until=0.2", "league.games=10"),
        *("exploiters.every=5", "exploiters.updates=3", "exploiters.share=0.2"),
    ],
    "action-mus": ["game=mus", "rules.senas=true", "ppo.critic=action", "rollout.guard=true", "league.games=0"],
    "clash": ["game=clash", "opponents.players=['heuristic']", "opponents.share=0.3", "league.games=0"],
}


@pytest.mark.parametrize("options", SERIAL_RUNS.values(), ids=SERIAL_RUNS)
def test_a_serial_run_ends_with_the_same_bits_however_often_it_is_stopped(palestra, options):
    palestra.run("match", "truco", "bully", "random", "--games", 200, "--record", "games.jsonl")
    sets = [f"--set={option}" for option in [*options, "evaluation.players=[]"]]
    train = ("train", "tiny.toml", "--serial", "--decisions", 12 * UPDATE, *sets)
    palestra.run(*train, "--out", "whole")
    # Each slice makes one update, which is the least that it can.
    for _ in range(9):
        assert "warning" not in palestra.run(*train, "--out", "run", "--for", "0.000001s").stderr
    assert 0 < palestra.json(*train, "--out", "run")["resumed_from"] < 12 * UPDATE
    whole, stopped = palestra.files("whole"), palestra.files("run")
    for name in ("policy.safetensors", max(name for name in whole if name.startswith("checkpoints/"))):
        assert stopped[name] == whole[name]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_a_serial_run_its_bits(palestra, stop):
    length = ("--serial", "--decisions", 200 * UPDATE, "--set", "league.games=10", "--set", "checkpoint.every=0.05s")
    palestra.run("train", "tiny.toml", "--out", "whole", *length)
    learner = palestra.start_training(*length)
    learner.reaches("checkpoints_total", 1)
    learner.end(stop)
    assert 0 < palestra.json("train", "tiny.toml", "--out", "run", *length)["resumed_from"] < 200 * UPDATE
    assert palestra.files()["policy.safetensors"] == palestra.files("whole")["policy.safetensors"]


def test_the_first_format_of_matches_in_progress_is_restored(palestra):
    shutil.copytree(DATA / "serial-run-1", palestra.folder / "run")
    result = palestra.run(
        "train", "leduc", "--out", "run", "--serial", "--decisions", 128, "--audit", "audit", "--json"
    )
    assert (json.loads(result.stdout)["resumed_from"], "warning" in result.stderr) == (64, False)
    first = json.loads((palestra.folder / "audit").read_text().splitlines()[1])
    assert first["rows"][0] > 0, "the queue begins in the middle of a parcel"


def test_damaged_matches_in_progress_cost_a_serial_run_only_those(palestra):
    palestra.run("train", "tiny.toml", "--out", "run", "--serial")
    state = max((palestra.folder / "run/checkpoints").glob("*.rollout"))
    state.write_bytes(state.read_bytes()[:-9])
    result = palestra.run("train", "tiny.toml", "--out", "run", "--serial", "--decisions", 9 * UPDATE, "--json")
    assert "warning: dealing new matches" in result.stderr
    assert json.loads(result.stdout)["resumed_from"] == 8 * UPDATE


@pytest.mark.parametrize("fate", ["moved", "deleted"])
def test_a_run_never_writes_into_another_folder_of_its_name(palestra, fate):
    first = palestra.start_training(*ENDLESS, *RARE_CHECKPOINTS, "--set", "pool.share=0")
    first.keeps_training()
    run = palestra.folder / "run"
    with first.suspended():
        run.rename(palestra.folder / "kept") if fate == "moved" else shutil.rmtree(run)
    palestra.run("train", "kuhn", "--out", "run", "--decisions", 1)
    second = palestra.files()
    assert first.end(signal.SIGTERM)[0] == (0 if fate == "moved" else 1)
    assert palestra.files() == second
    assert saved_decisions(palestra, "kept") > 0 if fate == "moved" else "was deleted" in first.log()


def test_deleting_the_lock_file_lets_no_second_run_in(palestra):
    palestra.start_training(*ENDLESS).keeps_training()
    (palestra.folder / "run/lock").unlink()
    assert "in use" in palestra.run("train", "tiny.toml", "--out", "run", status=1).stderr


def test_snapshots_history_and_audit_wait_for_a_disk_that_comes_back(palestra):
    learner = palestra.start_training(*ENDLESS, *RARE_CHECKPOINTS, "--audit", "audit.jsonl")
    learner.keeps_training()
    resource.prlimit(learner.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    busy = learner.metrics()["cpu_seconds_total"]
    learner.reaches("cpu_seconds_total", busy + 5)  # long enough for a line of history
    resource.prlimit(learner.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert learner.end(signal.SIGTERM)[0] == 0
    files = palestra.files()
    assert sum(name.startswith("pool/") for name in files) == 5
    for lines in (files["metrics.jsonl"], (palestra.folder / "audit.jsonl").read_bytes()):
        assert all(json.loads(line) for line in lines.splitlines())


def test_a_pool_that_cannot_be_read_for_a_while_keeps_its_members(palestra):
    train = ("train", "tiny.toml", "--out", "run", "--serial", "--set", "pool.capacity=50")
    palestra.run(*train)
    rated = {row["player"] for row in palestra.json("league", "run")["ratings"]}
    (palestra.folder / "run/pool").rename(palestra.folder / "away")
    assert "sits out" in palestra.run(*train, "--decisions", 12 * UPDATE).stderr
    shutil.copytree(palestra.folder / "away", palestra.folder / "run/pool", dirs_exist_ok=True)
    assert "warning" not in palestra.run(*train, "--decisions", 16 * UPDATE).stderr
    assert rated < {row["player"] for row in palestra.json("league", "run")["ratings"]}


@pytest.mark.skipif("PALESTRA_SANITIZER" in os.environ, reason="a sanitizer reserves more than any limit")
@pytest.mark.parametrize(
    "command", [["train", "tiny.toml"], ["worker", "--connect", "127.0.0.1:1"], ["serve", "--listen", ":0"]]
)
@pytest.mark.parametrize("threads", [0, 2, 5])
def test_a_process_that_cannot_have_its_threads_says_so(palestra, command, threads):
    def limit():
        stack = 4 << 30  # of address space, which each thread takes
        resource.setrlimit(resource.RLIMIT_STACK, (stack, resource.RLIM_INFINITY))
        resource.setrlimit(resource.RLIMIT_AS, (threads * stack + stack // 2,) * 2)

    assert "more threads" in palestra.run(*command, status=1, preexec_fn=limit).stderr


def test_a_frozen_process_of_many_workers_does_not_hold_up_the_rest(palestra):
    learner = palestra.start_training(*ENDLESS, "--workers", 1, "--listen", "127.0.0.1:0")
    worker = palestra.start("worker", "--connect", learner.says(r"workers can join at (\S+)\n"), "--workers", 32)
    learner.reaches("received_bytes_total", 100_000)
    worker.process.send_signal(signal.SIGSTOP)
    goal = learner.metrics()["policy_version"] + 30
    metrics = wait_for(lambda: (now := learner.metrics())["policy_version"] >= goal and now)
    assert metrics["worker_processes_lost_total"] == 0
