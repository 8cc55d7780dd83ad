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


@pytest.mark.parametrize("preset", ["clash", "clash-ladder"])
def test_a_play_in_clash_has_its_cards_value_whatever_the_tile(palestra, preset):
    options = ["ppo.critic=action", "imitation.until=0", "evaluation.players=[]", "network.hidden=[16]"]
    options += ["league.games=0", "ppo.update=256", "rollout.parcel=256", "rollout.games=4"]
    palestra.run("train", preset, "--out", "run", "--decisions", 256, "--serial", *(f"--set={one}" for one in options))
    rules = ["--set", "rule_set=ladder"] if preset == "clash-ladder" else []
    palestra.run("match", "clash", "run", "random", *rules, "--games", 1, "--record", "game.jsonl")
    moves = palestra.json("review", "game.jsonl", "--player", "run")["moves"]
    assert len(moves) > 10
    assert all(move["cost"] is not None for move in moves)


def test_a_move_with_no_value_is_not_counted_as_costing_nothing(palestra):
    record = {"game": "mus", "seed": 1, "start": {"mano": 0}, "moves": ["0:corto", "0:envido 7"]}
    (palestra.folder / "odd.jsonl").write_text(json.dumps(record))
    assert "and 1 more could not be valued" in palestra.run("review", "odd.jsonl").stdout


@pytest.mark.parametrize("command", [("review",), ("replay", "--explain", "champion")], ids=["review", "explain"])
def test_a_record_that_the_player_cannot_take_does_not_stop_the_others(palestra, command):
    games = ["kuhn", "truco", "leduc", "leduc", "truco"]
    (palestra.folder / "mixed.jsonl").write_text("\n".join(json.dumps({"game": game, "moves": []}) for game in games))
    printed = palestra.run(*command, "mixed.jsonl", "--json", status=1).stdout.splitlines()
    assert [json.loads(line).get("error", "")[:7] for line in printed] == ["line 1:", "", "line 3:", "line 4:", ""]
    assert palestra.run(*command, "mixed.jsonl", "--line", 3, status=2).stdout == ""


def test_refusals_are_not_held_back_without_limit(palestra):
    (palestra.folder / "many.jsonl").write_text('{"game": "kuhn", "moves": []}\n' * 30_000)
    assert palestra.run("review", "many.jsonl", status=2).stdout.startswith("error: line 1: no champion")


def test_bad_input_is_named(palestra):
    (palestra.folder / "some.jsonl").write_text(
        '{"game": "truco", "moves": ["0:quiero"]}\n{"game": "truco", "moves": []}\n'
    )
    bad, empty = reviews(palestra, "some.jsonl", status=1)
    assert bad["error"].startswith("line 1:")
    assert empty["moves"] == []
    assert "no record on line 3" in palestra.run("review", "some.jsonl", "--line", 3, status=2).stderr
    assert "--player" in palestra.run("review", DATA / "format-1/games/kuhn.jsonl", status=2).stderr
