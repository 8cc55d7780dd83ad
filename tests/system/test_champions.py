"""The policies that are built in."""

import pytest


@pytest.mark.parametrize(
    ("game", "bot", "rules", "least"),
    [
        ("truco", "muerte-normal", [], 0.68),
        ("truco", "muerte-expert", [], 0.6),
        ("truco", "bully", [], 0.75),
        ("truco", "muerte-normal", ["flor=true", "target=30"], 0.68),
        ("mus", "medio", [], 0.6),
        ("mus", "bettor", [], 0.6),
        ("mus", "medio", ["senas=true", "kings=4", "target=30"], 0.6),
    ],
)
def test_a_champion_beats_the_bots_at_any_table(palestra, game, bot, rules, least):
    flags = [word for rule in rules for word in ("--set", rule)]
    assert palestra.json("match", game, "champion", bot, "--games", 2000, *flags)["win_rate"] > least
    assert palestra.run("match", game, "champion", bot, "--games", 2, *flags).stderr == ""
