"""Hints and reviews at hosted tables."""

import json
import random

import pytest
from client import Server

ANA, LUIS = {"person": "Ana"}, {"person": "Luis"}
TABLES = [("truco", 2, {"flor": True}), ("truco", 4, {"players": 4, "senas": True}), ("mus", 4, {"senas": True})]
RASH = ("ordago", "falta", "envido ", "quiero", "contraflor", "real")


@pytest.fixture
def server(palestra):
    return Server(palestra)


def code_of(seat, tail, status):
    return seat.call(tail=tail, status=status)["code"]


@pytest.mark.parametrize(("game", "seats", "rules"), TABLES)
def test_a_hint_is_what_the_seats_view_alone_gives_and_changes_nothing(palestra, game, seats, rules):
    """The server with no table knows no seed and no other hand, so the hint can hold nothing of them."""
    server = Server(palestra, "--dev", checked=False)
    asking, silent = (server.open(game, ANA, *["champion"] * (seats - 1), rules=rules, seed=3)[0] for _ in range(2))
    chance, hints = random.Random(1), 0
    while not (shown := asking.call())["over"]:
        move = chance.choice([one for one in shown["legal"] if not one.startswith(RASH)])
        hint, name = asking.call(tail="/hint"), f"view{hints}"
        server.act(game=game, view=shown["view"], game_id=name)
        reasons = server.call("GET", f"/api/dev/games/{name}")["explanations"][0]["probabilities"]
        best = max(one["value"] for one in reasons if one["probability"] >= 0.05)
        chances = {one["move"]: min(1, max(0, (1 + min(best, one["value"])) / 2)) for one in reasons}
        assert {one["move"]: one["value"] for one in hint["moves"]} == pytest.approx(chances, abs=0.001)
        assert set(hint) == {"adviser", "best", "unit", "moves"}
        assert (hint["unit"], hint["best"]) == ("win_chance", hint["moves"][0]["move"])
        assert set(chances) <= set(shown["legal"])
        assert asking.move(move) == silent.move(move)
        hints += 1
    assert hints > 3


def test_hints_are_off_among_people_unless_the_maker_allows_them(server):
    for seats, request, allowed in [
        ([ANA, LUIS], {}, False),
        ([ANA, LUIS], {"hints": True}, True),
        ([ANA, "bully"], {}, True),
        ([ANA, "bully"], {"hints": False}, False),
    ]:
        due = next(seat for seat in server.open("truco", *seats, **request) if seat.call()["your_turn"])
        assert due.call()["hints"] == allowed
        assert due.call(tail="/hint") if allowed else code_of(due, "/hint", 403) == "hints_off"
    assert "true or false" in server.refuses(422, "/v1/tables", game="truco", seats=[ANA, LUIS], hints=1)


def test_a_hint_is_only_for_a_person_who_is_due_and_a_review_only_for_the_end(server):
    idle, due = sorted(server.open("truco", ANA, LUIS, hints=True), key=lambda seat: seat.call()["your_turn"])
    assert code_of(idle, "/hint", 409) == "not_your_turn"
    idle.call("DELETE")
    assert code_of(due, "/review", 409) == "match_not_over"
    person, player = server.open("truco", ANA, "bully")
    assert code_of(player, "/hint", 409) == "not_your_seat"
    person.play_out()
    assert code_of(person, "/hint", 409) == "match_over"


@pytest.mark.parametrize(("game", "seats", "rules"), TABLES)
def test_a_review_has_the_seats_costliest_moves_with_what_it_saw(palestra, server, game, seats, rules):
    seat = server.open(game, ANA, *["champion:hard"] * (seats - 1), rules=rules, seed=5)[0]
    chance, seen = random.Random(1), []

    def choose(shown):
        move = chance.choice(
            [one for one in shown["legal"] if not one.startswith(("ordago", "falta", "envido ", "mira"))]
        )
        seen.append((move, shown["scene"], seat.call(tail="?since=1000000")["next"] - 1))
        return move

    seat.play_out(choose)
    review, record = seat.call(tail="/review"), seat.call(tail="/record")
    (palestra.folder / "game.jsonl").write_text(json.dumps(record))
    own = [move for move in palestra.json("review", "game.jsonl")["moves"] if move["seat"] == 0]
    costs = sorted((move["cost"] for move in own), reverse=True)
    assert [move["cost"] for move in review["moves"]] == [cost for cost in costs[:5] if cost > 0] != []
    assert (review["decisions"], review["total_cost"]) == (len(own), pytest.approx(sum(costs)))
    for move in review["moves"]:
        assert record["moves"][move["index"]] == f"0:{move['played']}"
        assert (move["played"], move["scene"], move["step"]) in seen


def test_clash_has_hints_without_chances_and_no_review(server):
    seat = server.open("clash", ANA, "idle", rules={"match_seconds": 180}, seed=1)[0]
    hint = seat.call(tail="/hint")
    assert (hint["unit"], seat.call()["review"]) == (None, False)
    assert sum(move["probability"] for move in hint["moves"]) == pytest.approx(1, abs=0.01)
    seat.move(next(move["move"] for move in hint["moves"] if move["move"] != "wait"))
    watched = server.open("clash", "heuristic", "idle", seed=1)[0]
    watched.play_out()
    assert code_of(watched, "/review", 409) == "no_values"


def test_without_a_champion_a_policy_at_the_table_advises_and_a_bot_does_not(palestra):
    palestra.run("train", "kuhn", "--out", "run", "--decisions", 20_000, "--serial")
    server = Server(palestra, "mine=run")
    alone = server.open("kuhn", ANA, "random", seed=1)[0]
    assert (alone.call()["hints"], code_of(alone, "/hint", 409)) == (False, "no_adviser")
    hint = server.open("kuhn", ANA, "mine:easy", seed=1)[0].call(tail="/hint")
    assert (hint["adviser"], hint["unit"]) == ("mine", "reward")


def test_an_adviser_with_a_memory_has_followed_the_seats_match(palestra):
    palestra.run("train", "tiny.toml", "--out", "run", "--serial", "--set", "network.core=gru", "--decisions", 1024)
    server = Server(palestra, "champion=run", "--dev", checked=False)
    seat, state = server.open("truco", ANA, "bully", seed=1)[0], ""
    for number in range(6):
        shown = seat.call()
        request = {"game": "truco", "view": shown["view"], "state": state, "game_id": f"view{number}"}
        state = server.call("POST", "/v1/act", request)["state"]
        reasons = server.call("GET", f"/api/dev/games/view{number}")["explanations"][0]["probabilities"]
        hinted = seat.call(tail="/hint")["moves"]
        assert {one["move"]: one["probability"] for one in hinted} == {
            one["move"]: one["probability"] for one in reasons
        }
        seat.move("no_quiero" if "no_quiero" in shown["legal"] else shown["legal"][0])
