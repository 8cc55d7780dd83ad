"""`tournament` and `report`."""

import json
import os
import shutil
import signal
import statistics
import sys
from html.parser import HTMLParser

import pytest
from harness import DATA, ENDLESS, Palestra, wait_for

HOSTILE = "<img src=x onerror=\"alert('&')\">"


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(file.read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        assert not {"src", "href"} & dict(attrs).keys()

    def handle_data(self, data):
        self.text += data + "\n"


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """Kuhn poker: two seeds that learn, and two that hardly move."""
    program = Palestra(tmp_path_factory.mktemp("trained"))
    small = (
        "--decisions",
        "150k",
        "--set",
        "ppo.update=2048",
        "--set",
        "ppo.minibatch=256",
        "--set",
        "rollout.parcel=2048",
        "--set",
        "evaluation.games=50",
        "--serial",
    )
    for name, rate in [("fast", "3e-3"), ("slow", "1e-7")]:
        for seed in (1, 2):
            program.run(
                "train",
                "kuhn",
                *small,
                "--out",
                f"runs/{name}{seed}",
                "--seed",
                seed,
                "--set",
                f"ppo.learning_rate={rate}",
            )
    return program.folder / "runs"


@pytest.fixture
def runs(palestra, trained):
    return shutil.copytree(trained, palestra.folder / "runs")


@pytest.mark.parametrize(
    ("game", "players"), [("truco", ["bully", "champion", "muerte-easy"]), ("mus", ["random", "profesional"])]
)
def test_each_pair_has_the_result_of_its_match_however_the_deals_are_shared_out(palestra, game, players):
    games = ("--games", 700 if game == "truco" else 20)
    result = palestra.json("tournament", game, *players, *games)
    assert len(result["payoffs"]) == len(players) * (len(players) - 1) / 2
    for payoff in result["payoffs"]:
        first, second = sorted(payoff["players"], key=players.index)
        match = palestra.json("match", game, first, second, *games, "--seed", payoff["seed"])
        as_given = first == payoff["players"][0]
        assert payoff["win_rate"] == pytest.approx(match["win_rate"] if as_given else 1 - match["win_rate"])
        assert payoff["ci95"] == pytest.approx(match["ci95"] if as_given else [1 - end for end in match["ci95"][::-1]])
        assert payoff["mean_return"] == pytest.approx(match["mean_return" if as_given else "rival_return"])


def test_a_tournament_ranks_its_players_and_says_what_is_noise(palestra):
    players = ("random", "champion:0.999", "champion")
    result = palestra.json("tournament", "truco", *players, "--games", 400, "--html", "page.html")
    first, second, last = result["ratings"]
    assert (last["player"], first["within_noise_of"], second["within_noise_of"]) == ("random", [second["player"]], [])
    assert first["elo"] + second["elo"] + last["elo"] == pytest.approx(0, abs=1e-6)
    assert [payoff["within_noise"] for payoff in result["payoffs"]] == [True, False, False]
    assert (result["nash"]["random"], result["cycles"]) == (0, [])
    assert "within the noise of 2" in Page(palestra.folder / "page.html").text
    assert "within the noise of 2" in palestra.run("tournament", "truco", *players, "--games", 400).stdout


def test_copies_of_one_policy_are_not_ranked_by_the_order_that_they_are_named_in(palestra):
    copies = [
        shutil.copy(DATA / "format-1/policy.safetensors", palestra.folder / f"{index}.safetensors")
        for index in range(20)
    ]
    result = palestra.json("tournament", "truco", *copies, "--games", 40)
    assert sum(not low <= 0 <= high for low, high in (one["ci95"] for one in result["ratings"])) <= 3
    assert len({round(abs(one["win_rate"] - 0.5), 6) for one in result["payoffs"]}) > 3


def test_poker_is_ranked_by_stakes_and_not_by_hands_won(palestra):
    (palestra.folder / "styles.py").write_text(
        "def wild(observation, mask):\n    return max(index for index, legal in enumerate(mask) if legal)\n"
    )
    palestra.run("train", "leduc", "--out", "run", "--decisions", "500k", "--serial")
    environment = os.environ | {"PALESTRA_PYTHON": sys.executable}
    result = palestra.json("tournament", "leduc", "python:styles.py:wild", "run", "--games", 2000, env=environment)
    (payoff,) = result["payoffs"]
    assert (result["ranked_by"], payoff["players"][0], result["nash"]["run"]) == ("stakes", "run", 1)
    assert payoff["win_rate"] < 0.5 < payoff["ci95"][0]
    assert payoff["mean_return"] > 0


def test_rock_paper_and_scissors_are_a_cycle_and_an_even_mixture(palestra):
    names = ("rock", "paper", "scissors")
    (palestra.folder / "hands.py").write_text(
        "".join(f"def {name}(observation, mask):\n    return {move}\n" for move, name in enumerate(names))
    )
    rock, paper, scissors = (f"python:hands.py:{name}" for name in names)
    environment = os.environ | {"PALESTRA_PYTHON": sys.executable}
    result = palestra.json("tournament", "openspiel:matrix_rps", rock, paper, scissors, "--games", 20, env=environment)
    (cycle,) = result["cycles"]
    assert cycle in ([rock, scissors, paper], [scissors, paper, rock], [paper, rock, scissors])
    assert list(result["nash"].values()) == pytest.approx([1 / 3] * 3)


def test_a_tournament_refuses_too_few_a_repeat_and_runs_of_other_games_or_rules(palestra, runs):
    palestra.run("train", "tiny.toml", "--out", "flor", "--set", "rules.flor=true")
    for players, cause in [
        (["bully"], "from 2 to 256 players"),
        (["bully", "Bully"], "named twice"),
        (["bully", "runs/fast1"], "it plays 'kuhn', not 'truco'"),
        (["bully", "flor"], "trained for others: flor = true"),
    ]:
        assert cause in palestra.run("tournament", "truco", *players, status=2).stderr
    palestra.run("tournament", "truco", "bully", "flor", "--set", "flor=true", "--games", 2)


def test_a_report_groups_seeds_and_finds_the_better_variant(palestra, runs):
    result = palestra.json("report", "runs", "--html", "page.html", "--games", 50)
    assert [one["run"] for one in result["runs"]] == ["runs/fast1", "runs/fast2", "runs/slow1", "runs/slow2"]
    best, worst = result["variants"]
    assert (best["runs"], list(best["options"]), worst["runs"]) == (
        ["runs/fast1", "runs/fast2"],
        ["ppo.learning_rate"],
        ["runs/slow1", "runs/slow2"],
    )
    exact = [palestra.json("exploit", "kuhn", run)["exploitability"] for run in best["runs"]]
    margin = 12.706 * statistics.stdev(exact) / 2**0.5
    assert best["ci95"] == pytest.approx([statistics.mean(exact) - margin, statistics.mean(exact) + margin], abs=1e-4)
    page = Page(palestra.folder / "page.html")
    assert "script" not in page.tags
    for words in ("A has the best exploitability", "Exploitability", "seconds of training", "Head to head", "--seed 2"):
        assert words in page.text
    assert "cannot be told without two seeds" in palestra.run("report", "runs/slow1", "runs/fast1", "--games", 2).stdout


def test_names_stay_text(palestra, runs):
    palestra.run(
        "train",
        "runs/fast1/config.toml",
        "--out",
        HOSTILE,
        "--decisions",
        1,
        "--set",
        'evaluation.players=["runs/fast2"]',
    )
    palestra.run("report", HOSTILE, "runs/slow1", "--html", "report.html", "--games", 2)
    palestra.run("tournament", "kuhn", HOSTILE, "random", "--html", "tournament.html", "--games", 2)
    for name in ("report.html", "tournament.html"):
        page = Page(palestra.folder / name)
        assert HOSTILE in page.text
        assert "img" not in page.tags


def test_a_report_refuses_other_games_other_rules_and_a_file_that_is_not_its_own(palestra, runs):
    palestra.run("train", "tiny.toml", "--out", "flor", "--set", "rules.flor=true")
    palestra.run("train", "tiny.toml", "--out", "plain")
    for arguments, cause in [
        (["runs/fast1", "plain"], "runs/fast1 plays kuhn, and plain plays truco"),
        (["plain", "flor"], "plain has rules.flor = false, and flor has rules.flor = true"),
        (["plain", "./plain/"], "named twice"),
        (["plain", "nowhere"], "'nowhere' is not a run's folder"),
        (["plain", "--html", "tiny.toml"], "would overwrite"),
        (["plain", "--html", "plain/provenance.jsonl"], "belongs to a run"),
    ]:
        assert cause in palestra.run("report", *arguments, status=2).stderr


def test_a_damaged_history_is_read_as_far_as_it_is_whole(palestra, runs):
    history = runs / "fast1/metrics.jsonl"
    lines = [line for line in history.read_bytes().splitlines() if b'"update"' in line][:20]
    odd = [
        b"\0\xff" * 9,
        b"[]",
        b'{"decisions": "many"}',
        b"",
        b'{"decisions": 5, "kind": 3, "entropy": 1e308, "win_rate": 1}',
    ]
    history.write_bytes(b"\xef\xbb\xbf" + b"\r\n".join([*lines[:5], *odd, *lines[5:]])[:-9])
    (runs / "fast2/config.toml").write_text("[")
    (runs / "slow1/metrics.jsonl").unlink()
    (runs / "slow2/provenance.jsonl").write_text('{"kind": "invocation", "version": 1, "command": 2}\n{"ki')
    first, second, third, fourth = palestra.json("report", "runs", "--html", "page.html", "--games", 2)["runs"]
    assert (first["damaged_lines"], first["progress"]) == (3, json.loads(lines[-2])["progress"])
    assert (second["seed"], third["progress"], fourth["program"]) == (None, None, None)


def test_a_report_takes_a_run_that_is_training_and_those_of_the_first_release(palestra):
    training = palestra.start_training(*ENDLESS)
    training.keeps_training()
    wait_for((palestra.folder / "run/metrics.jsonl").read_text)
    old = [DATA / "format-1", DATA / "format-1/stopped-run"]
    result = palestra.json("report", "run", *old, "--html", "page.html", "--games", 10)
    assert [one["program"] is None for one in result["runs"]] == [False, True, True]
    assert result["runs"][1]["seconds"] == pytest.approx(5.27, abs=0.01)
    assert "Its commands, program and machines are unknown" in Page(palestra.folder / "page.html").text
    assert len(palestra.json("tournament", "truco", "run", *old, "--games", 10)["ratings"]) == 3
    assert training.end(signal.SIGINT)[0] == 0


def test_a_report_runs_an_outside_environment_only_when_it_is_allowed(palestra):
    environment = os.environ | {"PALESTRA_PYTHON": sys.executable}
    for seed in (1, 2):
        palestra.run(
            "train",
            "gymnasium:CartPole-v1",
            "--out",
            f"runs/{seed}",
            "--seed",
            seed,
            "--decisions",
            "5k",
            env=environment,
        )
    without = palestra.json("report", "runs", env=os.environ | {"PALESTRA_PYTHON": "/bin/false"})
    assert (without["measure"], "ratings" in without) == ("mean_return", False)
    assert without["variants"][0]["score"] > 8
    assert (
        len(
            palestra.json("report", "runs", "--allow", "gymnasium:CartPole-v1", "--games", 4, env=environment)[
                "ratings"
            ]
        )
        == 2
    )


def test_runs_of_one_seed_count_as_one_wherever_they_lie_under_a_folder(palestra, runs):
    for name in ("fast", "slow"):
        shutil.rmtree(runs / f"{name}2")
        shutil.copytree(runs / f"{name}1", runs / "again" / name)
    result = palestra.json("report", "runs", "--games", 2)
    assert [(len(one["runs"]), one["ci95"]) for one in result["variants"]] == [(2, None), (2, None)]
    alone = palestra.json("report", "runs/fast1")["runs"][0]["score"]
    assert alone == palestra.json("exploit", "kuhn", "runs/fast1")["exploitability"]


def test_a_run_is_grouped_by_the_options_and_the_program_that_it_trained_with(palestra):
    def train(folder, *flags):
        palestra.run("train", "tiny.toml", "--out", f"runs/{folder}", "--serial", *flags)

    for folder in "abc":
        train(folder, "--seed", ord(folder))
    train("b", "--seed", ord("b"), "--set", "ppo.lambda=0.9")  # which trains nothing
    train("c", "--seed", ord("c"), "--set", "ppo.lambda=0.9", "--decisions", 9216)
    train("d", "--for", "0.1s")
    train("e", "--for", "0.2s", "--seed", 2)
    variants = {tuple(one["runs"]): one["options"] for one in palestra.json("report", "runs", "--games", 2)["variants"]}
    assert sorted(variants) == [("runs/a", "runs/b"), ("runs/c",), ("runs/d",), ("runs/e",)]
    assert variants["runs/c",]["ppo.lambda"] == "0.5, then 0.9 from 8192"
    old = shutil.copytree(DATA / "format-1", palestra.folder / "old")
    palestra.run("train", old / "config.toml", "--out", old)
    assert palestra.json("report", old)["runs"][0]["program"] is None


def test_a_run_that_is_training_is_scored_by_its_newest_weights_and_said_to_be_unfinished(palestra):
    training = palestra.start_training(*ENDLESS, "--set", "checkpoint.every=1h")
    wait_for((palestra.folder / "run/snapshots/00010240.safetensors").exists)
    ratings = palestra.json("report", "run", DATA / "format-1", "--games", 2)["ratings"]
    assert min(one["decisions"] for one in ratings) >= 10240
    assert training.end(signal.SIGINT)[0] == 0
    assert "Not every run has finished" in palestra.run("report", "run").stdout


def test_the_stored_provenance_of_format_one_is_shown(palestra):
    run = shutil.copytree(DATA / "serial-run-1", palestra.folder / "run")
    shutil.copy(DATA / "provenance-1.jsonl", run / "provenance.jsonl")
    assert palestra.json("report", run, "--html", "page.html")["runs"][0]["program"] == "0.1.0 fe61d7eeb8, modified"
    for words in ("./palestra train leduc --decisions 8M", "A learner on vm: 2 CPUs of AMD EPYC"):
        assert words in Page(palestra.folder / "page.html").text
