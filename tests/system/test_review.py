"""The command `review`."""

import json

import pytest
from harness import DATA


def reviews(palestra, *args, **options):
    return [json.loads(line) for line in palestra.run("review", *args, "--json", **options).stdout.splitlines()]


@pytest.mark.parametrize("game", ["truco", "mus"])
def test_randoms_moves_cost_at_least_five_times_as_much_as_the_champions(palestra, game):
    palestra.run("match", game, "champion", "random", "--games", 200, "--record", "games.jsonl")
    costs = {"champion": [], "random": []}
    for review in reviews(palestra, "games.jsonl"):
        for move in review["moves"]:
            costs[review["players"][move["seat"]]].append(move["cost"])
            assert move["cost"] == pytest.approx(max(0, move["best_value"] - move["value"]))
    champion, random = (sum(own) / len(own) for own in costs.values())
    assert random > 5 * champion > 0
    assert sum(costs["random"]) > 5 * sum(costs["champion"])


def test_folding_the_best_cards_costs_most_whatever_the_rival_held(palestra):
    lines = []
    for rival in (["4c", "5o", "6b"], ["3c", "3o", "7o"]):
        start = {"scores": [12, 12], "mano": 0, "hands": [["1e", "1b", "7e"], rival]}
        lines.append(json.dumps({"game": "truco", "start": start, "moves": ["0:mazo"]}))
    (palestra.folder / "folds.jsonl").write_text("\n".join(lines))
    weak, strong = (review["moves"] for review in reviews(palestra, "folds.jsonl"))
    assert weak == strong
    assert (weak[0]["seat"], weak[0]["played"], weak[0]["cost"] > 0.2) == (0, "mazo", True)
    assert "mazo" in palestra.run("review", "folds.jsonl", "--line", 2).stdout


@pytest.mark.parametrize(("game", "player"), [("clash", "champion"), ("truco", "muerte-hard"), ("leduc", "random")])
def test_a_player_without_values_gives_its_moves_and_no_costs(palestra, game, player):
    palestra.run("match", game, player, "random", "--games", 1, "--record", "game.jsonl")
    result = palestra.run("review", "game.jsonl", "--player", player)
    assert "has not learnt the value" in result.stderr
    assert "decisions differ" in result.stdout
    review = palestra.json("review", "game.jsonl", "--player", player)
    assert (review["unit"], {move["cost"] for move in review["moves"]}) == (None, {None})


def test_bad_input_is_named(palestra):
    (palestra.folder / "some.jsonl").write_text(
        '{"game": "truco", "moves": ["0:quiero"]}\n{"game": "truco", "moves": []}\n'
    )
    bad, empty = reviews(palestra, "some.jsonl", status=1)
    assert bad["error"].startswith("line 1:")
    assert empty["moves"] == []
    assert "no record on line 3" in palestra.run("review", "some.jsonl", "--line", 3, status=2).stderr
    assert "--player" in palestra.run("review", DATA / "format-1/games/kuhn.jsonl", status=2).stderr
