"""The policies that are built in."""

import json

import pytest


@pytest.mark.parametrize(
    ("game", "bot", "rules", "least"),
    [
        ("truco", "muerte-normal", [], 0.68),
        ("truco", "muerte-expert", [], 0.6),
        ("truco", "bully", [], 0.75),
        ("truco", "muerte-normal", ["flor=true", "target=30"], 0.68),
        ("truco", "muerte-expert", ["target=7"], 0.55),
        ("truco", "muerte-expert", ["target=40", "falta=malas_15"], 0.6),
        ("truco", "muerte-expert", ["players=4"], 0.62),
        ("truco", "bully", ["players=4"], 0.7),
        ("truco", "muerte-expert", ["players=4", "senas=true", "flor=true", "envido_by=any", "target=24"], 0.62),
        ("mus", "medio", [], 0.6),
        ("mus", "bettor", [], 0.6),
        ("mus", "medio", ["games_to_win=2"], 0.66),
        ("mus", "medio", ["senas=true", "kings=4", "target=30"], 0.6),
    ],
)
def test_a_champion_beats_the_bots_at_any_table(palestra, game, bot, rules, least):
    flags = [word for rule in rules for word in ("--set", rule)]
    assert palestra.json("match", game, "champion", bot, "--games", 2000, *flags)["win_rate"] > least
    assert palestra.run("match", game, "champion", bot, "--games", 2, *flags).stderr == ""


def test_the_mus_champion_discards_and_seldom_stakes_the_game_as_people_do(palestra):
    palestra.run("match", "mus", "champion", "champion", "--games", 1000, "--record", "games.jsonl")
    lines = (palestra.folder / "games.jsonl").read_text().splitlines()
    games = [[move.split(":")[1].split()[0] for move in json.loads(line)["moves"]] for line in lines]
    before_each_cut = [moves for game in games for moves in " ".join(game).split("corto")[:-1]]
    assert sum("descarte" in moves for moves in before_each_cut) >= 0.2 * len(before_each_cut)
    endings = [[move for move in game if move != "no_quiero"][-2:] for game in games]
    assert endings.count(["ordago", "quiero"]) <= 0.45 * len(games)
