"""Levels, as the commands take them."""

from itertools import pairwise

import pytest
from harness import ROOT


@pytest.mark.parametrize(("game", "games"), [("truco", 6000), ("mus", 2000), ("clash", 2500)])
def test_a_champion_wins_more_against_itself_at_each_level_from_a_quarter_at_most(palestra, game, games):
    levels = ["easy", 0.4, "hard", 1]
    results = [palestra.json("match", game, f"champion:{level}", "champion", "--games", games) for level in levels]
    assert results[0]["win_rate"] <= 0.25
    for weaker, stronger in pairwise(results):
        assert weaker["win_rate"] < stronger["ci95"][0]


@pytest.mark.parametrize("level", ["1.5", "-0.1", "nan", "0,5"])
def test_a_level_outside_0_to_1_is_refused(palestra, level):
    result = palestra.run("match", "truco", f"champion:{level}", "random", status=2)
    assert f"a number from 0 to 1, not '{level}'" in result.stderr


def test_an_exact_best_response_meets_the_level_that_was_named(palestra):
    palestra.run("train", ROOT / "config/kuhn.toml", "--out", "run", "--decisions", 500_000, "--serial")
    easy, expert = (palestra.json("exploit", "kuhn", player)["exploitability"] for player in ("run:easy", "run"))
    assert easy > expert + 0.1


def test_training_cannot_start_from_a_level(palestra):
    result = palestra.run("train", ROOT / "config/truco.toml", "--set", "start_from=champion:easy", status=2)
    assert "cannot have a level" in result.stderr
