"""One process training: what it leaves, what it shows, and what it refuses."""

import contextlib
import json
import os
import pty
import re
import socket
import subprocess
import tomllib

import pytest
from harness import BINARY, ENDLESS, ROOT, TINY, UPDATE, wait_for


def test_a_run_leaves_a_policy_its_configuration_and_its_history(palestra):
    result = palestra.json("train", "tiny.toml", "--decisions", 5000, "--set", "rules.flor=true")
    assert (result["decisions"], result["resumed_from"]) == (5 * UPDATE, 0)
    assert result["policy"] == "runs/truco/policy.safetensors"
    files = palestra.files("runs/truco")
    resolved = tomllib.loads(files["config.toml"].decode())
    assert (resolved["decisions"], resolved["rules"]["flor"], resolved["ppo"]["clip"]) == (5000, True, 0.2)
    history = [json.loads(line) for line in files["metrics.jsonl"].splitlines()]
    assert {line["kind"] for line in history if line["decisions"] == 5 * UPDATE} == {"update", "evaluation"}
    assert palestra.json("train", "runs/truco/config.toml")["resumed_from"] == 5 * UPDATE


def test_the_last_lines_give_a_command_that_works(palestra):
    result = palestra.run("train", "tiny.toml", "--out", "it's mine", "--set", "rules.falta=match")
    assert "\r" not in result.stderr
    where, how = result.stdout.splitlines()[-2:]
    assert where == "The policy is it's mine/policy.safetensors"
    command = how.removeprefix("Try it with: ")
    assert command.startswith(f"{BINARY} match")
    played = subprocess.run(command, shell=True, cwd=palestra.folder, capture_output=True, text=True)
    assert ("against bully" in played.stdout, played.stderr) == (True, "")


@pytest.mark.parametrize("preset", sorted(ROOT.glob("config/*.toml")), ids=lambda path: path.stem)
def test_every_preset_trains(palestra, preset):
    run = palestra.json("train", preset, "--decisions", 1, "--set", "evaluation.games=2", "--set", "device=cpu")
    assert run["decisions"] > 0


def test_a_time_limit_replaces_the_length_in_the_file(palestra):
    result = palestra.json("train", "tiny.toml", "--for", "2s", "--set", "ppo.max_lag=0")
    assert result["finished"]
    assert result["seconds"] >= 2
    assert result["decisions"] > 8192


def test_serial_runs_repeat_bit_for_bit(palestra):
    def train(out, seed):
        palestra.run("train", "tiny.toml", "--serial", "--seed", seed, "--out", out, "--set", "checkpoint.every=1h")
        return {name: data for name, data in palestra.files(out).items() if name.endswith(".safetensors")}

    first = train("a", 7)
    assert len(first) > 5
    assert train("b", 7) == first
    assert train("c", 8)["policy.safetensors"] != first["policy.safetensors"]


def test_metrics_follow_the_run(palestra):
    learner = palestra.start_training(*ENDLESS, "--set", "opponents.players=bully", "--set", "opponents.share=0.3")
    for series in ('matches_total{rival="pool"}', 'matches_total{rival="fixed"}', "checkpoints_total", "pool_size"):
        learner.reaches(series, 1)
    learner.reaches('win_rate{opponent="bully"}', 0)
    metrics = learner.metrics()
    assert metrics["decisions_trained_total"] >= UPDATE
    assert (metrics["worker_processes"], metrics["malformed_messages_total"]) == (0, 0)
    assert 0 < metrics["entropy"] < 2.7
    assert metrics["policy_lag"] <= 4
    assert metrics["queue_depth"] < 4 * UPDATE

    manual = (ROOT / "docs/metrics.md").read_text()
    ours = {name.partition("{")[0] for name in metrics if not name.startswith("exposer_")}
    assert [name for name in ours if f"`palestra_{name}" not in manual] == []


def test_a_terminal_gets_a_progress_bar(palestra):
    screen, terminal = pty.openpty()
    command = [BINARY, "train", "tiny.toml", "--for", "2s"]
    with subprocess.Popen(command, cwd=palestra.folder, stdout=subprocess.DEVNULL, stderr=terminal):
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # how Linux reports that the other end has closed
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    assert re.search(rb"\r\x1b\[K\[=+ *\] +\d+% .*/s +0m0\ds left +\d+% v bully", shown)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("sead = 1", "bad.toml:9: 'sead' is not a known key; did you mean 'seed'?"),
        ("seed = 'one'", "bad.toml:9: 'seed' must be a whole number"),
        ("checkpoint.keep = 1", "bad.toml:9: 'checkpoint.keep' must be from 2 to 1000, not 1"),
        ("rules.target = 99", "bad.toml:9: 'rules.target'"),
        ("seed = ", "bad.toml:9: "),
    ],
)
def test_a_bad_option_names_its_line_and_nothing_is_written(palestra, line, complaint):
    (palestra.folder / "bad.toml").write_text(TINY + line + "\n")
    assert complaint in palestra.run("train", "bad.toml", status=2).stderr
    assert not (palestra.folder / "runs").exists()


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--for", "soon"], "--for"),
        (["--decisions", "-5"], "--decisions"),
        (["--workers", "0"], "add --listen"),
        (["--metrics", "9100"], "HOST:PORT"),
        (["--listen", "tcp://*:7700"], "--insecure"),
        (["--serial", "--workers", "2"], "excludes"),
    ],
)
def test_a_bad_flag_is_refused(palestra, flags, complaint):
    assert complaint in palestra.run("train", "tiny.toml", *flags, status=2).stderr
    assert not (palestra.folder / "runs").exists()


@pytest.mark.parametrize("flag", ["--listen", "--metrics"])
def test_a_port_in_use_changes_nothing(palestra, flag):
    palestra.run("train", "tiny.toml", "--out", "run")
    before = palestra.files()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        for out in ("run", "new"):
            error = palestra.run("train", "tiny.toml", *ENDLESS, "--out", out, flag, address, status=1).stderr
            assert re.search(f"{address}.*in use", error)
    assert palestra.files() == before
    assert not (palestra.folder / "new").exists()


def test_a_live_folder_is_refused(palestra):
    learner = palestra.start_training(*ENDLESS)
    wait_for(lambda: (palestra.folder / "run/policy.safetensors").exists())
    assert "in use by another train" in palestra.run("train", "tiny.toml", "--out", "run", status=1).stderr
    learner.keeps_training()


def test_a_folder_of_the_users_own_files_is_refused(palestra):
    (palestra.folder / "config.toml").write_text(TINY)
    assert "would overwrite its config.toml" in palestra.run("train", "config.toml", "--out", ".", status=2).stderr
    assert (palestra.folder / "config.toml").read_text() == TINY
