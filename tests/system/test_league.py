"""A run's league, its report, and exploiters from the command line."""

import json
import re
import signal
import subprocess

import pytest
from harness import ENDLESS, ROOT

EXPLOITERS = ("--set", "exploiters.every=4", "--set", "exploiters.updates=2", "--set", "exploiters.share=0.2")
SMALL_EXPLOITER = """\
network.hidden = [32]
rollout = { games = 64, parcel = 1024 }
ppo = { update = 2048, minibatch = 512, learning_rate = 3e-3 }
evaluation.games = 200
"""


@pytest.fixture
def exploit(palestra):
    (palestra.folder / "small.toml").write_text(SMALL_EXPLOITER)
    flags = ("--config", "small.toml", "--serial", "--games", 1000, "--json")

    def run(*args):
        command = [*palestra.program, "exploit", *map(str, (*args, *flags))]
        result = subprocess.run(command, cwd=palestra.folder, capture_output=True, text=True, timeout=120)
        assert result.stdout, result.stderr
        assert result.returncode == json.loads(result.stdout)["failed"]
        return result

    return run


def test_ratings_rise_from_the_anchor_and_survive_a_restart(palestra):
    flags = ("--out", "run", "--set", "pool.capacity=50", "--set", "league.players=['random', 'bully']")
    palestra.run("train", "tiny.toml", *flags, "--decisions", 50_000)
    league = palestra.json("league", "run")
    rows = {row["player"]: row for row in league["ratings"]}
    assert (rows["random"]["elo"], rows["random"]["note"]) == (0, "the anchor")
    (policy,) = (row for row in rows.values() if row["note"] == "the run's policy")
    assert 0 < policy["ci95"][0] < policy["elo"] < policy["ci95"][1]
    assert re.search(rf"{policy['player']} +\d+ +±\d+ .* the run's policy\n", palestra.run("league", "run").stdout)

    palestra.run("train", "tiny.toml", *flags, "--decisions", 60_000)
    later = palestra.json("league", "run")["payoffs"]
    assert len(later) > len(league["payoffs"])
    assert [pairing for pairing in league["payoffs"] if pairing not in later] == []


def test_exploiters_take_turns_through_the_real_workers_while_the_league_can_be_read(palestra):
    learner = palestra.start_training(*ENDLESS, *EXPLOITERS, "--workers", 2, "--set", "network.critic=8")
    for series in ('matches_total{rival="target"}', 'matches_total{rival="exploiter"}', "exploiter_decisions_total"):
        learner.reaches(series, 1)
    learner.reaches("rating", -1000)
    learner.reaches("checkpoints_total", learner.metrics()["checkpoints_total"] + 3)
    assert palestra.json("league", "run")["decisions"] > 0
    assert learner.metrics()["malformed_messages_total"] == 0
    assert learner.end(signal.SIGTERM)[0] == 0
    assert "warning" not in learner.log()


def test_a_run_goes_on_without_its_pool_files(palestra):
    palestra.run("train", "tiny.toml", "--out", "run")
    first, *others = (palestra.folder / "run/pool").iterdir()
    first.write_text("damaged")
    for file in others:
        file.unlink()
    result = palestra.run("train", "tiny.toml", "--out", "run", "--decisions", 20_000, "--json")
    assert "warning: a member leaves the pool" in result.stderr
    assert json.loads(result.stdout)["finished"]


def test_the_report_stands_alone_and_names_stay_text(palestra):
    name = "<img src=x onerror=alert(1)>"
    (palestra.folder / f"{name}.toml").write_text("bot = 'muerte-hard'")
    players = [f"{key}.players=['{name}.toml']" for key in ("league", "evaluation")]
    palestra.run("train", "tiny.toml", "--out", name, "--set", players[0], "--set", players[1])
    page = palestra.run("league", name, "--html").stdout
    assert not re.search(r"<img|<script|<link|https?://|\bnan\b|\binf\b", page)
    assert page.count("&#60;img") >= 5
    for part in ("Win rate in evaluation", "Elo", 'class="heat"', "Calls truco", "very weak"):
        assert part in page


@pytest.mark.parametrize(("game", "habit"), [("clash", "fireball"), ("mus", "órdago"), ("leduc", "a pair")])
def test_the_report_shows_how_each_game_is_played(palestra, game, habit):
    flags = ("--decisions", 1, "--set", "ppo.update=1024", "--set", "imitation.until=0", "--set", "league.games=2")
    palestra.run("train", ROOT / f"config/{game}.toml", "--out", "run", *flags, "--set", "evaluation.players=[]")
    palestra.run("league", "run", "--html", "report.html")
    assert habit in (palestra.folder / "report.html").read_text()


@pytest.mark.parametrize("page", ["run/policy.safetensors", "run/checkpoints/00000008.safetensors"])
def test_the_report_never_replaces_a_file_of_the_run(palestra, page):
    palestra.run("train", "tiny.toml", "--out", "run")
    before = palestra.files()
    assert "would overwrite" in palestra.run("league", "run", "--html", page, status=2).stderr
    assert palestra.files() == before


def test_an_exploiters_options_cannot_cut_its_budget_or_change_the_game(palestra):
    (palestra.folder / "hasty.toml").write_text("time = '0.001s'\ngame = 'truco'\n" + SMALL_EXPLOITER)
    flags = ("random", "--config", "hasty.toml", "--decisions", 4096, "--games", 2)
    assert palestra.json("exploit", "truco", *flags)["exploiters"][0]["decisions"] == 4096
    assert "hasty.toml:2: 'game' differs" in palestra.run("exploit", "mus", *flags, status=2).stderr


def test_a_folder_with_no_run_has_no_league(palestra):
    assert "nowhere is not a run's folder" in palestra.run("league", "nowhere", status=2).stderr
    assert not (palestra.folder / "nowhere").exists()


@pytest.mark.parametrize(("game", "nash_conv"), [("kuhn", 11 / 12), ("leduc", 4.747222222)])
def test_uniform_play_has_its_known_exploitability(palestra, game, nash_conv):
    assert palestra.json("exploit", game, "random")["exploitability"] == pytest.approx(nash_conv / 2, abs=1e-6)


def test_training_makes_kuhn_hard_to_exploit(palestra):
    palestra.run("train", ROOT / "config/kuhn.toml", "--out", "run", "--decisions", 1_500_000, "--serial")
    assert 0 < palestra.json("exploit", "kuhn", "run")["exploitability"] < 0.08


def test_an_exploiter_learns_a_bots_habits(exploit):
    result = json.loads(exploit("truco", "bully", "--decisions", 200_000).stdout)
    assert [(one["start"], one["policy"]) for one in result["exploiters"]] == [("scratch", None)]
    assert 0.6 < result["ci95"][0] < result["win_rate"] < result["ci95"][1]
    assert not result["failed"]
    curve = result["exploiters"][0]["curve"]
    assert 9 <= len(curve) <= 11
    assert curve[-1]["decisions"] == result["exploiters"][0]["decisions"]
    assert curve[-1]["win_rate"] > curve[0]["win_rate"]


def test_a_network_gets_two_exploiters_with_the_whole_budget_each(palestra, exploit):
    palestra.run("train", "tiny.toml", "--out", "run", "--decisions", 100_000, "--serial")
    result = json.loads(exploit("truco", "run", "--decisions", 2048, "--out", "attacks").stdout)
    scratch, warm = result["exploiters"]
    assert [(one["start"], one["decisions"]) for one in (scratch, warm)] == [("scratch", 2048), ("target", 2048)]
    assert scratch["win_rate"] < 0.4 < warm["win_rate"]
    assert result["win_rate"] > 0.4
    assert palestra.json("match", "truco", warm["policy"], "run", "--games", 2)["games"] == 2
    longer = exploit("truco", "run", "--decisions", 4096, "--out", "attacks")
    assert longer.stderr.count("from 2048 decisions") == 2


def test_an_exploiter_that_loses_is_a_failed_measurement(exploit):
    result = exploit("truco", "muerte-expert", "--decisions", 1)
    assert json.loads(result.stdout)["failed"]
    assert "The measurement failed" in result.stderr
