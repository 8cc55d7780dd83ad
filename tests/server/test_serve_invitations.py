"""Invitations and rematches."""

import json
import random
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
from client import Seat, Server

ANA, LUIS, GUEST, CHAMPION = {"person": "Ana"}, {"person": "Luis"}, {"invite": True}, {"player": "champion"}
KEY = "0123456789abcdef"


@pytest.fixture
def server(palestra):
    return Server(palestra)


def open_table(server, game, *seats, **request):
    opened = server.call("POST", "/v1/tables", {"game": game, "seats": list(seats)} | request, 201)
    return opened, Seat(server, opened["id"], opened["tokens"][0])


def join(server, opened, seat, status=200, key=None, **more):
    body = {"invitation": opened["invitations"][seat], "person": "Bea"} | more
    return server.call("POST", f"/v1/tables/{opened['id']}/join", body, status, key and {"Idempotency-Key": key})


def seat_in(server, answer):
    return Seat(server, answer["id"], answer["token"])


def rematch(seat):
    return seat_in(seat.server, seat.call("POST", "/rematch"))


def play_out(seats):
    chance = random.Random(1)
    while not seats[0].call()["over"]:
        for seat in seats:
            if (shown := seat.call())["your_turn"]:
                seat.move(chance.choice(shown["legal"]))


def test_an_invitation_seats_one_person_once_and_nobody_sees_a_card_before(server):
    opened, maker = open_table(server, "mus", ANA, CHAMPION, GUEST, GUEST)
    assert [token is None for token in opened["tokens"]] == [False, True, True, True]
    assert [len(one or "") for one in opened["invitations"]] == [0, 0, 32, 32]
    first = join(server, opened, 2)
    waiting = maker.call(tail="?since=0")
    assert (first["seat"], waiting["waiting"], waiting["names"]) == (2, [3], ["Ana", "champion", "Bea", ""])
    assert not {"view", "scene", "steps"} & set(waiting)
    assert maker.move("mus", 409)["code"] == "waiting_for_people"
    assert join(server, opened, 2, 409, person="Eva")["code"] == "invitation_used"
    assert join(server, opened, 2, 409, key=KEY)["code"] == "invitation_used"
    assert join(server, opened, 3, 422, person="x" * 65)["code"] == "name_too_long"  # and it stays unused
    guests = [seat_in(server, first), seat_in(server, join(server, opened, 3))]
    assert not maker.call()["hints"]
    play_out([maker, *guests])


def test_only_this_tables_invitation_is_one_and_it_is_no_seat_token(server):
    (opened, maker), (other, _) = (open_table(server, "truco", ANA, GUEST) for _ in range(2))
    for wrong in ("", maker.token, opened["id"], other["invitations"][1]):
        assert join(server, opened, 1, 403, invitation=wrong)["code"] == "bad_invitation"
    assert Seat(server, opened["id"], opened["invitations"][1]).call(status=403)["code"] == "bad_seat_token"
    maker.call("DELETE")
    assert join(server, opened, 1, 404)["code"] == "no_table"


def test_a_seed_cannot_be_chosen_for_a_guest(server):
    request = {"game": "truco", "seats": [ANA, GUEST], "seed": 1}
    assert server.call("POST", "/v1/tables", request, 422)["code"] == "seed_with_invitation"
    for seat in ({"invite": False}, GUEST | ANA, GUEST | CHAMPION):
        server.refuses(422, "/v1/tables", game="truco", seats=[ANA, seat])


def test_of_many_who_come_at_once_one_is_seated(server):
    opened, _ = open_table(server, "truco", ANA, GUEST)

    def come(_):
        connection = HTTPConnection(*server.address)
        connection.request(
            "POST", f"/v1/tables/{opened['id']}/join", json.dumps({"invitation": opened["invitations"][1]})
        )
        status = connection.getresponse().status
        connection.close()
        return status

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(come, range(8))) == [200] + [409] * 7


def test_a_lost_answer_comes_again_only_with_its_own_long_key(server):
    opened, _ = open_table(server, "truco", ANA, GUEST)
    assert "at least 16" in join(server, opened, 1, 400, key="1")["error"]
    assert join(server, opened, 1, key=KEY) == join(server, opened, 1, key=KEY)
    for key in (None, KEY.upper()):
        join(server, opened, 1, 409, key)


def test_invitations_and_rematches_outlive_the_server(palestra):
    def restarted(server):
        server.process.end(signal.SIGKILL)
        return Server(palestra, "--memory", "memory")

    server = Server(palestra, "--memory", "memory")
    bot = {"player": "profesional"}
    opened, maker = open_table(server, "mus", ANA, bot, GUEST, bot, hints=True)
    server = restarted(server)
    answer = join(server, opened, 2, key=KEY)
    server = restarted(server)
    join(server, opened, 2, 409)
    assert join(server, opened, 2, key=KEY) == answer
    guest = seat_in(server, answer)
    play_out([maker.at(server), guest])
    again = rematch(maker.at(server))
    server.process.end(signal.SIGTERM)
    assert palestra.json("profile", "memory/mus-profesional.json", "Bea")["games"] == 1
    server = Server(palestra, "--memory", "memory")
    assert guest.at(server).call()["rematch"] == [0]
    shown = rematch(guest.at(server)).call()
    assert (shown["seat"], shown["hints"], shown["names"]) == (2, True, again.at(server).call()["names"])


def test_a_rematch_is_one_new_table_with_the_same_rules_and_a_new_deal(server):
    seats = server.open("truco", ANA, LUIS, rules={"flor": True}, seed=1)
    assert seats[0].call("POST", "/rematch", status=409)["code"] == "match_not_over"
    play_out(seats)
    first = rematch(seats[1])
    assert seats[0].call()["rematch"] == [1]
    again = [rematch(seats[0]), first]
    assert (again[0].table, rematch(seats[1]).token) == (first.table, first.token)
    assert len({seat.token for seat in seats + again}) == 4
    play_out(again)
    old, new = (seat.call(tail="/record") for seat in (seats[0], again[0]))
    assert (new["rules"], new["players"]) == (old["rules"], old["players"])
    assert new["seed"] != old["seed"]


def test_nobody_is_seated_at_a_table_that_has_been_left_or_closed(server):
    opened, maker = open_table(server, "truco", ANA, GUEST, GUEST, CHAMPION, rules={"players": 4})
    join(server, opened, 1)
    maker.call("DELETE")
    assert join(server, opened, 2, 409)["code"] == "person_left"
    seats = server.open("truco", ANA, LUIS)
    play_out(seats)
    rematch(seats[0]).call("DELETE")
    assert seats[1].call("POST", "/rematch", status=409)["code"] == "person_left"
    _, alone = open_table(server, "truco", ANA, CHAMPION)
    play_out([alone])
    rematch(alone).call("DELETE")
    assert alone.call("POST", "/rematch", status=404)["code"] == "no_table"


def test_one_who_leaves_is_not_waited_for(server):
    early, late = (server.open("truco", ANA, LUIS) for _ in range(2))
    for seats in (early, late):
        play_out(seats)
    early[1].call("DELETE")
    assert early[0].call("POST", "/rematch", status=409)["code"] == "person_left"
    again = rematch(late[0])
    late[0].call("DELETE")
    assert "left" not in again.call()
    late[1].call("DELETE")
    assert again.call()["left"] == [1]


def test_a_rematch_keeps_the_old_table_when_tables_are_scarce(palestra):
    server = Server(palestra, "--max-tables", 2)
    seat = server.open("kuhn", ANA, "random")[0]
    seat.play_out()
    busy = server.open("kuhn", ANA, LUIS)
    assert seat.call("POST", "/rematch", status=429)["code"] == "tables_full"
    play_out(busy)
    assert rematch(seat).call()["names"] == ["Ana", "random"]


def test_a_rematch_carries_the_adaptive_level_on(server):
    seat = server.open("truco", ANA, {"player": "champion", "level": "adaptive", "adaptation": {"level": 0.5}})[0]
    assert seat.call()["adaptations"] == [None, {"level": 0.5, "matches": 0, "results": []}]
    end = seat.play_out(lambda shown: "mazo" if "mazo" in shown["legal"] else "no_quiero")
    assert (end["winner"], end["adaptations"][1]) == (1, {"level": 0.2, "matches": 1, "results": []})
    assert rematch(seat).call()["adaptations"] == end["adaptations"]


def test_a_guest_is_not_told_the_makers_deck(server):
    rules = {"rule_set": "ladder", "seat0": {"deck": "hog"}, "seat1": {"deck": "golem"}}
    opened, _ = open_table(server, "clash", ANA, GUEST, rules=rules)
    told = join(server, opened, 1)["rules"]
    assert ("seat0" in told, told["seat1"]["deck"]) == (False, ["golem"])


@pytest.mark.parametrize(("game", "rest"), [("truco", []), ("mus", [GUEST, GUEST])])
def test_no_call_tells_a_seat_a_hidden_card_a_seed_or_another_token(server, game, rest):
    """Each seat tries every call, before each move of the first hand of a match and of its rematch."""
    server.checked = False
    opened, maker = open_table(server, game, ANA, GUEST, *rest, hints=True)
    answers = [opened, *(join(server, opened, number) for number in range(1, 2 + len(rest)))]
    seats, chance = [maker, *(seat_in(server, answer) for answer in answers[1:])], random.Random(1)
    calls = [("GET", "?since=0"), ("GET", "/hint"), ("GET", "/review"), ("GET", "/record"), ("POST", "/rematch")]

    def cards_in(text):
        return set(re.findall(r"\b(?:[1-7]|1[012])[ebco]\b", text))

    for _ in range(2):
        told, may_know, played = [json.dumps(answer) for answer in answers], [set() for _ in seats], set()
        while (shown := [seat.call() for seat in seats])[0]["scene"]["number"] == 1 and not shown[0]["over"]:
            for number, seat in enumerate(seats):
                for method, tail in calls:
                    reply = server.raw(method, f"/v1/tables/{seat.table}{tail}", None, {"Seat-Token": seat.token})
                    told[number] += reply[1].decode()
                may_know[number] |= set(shown[number]["scene"]["hand"])
                assert cards_in(told[number]) <= may_know[number] | played
            due = next(number for number, own in enumerate(shown) if own["your_turn"])
            move = chance.choice([one for one in shown[due]["legal"] if not one.startswith(("ordago", "mazo"))])
            played |= cards_in(move) if game == "truco" else set()
            seats[due].move(move)
        play_out(seats)
        seed = seats[0].call(tail="/record")["seed"]
        assert any("win_chance" in text for text in told)
        for own, text in zip(seats, told, strict=True):
            assert not [one for one in [str(seed), *(seat.token for seat in seats if seat != own)] if one in text]
        answers = [seat.call("POST", "/rematch") for seat in seats]
        seats = [seat_in(server, answer) for answer in answers]
