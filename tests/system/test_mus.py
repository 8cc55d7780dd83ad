"""Mus from the command line: mixed teams, memories, explanations and training."""

import json
import shutil

import pytest
from harness import DATA

SAMPLE = DATA / "format-1/profiles.json"
TINY_MUS = """\
game = "mus"
decisions = 8192
rules.vary = ["kings", "senas"]
network.hidden = [16]
rollout = { games = 32, parcel = 512 }
ppo = { update = 1024, minibatch = 512 }
evaluation = { players = ["sencillo"], every = 4, games = 20 }
"""


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


def records(palestra):
    return lines_of((palestra.folder / "games.jsonl").read_text())


def explained(palestra, player, *flags):
    return lines_of(palestra.run("replay", "games.jsonl", "--explain", player, "--json", *flags).stdout)


def test_every_case_passes(palestra):
    cases = lines_of((DATA / "mus.jsonl").read_text())
    reports = lines_of(palestra.run("replay", DATA / "mus.jsonl", "--json").stdout)
    for case, report in zip(cases, reports, strict=True):
        assert {key: report[key] for key in case["expect"]} == case["expect"], case["id"]


def test_a_policy_trained_across_rules_partners_a_bot_and_explains_itself(palestra):
    (palestra.folder / "mus.toml").write_text(TINY_MUS)
    palestra.run("train", "mus.toml", "--out", "run")
    flags = ("--games", 20, "--set", "senas=true", "--record", "games.jsonl")
    result = palestra.json("match", "mus", "run+medio", "sencillo", *flags)
    first, second, *_ = games = records(palestra)
    assert first["players"] == ["run", "sencillo", "medio", "sencillo"]
    assert second["players"] == ["sencillo", "run", "sencillo", "medio"]
    reports = explained(palestra, "run")
    winners = [game["players"][report["winner"]] for game, report in zip(games, reports, strict=True)]
    assert result["win_rate"] == winners.count("run") / 20
    for reasons in reports[0]["explanations"]:
        chances = {option["move"]: option["probability"] for option in reasons["probabilities"]}
        assert sum(chances.values()) == pytest.approx(1, abs=0.01)
        assert reasons["move"] in chances
        assert isinstance(reasons["value"], float)


def test_a_bot_without_draws_explains_its_own_record_move_for_move(palestra):
    palestra.run("match", "mus", "bettor", "bettor", "--games", 1, "--record", "games.jsonl")
    explanations = explained(palestra, "bettor")[0]["explanations"]
    assert [reasons["played"] for reasons in explanations] == records(palestra)[0]["moves"]
    assert all(reasons["played"][2:] == reasons["move"] for reasons in explanations)
    assert "EV(" in palestra.run("replay", "games.jsonl", "--explain", "profesional").stdout


def test_la_muerte_explains_a_truco_record(palestra):
    palestra.run("match", "truco", "random", "random", "--games", 1, "--record", "games.jsonl")
    reasons = explained(palestra, "muerte-hard")[0]["explanations"][0]
    assert reasons.keys() == {"played", "move", "strength", "category", "envido", "rule"}


def test_nothing_is_remembered_unless_asked(palestra):
    before = palestra.files(".")
    results = [palestra.json("match", "mus", "profesional", "bettor", "--games", 30) for _ in range(2)]
    assert results[0] == results[1]
    assert palestra.files(".") == before


def test_a_memory_grows_from_match_to_match(palestra):
    for _ in range(2):
        palestra.run("match", "mus", "profesional+medio", "Bettor", "--games", 15, "--memory", "memory.json")
    assert palestra.json("profile", "memory.json")["players"] == {
        name: {"games": 30} for name in ("profesional", "medio", "bettor")
    }
    assert palestra.json("profile", "memory.json", "bettor")["rates"]["aggression"]["value"] > 0.95
    assert "bluff_frequency" in palestra.run("profile", "memory.json", "medio").stdout


def test_a_stored_memory_sees_through_the_rival_that_it_knows(palestra):
    shutil.copy(SAMPLE, palestra.folder / "memory.json")
    palestra.run("match", "mus", "sencillo", "bettor", "--games", 4, "--record", "games.jsonl")

    def suspected_bluffs(*flags):
        return sum(
            reasons["factors"].get("p_bluff", 0)
            for game, report in zip(records(palestra), explained(palestra, "profesional", *flags), strict=True)
            for reasons in report["explanations"]
            if game["players"][int(reasons["played"][0])] == "sencillo"
        )

    assert suspected_bluffs("--memory", "memory.json") > suspected_bluffs()
    assert (palestra.folder / "memory.json").read_bytes() == SAMPLE.read_bytes()


def test_a_name_that_is_a_path_stays_text(palestra):
    (palestra.folder / "bots").mkdir()
    (palestra.folder / "bots/a+b.toml").write_text('bot = "bettor"')
    before = palestra.files(".").keys()
    palestra.run("match", "mus", "profesional", "bots/../bots/a+b.toml", "--games", 2, "--memory", "memory.json")
    assert palestra.files(".").keys() - before == {"memory.json"}
    assert palestra.json("profile", "memory.json", "bots/../bots/a+b.toml")["games"] == 2


def test_a_damaged_memory_is_reported_and_left_alone(palestra):
    (palestra.folder / "memory.json").write_bytes(SAMPLE.read_bytes()[:1000])
    before = palestra.files(".")
    for command in (["match", "mus", "profesional", "medio", "--memory"], ["profile"]):
        assert "memory.json: not valid JSON" in palestra.run(*command, "memory.json", status=1).stderr
    assert palestra.files(".") == before


@pytest.mark.parametrize(
    ("args", "status", "complaint"),
    [
        (["match", "mus", "medio+medio+medio", "random"], 2, "names 3 players, but a team of mus has 2"),
        (["match", "truco", "bully+random", "random"], 2, "a team of truco has 1"),
        (["match", "mus", "medio+", "random"], 2, "lacks a player's name"),
        (["match", "mus", "medio+nobody", "random"], 2, "'nobody' is not a file"),
        (["match", "mus", "medio", "random", "--set", "kings=6"], 2, "must be 4 or 8"),
        (["match", "mus", "medio", "random", "--memory", "m.json"], 2, "needs a player that keeps one"),
        (["match", "mus", "profesional", "random", "--memory", "no/m.json"], 1, "cannot write no/m.json"),
        (["match", "mus", "profesional", "random", "--memory", "m", "--record", "./m"], 2, "the same file"),
        (["profile", "missing.json"], 1, "missing.json: No such file"),
        (["profile", SAMPLE, "ana"], 2, "knows nothing of 'ana'"),
        (["replay", DATA / "mus.jsonl", "--explain", "bully"], 2, "or a bot of mus"),
        (["replay", DATA / "mus.jsonl", "--memory", SAMPLE], 2, "requires --explain"),
    ],
)
def test_bad_input_is_refused_with_its_cause(palestra, args, status, complaint):
    assert complaint in palestra.run(*args, status=status).stderr


def test_a_players_benchmark_counts_decisions(palestra):
    figures = palestra.json("bench", "player", "kuhn", "random", "--seconds", 0.05)
    assert 2 <= figures["decisions_per_cpu_second"] / figures["matches_per_cpu_second"] <= 3
