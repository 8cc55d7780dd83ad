"""Truco in pairs, and Truco's other targets, through the whole program."""

import json
import random
import re

import pytest
from client import Server
from harness import ROOT

PAIRS = ("--set", "players=4")
EVERYTHING = {"players": 4, "senas": True, "flor": True, "envido_by": "any", "target": 9}


def cards_in(value):
    return set(re.findall(r"\b(?:[1-7]|1[012])[ebco]\b", json.dumps(value)))


def test_a_record_keeps_the_number_of_players_and_replays_to_the_same_winner(palestra):
    palestra.run("match", "truco", "champion", "bully", *PAIRS, "--games", 2, "--record", "games.jsonl")
    record = json.loads((palestra.folder / "games.jsonl").read_text().splitlines()[0])
    assert record["rules"] == {"players": 4}
    assert record["players"][:2] == record["players"][2:]
    (palestra.folder / "one.jsonl").write_text(json.dumps(record))
    report = palestra.json("replay", "one.jsonl")
    assert report["scores"][report["winner"]] == 15


def test_two_players_may_be_named_and_leave_no_trace_in_a_record(palestra):
    palestra.run("match", "truco", "champion", "bully", "--set", "players=2", "--games", 2, "--record", "games.jsonl")
    assert json.loads((palestra.folder / "games.jsonl").read_text().splitlines()[0])["rules"] == {}


@pytest.mark.parametrize(
    ("policy", "rules", "cause"), [("truco", PAIRS, "truco-pairs"), ("truco_pairs", (), "players = 4")]
)
def test_a_policy_plays_only_with_its_own_number_of_players(palestra, policy, rules, cause):
    file = ROOT / f"policies/trained/{policy}.safetensors"
    assert cause in palestra.run("match", "truco", file, "random", *rules, status=2).stderr


def test_the_preset_trains(palestra):
    assert palestra.json("train", "truco-pairs", "--decisions", 20_000, "--set", "evaluation.games=20")["finished"]
    assert palestra.json("match", "truco", "runs/truco-pairs", "random", *PAIRS, "--games", 2)["games"] == 2


def test_a_run_keeps_its_number_of_players_and_starts_from_no_other(palestra):
    short = ("--decisions", 8192, "--set", "evaluation.players=[]", "--set", "league.games=0")
    for preset in "truco", "truco-pairs":
        palestra.run("train", preset, "--out", f"of-{preset}", *short)
    assert "those of truco-pairs" in palestra.run("train", "truco-pairs", "--out", "of-truco", *short, status=2).stderr
    assert "keeps to truco-pairs" in palestra.run("train", "truco", "--out", "of-truco-pairs", *short).stderr
    assert "keeps to" not in palestra.run("train", "truco-pairs", "--out", "of-truco-pairs", *short).stderr
    grown = palestra.run("train", "truco-pairs", "--set", "start_from=of-truco", *short, status=2)
    assert "those of truco-pairs" in grown.stderr


@pytest.mark.parametrize("command", [("review",), ("replay", "--explain", "champion")], ids=["review", "explain"])
def test_each_record_of_a_file_is_judged_under_its_own_rules(palestra, command):
    record = {"game": "truco", "seed": 1, "start": {"mano": 0}, "moves": ["0:falta_envido", "1:quiero"]}
    rules = [{"target": 5}, {"target": 5, "players": 4, "envido_by": "any"}, {"target": 5}]
    (palestra.folder / "mixed.jsonl").write_text("".join(json.dumps(record | {"rules": one}) + "\n" for one in rules))
    together = palestra.run(*command, "mixed.jsonl", "--json").stdout
    apart = [palestra.run(*command, "mixed.jsonl", "--json", "--line", line).stdout for line in (1, 2, 3)]
    assert together == "".join(apart)


def test_a_mean_return_is_exact(palestra):
    for seed in range(4):
        mean = palestra.json("evaluate", "truco", "bully", *PAIRS, "--games", 20, "--seed", seed)["mean_return"]
        assert mean == round(20 * mean) / 20


def test_the_server_says_that_a_policy_for_two_does_not_play_in_pairs(palestra):
    server = Server(palestra, f"two={ROOT / 'policies/trained/truco.safetensors'}")
    table = {"game": "truco", "seats": [{"person": "Ana"}] + [{"player": "two"}] * 3, "rules": {"players": 4}}
    assert "'two', which plays only plain truco" in json.dumps(server.call("POST", "/v1/tables", table, 404))


def test_a_person_at_the_terminal_plays_with_a_partner_and_signs(palestra):
    rules = (*PAIRS, "--set", "senas=true", "--set", "target=5")
    printed = palestra.run("play", "truco", "--partner", "muerte-expert", "--seed", 1, *rules, input="a\n" * 200).stdout
    assert "with muerte-expert" in printed
    assert re.search(r"Gaze: +partner \(seat 2\) at", printed)
    assert re.search(r"The hand goes to (you and partner|right and left)", printed)
    assert "You left" not in printed


def test_people_and_computers_share_the_teams_and_see_only_what_they_may(palestra):
    server = Server(palestra)
    seats = server.open(
        "truco", {"person": "Ana"}, {"person": "Bea"}, "champion", "muerte-hard", rules=EVERYTHING, seed=3
    )
    chance, asked = random.Random(1), 0
    while not (shown := seats[0].call())["over"]:
        seat = seats[0] if shown["your_turn"] else seats[1]
        shown = seat.call()
        scene = shown["scene"]
        public = cards_in([[each["played"], each["signs"]] for each in scene["seats"]])
        now = {key: value for key, value in scene.items() if key not in ("last", "text")}
        assert cards_in([now, shown["view"], shown["legal"]]) <= public | set(shown["view"]["hand"])
        move = server.act(game="truco", player="champion", view=shown["view"] | {"rules": EVERYTHING}, seed=asked)
        assert move in shown["legal"]
        seat.move(chance.choice([move, *shown["legal"]]))
        asked += 1
    assert asked > 10
    assert shown["scene"]["scores"][shown["winner"]] == 9
    record = seats[0].call(tail="/record")
    assert (
        server.call("POST", "/v1/replay", {"record": record, "seat": 0})["steps"]
        == seats[0].call(tail="?since=0")["steps"]
    )


def test_the_server_lists_pairs_and_the_limits_of_the_target_that_it_enforces(palestra):
    server = Server(palestra)
    truco = next(game for game in server.call("GET", "/v1/games")["games"] if game["name"] == "truco")
    (pairs,) = truco["variants"]
    assert (pairs["name"], pairs["seats"], pairs["rules"]["players"]) == ("pairs", 4, 4)
    assert {player["name"] for player in pairs["players"]} == {player["name"] for player in truco["players"]}
    for game in (truco, pairs):
        assert game["limits"]["target"] == {"least": 5, "most": 40}
        seats = [{"person": "Ana"}] + [{"player": "champion"}] * (game["seats"] - 1)
        for target, status in [(4, 422), (5, 201), (40, 201), (41, 422)]:
            rules = {"players": game["seats"], "target": target}
            server.call("POST", "/v1/tables", {"game": "truco", "seats": seats, "rules": rules}, status)
