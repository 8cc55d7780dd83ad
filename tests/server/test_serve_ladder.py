"""Clash's rule set `ladder`, through the server."""

import json
import re

import pytest
from client import Server
from harness import ROOT

RULES = {"rule_set": "ladder"}
VIEW = json.loads(re.search(r"```json\n(.*?)```", (ROOT / "docs/ladder-players.md").read_text(), re.DOTALL)[1])
TOWERS = [f"{lane}_{side}_princess_hp" for lane in ("left", "right") for side in ("ally", "enemy")]
STATE = {
    "rules": RULES | {"match": {"play_delay_seconds": 1.1}},
    "allies": [],
    "enemies": [{"unit": {"name": "hog_rider", "category": "troop"}, "position": {"tile_x": 14, "tile_y": 16}}],
    "numbers": {"elixir": {"number": 9}} | {tower: {"number": 1.0} for tower in TOWERS},
    "cards": [{"name": name} for name in ("the_log", "minipekka", "blank", "cannon", "skeletons")],
    "ready": [0, 2, 3],
}


@pytest.fixture
def server(palestra):
    return Server(palestra, f"mine={ROOT / 'policies/trained/clash_ladder.safetensors'}")


def answers(server, view, player, count=1):
    requests = ({"game": "clash", "player": player, "view": view, "seed": seed} for seed in range(count))
    return [server.call("POST", "/v1/act", request) for request in requests]


def test_the_ladder_is_listed_with_its_own_players(server):
    (clash,) = [game for game in server.call("GET", "/v1/games")["games"] if game["name"] == "clash"]
    (ladder,) = clash["variants"]
    assert [player["name"] for player in ladder["players"]] == ["champion", "idle", "mine", "random", "strategist"]
    assert "mine" not in [player["name"] for player in clash["players"]]
    assert ladder["rules"]["rule_set"] == "ladder"


@pytest.mark.parametrize("player", ["champion", "mine", "strategist"])
@pytest.mark.parametrize(
    ("view", "hand"),
    [(VIEW, ["hog_rider", "cannon", "fireball", None]), (STATE, ["mini_pekka", None, "cannon", "skeletons"])],
    ids=["view", "state"],
)
def test_a_player_meets_an_attack_and_says_where_to_tap(server, player, view, hand):
    plays = [answer for answer in answers(server, view, player, 30) if answer["move"] != "wait"]
    assert plays
    for answer in plays:
        tap = answer["tap"]
        assert answer["move"] == f"{hand[tap['slot']]} {tap['tile_x']} {tap['tile_y']}"


def test_a_wait_has_no_tap(server):
    assert answers(server, STATE | {"ready": []}, "champion") == [{"move": "wait", "player": "champion"}]


def test_a_request_for_the_wrong_rules_is_told_the_right_ones(server):
    without_rules = {key: value for key, value in STATE.items() if key != "rules"}
    assert '{"rule_set":"ladder"}' in server.refuses(404, game="clash", player="strategist", view=without_rules)
    assert "it has champion, idle" in server.refuses(404, game="clash", player="tactician", view=STATE)


def test_a_table_plays_a_whole_match_whose_record_replays(palestra, server):
    server.checked = False
    rules = RULES | {"towers": {"princess": {"hp": 200}, "king": {"hp": 200}}, "seat0": {"deck": "Log bait"}}
    seat = server.open("clash", {"person": ""}, "strategist", rules=rules, seed=1)[0]
    ending = seat.play_out(lambda shown: server.act(game="clash", view=shown["view"]))
    assert ending["over"]
    (palestra.folder / "game.jsonl").write_text(json.dumps(seat.call(tail="/record")))
    assert palestra.json("replay", "game.jsonl")["winner"] == ending["winner"]


def test_a_table_keeps_each_seats_deck_from_the_other(server):
    rules = RULES | {"seat0": {"deck": "golem"}, "seat1": {"pool": ["x_bow"]}}
    first, second = (seat.call() for seat in server.open("clash", {"person": "a"}, {"person": "b"}, rules=rules))
    assert first["view"]["rules"] == RULES | {"seat0": {"deck": ["golem"]}}
    assert "x_bow" not in json.dumps(first)
    assert "golem" not in json.dumps(second)


@pytest.mark.parametrize("tick", [400, 410, 417])
def test_a_hurt_king_is_awake_and_is_finished_at_any_tick(server, tick):
    towers = [*VIEW["towers"][:3], {"hp": 0}, {"hp": 900}, {"hp": 40}]
    view = VIEW | {"tick": tick, "towers": towers, "units": []}
    assert answers(server, view, "strategist")[0]["move"].startswith("fireball")
    assert "rule_set" in server.refuses(422, game="clash", view=view | {"rules": {}})
