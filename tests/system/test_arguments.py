"""What every command does with its arguments, and with the files that they tell it to write."""

import json
import os
import signal
import subprocess

import pytest
from harness import BINARY, wait_for

MATCH = ("match", "kuhn", "random", "random")


@pytest.mark.parametrize(("typed", "games"), [("010", 10), ("1e2", 100), ("0.2k", 200)])
def test_a_count_is_decimal_and_may_have_an_exponent_or_a_suffix(palestra, typed, games):
    assert palestra.json(*MATCH, "--games", typed)["games"] == games
    assert palestra.json("config", "kuhn", "--decisions", typed)["decisions"] == games
    assert palestra.json("config", "kuhn", "--set", f"evaluation.games={typed}")["evaluation"]["games"] == games


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([*MATCH, "--games", "1.000"], "--games: must be a whole number"),
        (["config", "kuhn", "--set", "decisions=100.000"], "'decisions' must be a whole number"),
        (["config", "kuhn", "--for", "90"], "must be a time"),
        (["train", "kuhn", "--for", "0s"], "above 0"),
        (["bench", "engine", "kuhn", "--seconds", "nan"], "--seconds: must be"),
        (["exploit", "kuhn", "random", "--decisions", "many"], "--decisions: must be"),
        (["train", "kuhn", "--out", ""], "--out is empty"),
        (["train", "kuhn", "--out=", "--serial"], "--out is empty"),
        (["train", "kuhn", "--seed", " "], "--seed is empty"),
        (["train", "kuhn", "--set", "start_from="], "'start_from' has no value"),
        (["worker", "--connect", "127.0.0.1:1", "--keys", ""], "--keys is empty"),
        (["serve", "--token", ""], "--token is empty"),
        (["play", "kuhn", ""], "an argument is empty"),
    ],
)
def test_an_empty_or_ambiguous_value_is_refused(palestra, arguments, complaint):
    assert complaint in palestra.run(*arguments, status=2).stderr
    assert os.listdir(palestra.folder) == ["tiny.toml"]


def test_an_empty_token_variable_is_refused(palestra):
    assert "PALESTRA_TOKEN is empty" in palestra.run("serve", status=2, env=os.environ | {"PALESTRA_TOKEN": ""}).stderr


WRITERS = {
    "records": [*MATCH, "--games", 2, "--record"],
    "played": ["play", "kuhn", "--record"],
    "report": ["league", "run", "--html"],
    "replay": ["replay", "clash.jsonl", "--html"],
    "audit": ["train", "tiny.toml", "--out", "audited", "--decisions", 1, "--audit"],
}


@pytest.mark.parametrize("command", WRITERS.values(), ids=WRITERS)
def test_an_output_replaces_only_its_own_kind_of_file(palestra, command):
    palestra.run("train", "tiny.toml", "--out", "run", "--decisions", 1)
    palestra.run("keygen")
    palestra.run("match", "clash", "idle", "idle", "--games", 1, "--record", "clash.jsonl")
    (palestra.folder / "index.html").write_text("<!doctype html>\n<html>my own</html>\n")
    (palestra.folder / "mine.part").write_text("half a download")
    before = palestra.files(".")
    for other in (
        "keys/learner.key",
        "tiny.toml",
        "index.html",
        "run/policy.safetensors",
        "run/pool/00000009.safetensors",
    ):
        assert "would overwrite" in palestra.run(*command, other, status=2, input="").stderr
    assert palestra.files(".") == before
    for _ in range(2):
        palestra.run(*command, "mine", input="")
    assert (palestra.folder / "mine.part").read_text() == "half a download"


def test_a_private_file_stays_private_when_it_is_replaced(palestra):
    (palestra.folder / "games.jsonl").touch(mode=0o600)
    palestra.run(*MATCH, "--games", 2, "--record", "games.jsonl")
    assert (palestra.folder / "games.jsonl").stat().st_mode & 0o777 == 0o600


def test_another_projects_folder_is_not_taken_for_a_run(palestra):
    (palestra.folder / "theirs/checkpoints").mkdir(parents=True)
    (palestra.folder / "theirs/checkpoints/model.pt.part").write_text("theirs")
    assert "not a run's folder" in palestra.run("train", "tiny.toml", "--out", "theirs", status=2).stderr
    assert palestra.files("theirs") == {"checkpoints/model.pt.part": b"theirs"}


def test_an_interrupted_match_fails_and_keeps_the_games_that_it_finished(palestra):
    match = palestra.start(*MATCH, "--games", "1G", "--record", "games.jsonl", launcher=["env", "--default-signal"])
    wait_for(lambda: any(file.stat().st_size for file in palestra.folder.glob("games.jsonl.*.part")))
    assert match.end(signal.SIGHUP)[0] == 1
    assert len((palestra.folder / "games.jsonl").read_text().splitlines()) == int(match.says(r"has the (\d+) games"))


def test_a_game_in_the_terminal_is_recorded_however_it_ends(palestra):
    command = [BINARY, "play", "truco", "bully", "--seed", "1", "--record", "mine.jsonl"]
    with subprocess.Popen(command, cwd=palestra.folder, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as game:
        game.stdin.write(b"a\n")
        game.stdin.flush()
        wait_for((palestra.folder / "mine.jsonl").exists)
        game.kill()
    assert any(move.startswith("0:") for move in json.loads((palestra.folder / "mine.jsonl").read_text())["moves"])


def test_leaving_a_game_at_once_replaces_no_records(palestra):
    palestra.run(*MATCH, "--games", 4, "--record", "games.jsonl")
    palestra.run("play", "kuhn", "--record", "games.jsonl", input="quit")
    assert len((palestra.folder / "games.jsonl").read_text().splitlines()) == 4


def test_a_failed_measurement_exits_1(palestra):
    result = palestra.json("exploit", "truco", "muerte-expert", "--decisions", 1, "--games", 200, "--serial", status=1)
    assert result["failed"]


def test_a_timed_run_that_no_worker_joins_exits_1(palestra):
    alone = ("--workers", 0, "--listen", "127.0.0.1:0", "--for", "0.2s")
    assert "nothing was trained" in palestra.run("train", "tiny.toml", *alone, status=1).stderr
