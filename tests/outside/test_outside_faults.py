"""Environments that cannot be used, or that misbehave."""

import json
import os
import signal
import sys

import psutil
import pytest
from harness import ENDLESS, wait_for

ECHO = "python:made_up.py:Echo"


def with_trouble(trouble, **rules):
    flags = [
        word
        for key, value in {"trouble": f"'{trouble}'", **rules}.items()
        for word in ("--set", f"rules.{key}={value}")
    ]
    return ("train", ECHO, "--out", "run", *flags)


def living_hosts(palestra):
    ids = [int(file.name) for file in (palestra.folder / "hosts").glob("*")]
    assert ids
    return [each for each in psutil.process_iter(["status"]) if each.pid in ids and each.info["status"] != "zombie"]


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("gymnasium:cartpole-v1", "did you mean 'CartPole-v1'?"),
        ("pettingzoo:connect_four", "did you mean 'classic/connect_four-v3'?"),
        ("openspiel:leduc", "did you mean 'leduc_poker'?"),
        ("openspiel:kuhn_poker(colour=3)", "colour"),
        ("openspiel:", "must follow"),
        ("python:made_up.py", "python:MODULE:FACTORY"),
        ("python:absent.py:make", "there is no file"),
        ("python:made_up.py:echo", "did you mean 'Echo'?"),
        ("python:made_up.py:needs_a_package", "-m pip install no_such_package"),
        ("python:made_up.py:with_text", "the observation space Text"),
        ("python:made_up.py:with_dict_actions", "the action space Dict"),
        ("python:made_up.py:Patience", "missing 1 required positional argument: 'truncates'"),
        ("python:made_up.py:Empty", "no agent is ever due"),
        ("python:builtins:dict", "must be one Gymnasium"),
        ("host:absent", "No such file"),
    ],
)
def test_what_cannot_be_used_is_refused_before_anything_is_written(palestra, game, cause):
    assert cause in palestra.run("train", game, status=2).stderr
    assert not (palestra.folder / "runs").exists()


def test_a_keyword_that_a_policy_file_could_not_hold_is_refused(palestra):
    assert "must be finite" in palestra.run("train", ECHO, "--set", "rules.step=[1, inf]", status=2).stderr


def test_no_rule_changes_the_game_that_was_named(palestra):
    flags = ("--set", "rules.name=leduc_poker")
    assert "fixed by the game's name" in palestra.run("train", "openspiel:kuhn_poker", *flags, status=2).stderr


def test_a_factory_must_make_a_new_environment_each_time(palestra):
    assert "same environment twice" in palestra.run("train", "python:made_up.py:always_the_same", status=1).stderr


@pytest.mark.parametrize(
    ("variable", "value"),
    [("PALESTRA_PYTHON", "/no/python"), ("PALESTRA_HOSTS", "0"), ("PALESTRA_HOST_TIMEOUT", "5")],
)
def test_a_bad_variable_is_named(palestra, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    assert variable in palestra.run("train", ECHO, status=2).stderr


def test_an_interpreter_without_the_package_is_named_with_the_fix(palestra, monkeypatch):
    bare = palestra.folder / "bare"
    bare.write_text(f'#!/bin/sh\nexec {sys.executable} -S "$@"\n')
    bare.chmod(0o755)
    monkeypatch.setenv("PALESTRA_PYTHON", str(bare))
    assert "-m pip install open-spiel" in palestra.run("train", "openspiel:kuhn_poker", status=2).stderr


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ("nan", "value 1 of the observation is NaN"),
        ("shape", "the observation has the shape (2, 2), and its space has (2,)"),
        ("text", "the observation has the shape ()"),
        ("nan_reward", "the reward is NaN"),
        ("no_action", "the action mask allows no action"),
        ("short_mask", "the action mask has 2 entries"),
    ],
)
def test_what_fits_no_network_ends_the_run_saved_and_names_the_agent_and_the_step(palestra, trouble, cause):
    error = palestra.run(*with_trouble(trouble, step=3, times=1), status=1).stderr.splitlines()[-1]
    assert "agent 'agent', at step 3 of the episode with seed" in error
    assert cause in error
    assert (palestra.folder / "run/policy.safetensors").exists()
    assert not living_hosts(palestra)


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ("raise", 'raise ZeroDivisionError("the dice fell off the table")'),
        ("exit", "sys.exit(3)"),
        ("crash", "killed by signal 9"),
        ("hang", "hung for 2 s"),
        ("leak", "grown by 50 MB"),
    ],
)
def test_a_host_that_fails_is_replaced_and_its_episodes_are_counted(palestra, monkeypatch, trouble, cause):
    monkeypatch.setenv("PALESTRA_HOST_TIMEOUT", "2s")
    monkeypatch.setenv("PALESTRA_HOST_MEMORY", "50")
    run = palestra.start(*with_trouble(trouble, times=3), *ENDLESS, "--metrics", "127.0.0.1:0")
    run.reaches("host_restarts_total", 3)
    run.keeps_training()
    assert run.metrics()["dropped_episodes_total"] >= 3
    assert len(living_hosts(palestra)) <= 4 * len(os.sched_getaffinity(0)), "a hang is no reason for more hosts"
    assert run.metrics()["malformed_messages_total"] == run.metrics()["worker_restarts_total"] == 0
    assert run.end(signal.SIGINT)[0] == 0
    assert cause in run.log()
    assert run.log().count("Traceback") == (trouble in ("raise", "exit"))
    assert json.loads((palestra.folder / "run/metrics.jsonl").read_text().splitlines()[-1])["host_restarts"] == 3
    assert not living_hosts(palestra)


def test_a_match_plays_the_episodes_of_a_failed_host_again(palestra):
    flags = ("--set", "trouble=crash", "--set", "times=1")
    result = palestra.run("evaluate", ECHO, "random", *flags, "--json")
    assert json.loads(result.stdout)["dropped_episodes"] > 0
    assert json.loads(result.stdout)["mean_return"] == pytest.approx(4 / 3, abs=0.12)


def test_a_host_that_always_fails_stops_the_run_saved(palestra):
    log = palestra.run(*with_trouble("raise", step=4), status=1).stderr
    assert "failed 5 times in a row" in log
    assert log.count("Traceback") == 1
    assert (palestra.folder / "run/policy.safetensors").exists()


def test_an_environments_printing_reaches_neither_the_results_nor_the_protocol(palestra):
    result = palestra.run(*with_trouble("print"), "--decisions", "4k", "--json", errors="replace")
    assert json.loads(result.stdout)["finished"]
    assert "replacing a host" not in result.stderr


def test_hosts_that_sleep_get_company(palestra):
    run = palestra.start(*with_trouble("sleep"), *ENDLESS)
    wait_for(lambda: (palestra.folder / "hosts").exists() and len(living_hosts(palestra)) >= 16)
    assert run.end(signal.SIGINT)[0] == 0


@pytest.mark.long
def test_hosts_that_start_together_on_one_cpu_are_not_taken_for_hung(palestra):
    crowded = ("env", "PALESTRA_HOSTS=64", "PALESTRA_HOST_TIMEOUT=1s", "taskset", "-c", min(os.sched_getaffinity(0)))
    run = palestra.start("train", ECHO, "--decisions", "4k", "--set", "rollout.games=64", launcher=crowded)
    assert run.end(seconds=300)[0] == 0
    assert "hung" not in run.log()


@pytest.mark.parametrize("trouble", ["child", "hang"])
def test_nothing_outlives_a_worker_that_is_killed(palestra, trouble):
    run = palestra.start(*with_trouble(trouble, times=1), *ENDLESS, "--set", "rollout.games=16")
    run.says("(entropy)") if trouble == "child" else wait_for((palestra.folder / "hanging").exists)
    assert living_hosts(palestra)
    run.end(signal.SIGKILL)
    wait_for(lambda: not living_hosts(palestra), seconds=10)


def test_a_host_can_be_written_from_the_manual_alone(palestra):
    """This one uses nothing of ours, and no NumPy."""
    (palestra.folder / "coin").write_text(f"""#!{sys.executable} -S
import json, mmap, struct
requests, replies = open(3), open(3, "w", closefd=False)
two = {{"type": "discrete", "shape": [], "sizes": [2], "starts": [0]}}
for request in map(json.loads, requests):
    reply = {{}}
    if "protocol" in request:
        reply = {{"protocol": 1, "agents": [{{"name": "caller", "observation": two, "action": two}}]}}
    elif "attach" in request:
        layout, memory = request["attach"], mmap.mmap(4, 0)
        place = lambda name, form, slot: layout[name]["offset"] + slot * struct.calcsize(form)
        put = lambda name, form, slot, *values: struct.pack_into(form, memory, place(name, form, slot), *values)
        get = lambda name, slot: struct.unpack_from("f", memory, place(name, "f", slot))
    for slot, seed in request.get("reset", []):
        put("observations", "f", slot, seed % 2), put("masks", "2B", slot, 1, 1)
        put("returns", "d", slot, 0), put("statuses", "B", slot, 1)
    for slot in request.get("step", []):
        put("returns", "d", slot, get("actions", slot) == get("observations", slot)), put("statuses", "B", slot, 2)
    print(json.dumps(reply), file=replies, flush=True)
""")
    (palestra.folder / "coin").chmod(0o755)
    assert palestra.json("train", "host:coin", "--decisions", "30k")["mean_return"] > 0.9


def test_the_program_that_sets_python_up_runs_once_and_only_for_a_game_in_python(palestra, monkeypatch, tmp_path):
    calls, program = tmp_path / "calls", tmp_path / "set up"
    program.write_text(f"#!/bin/sh\ngrep SigBlk /proc/self/status >> '{calls}'\n")
    program.chmod(0o755)
    monkeypatch.setenv("PALESTRA_PYTHON_SETUP", str(program))
    palestra.run("match", "truco", "random", "random", "--games", 2)
    assert not calls.exists()
    palestra.run("train", "gymnasium:CartPole-v1", "--out", "run", "--decisions", 1000)
    assert calls.read_text() == f"SigBlk:\t{0:016}\n"  # so Ctrl-C stops it
    monkeypatch.setenv("PALESTRA_PYTHON_SETUP", "/bin/false")
    assert "PALESTRA_PYTHON_SETUP" in palestra.run("evaluate", "gymnasium:CartPole-v1", "run", status=2).stderr
