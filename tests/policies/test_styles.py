"""Styles and the adaptive level, as the commands take them."""

import json

import pytest

STYLES = ["bold", "cautious", "bluffer"]


@pytest.mark.parametrize("game", ["truco", "mus"])
@pytest.mark.parametrize("style", STYLES)
def test_a_style_costs_the_champion_little(palestra, game, style):
    assert 0.4 < palestra.json("match", game, f"champion:{style}", "champion", "--games", 2000)["win_rate"] < 0.53


def test_a_bold_player_of_clash_plays_further_forward_than_a_cautious_one(palestra):
    def mean_row(player):
        palestra.run("match", "clash", player, player, "--games", 40, "--record", "games.jsonl")
        records = map(json.loads, (palestra.folder / "games.jsonl").read_text().splitlines())
        rows = [int(move[2:].partition("@")[0]) // 4 % 32 for record in records for move in record["moves"]]
        return sum(rows) / len(rows)

    assert mean_row("champion:bold") > mean_row("champion:cautious") + 1
    assert "has no style 'bluffer'" in palestra.run("match", "clash", "champion:bluffer", "idle", status=2).stderr


def test_the_adaptive_level_evens_a_match_and_its_memory_keeps_the_level(palestra):
    arguments = ("match", "mus", "champion:adaptive", "random", "--memory", "levels.json", "--games")
    assert palestra.json(*arguments, 300)["win_rate"] == pytest.approx(0.5, abs=0.06)
    palestra.run(*arguments, 2)
    file = palestra.folder / "levels.json"
    stored = json.loads(file.read_text())
    assert stored["memory"]["players"]["random"]["matches"] == 302
    assert palestra.json("profile", "levels.json") == stored["memory"]
    assert palestra.json("profile", "levels.json", "Random") == stored["memory"]["players"]["random"]
    stored["memory"]["players"]["random"]["level"] = 3
    file.write_text(json.dumps(stored))
    assert "from -1 to 1" in palestra.run(*arguments, 2, status=1).stderr


@pytest.mark.parametrize(("game", "giving_up"), [("truco", "mazo no_quiero"), ("mus", "corto paso no_quiero")])
def test_a_person_who_loses_in_the_terminal_meets_a_lower_level_next(palestra, game, giving_up):
    typed = "\n".join(giving_up.split() * 500)
    palestra.run("play", game, "champion:adaptive:bold", "--memory", "me.json", "--seed", 1, input=typed)
    assert list(json.loads((palestra.folder / "me.json").read_text())["memory"]["players"].values()) == [
        {"level": 0.1, "matches": 1, "results": []}
    ]


def test_what_needs_a_fixed_player_refuses_the_adaptive_level(palestra):
    for command, cause in [
        (("tournament", "truco", "champion:adaptive", "bully"), "needs a fixed level"),
        (("exploit", "truco", "champion:adaptive"), "needs a fixed level"),
        (("train", "tiny.toml", "--set", "opponents.players=champion:adaptive"), "needs a fixed level"),
        (("train", "truco", "--set", "start_from=champion:bold"), "cannot have a style"),
        (("export", "champion:bold", "--game", "truco", "--onnx", "bold.onnx"), "no style"),
        (("evaluate", "truco", "champion:adaptive"), "against itself"),
    ]:
        assert cause in palestra.run(*command, status=2).stderr
