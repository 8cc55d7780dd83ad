"""What the server keeps in its --memory folder: open tables, and the profiles of people."""

import json
import os
import random
import re
import shutil
import signal
from pathlib import Path

import pytest
from client import Seat, Server
from harness import DATA, wait_for

ANA, LUIS = {"person": "Ana"}, {"person": "Luis"}
PROFILES = "memory/mus-profesional.json"


def serve(palestra, *args):
    return Server(palestra, "--memory", "memory", *args, checked=False)


def restart(palestra, server, how=signal.SIGKILL):
    server.process.end(how)
    return serve(palestra)


def file_of(palestra, seat):
    return palestra.folder / f"memory/open-tables/{seat.table}.jsonl"


def play_some(seat, moves):
    """Avoids the moves that end a match early."""
    chance = random.Random(2)
    for _ in range(moves):
        shown = wait_for(lambda: (now := seat.call())["your_turn"] and now)
        calm = [move for move in shown["legal"] if not move.startswith(("ordago", "falta", "quiero", "envido "))]
        seat.move(chance.choice(calm))
    wait_for(lambda: seat.call()["your_turn"])


def sit_with_profesional(server, name):
    return server.open("mus", {"person": name}, "profesional", "medio", "profesional", seed=1)[0]


def games_by_name(palestra, file=PROFILES):
    return {name: known["games"] for name, known in palestra.json("profile", file)["players"].items()}


def store_profiles(palestra, games):
    """A file as the first release wrote it, with so many games for each name."""
    stored = json.loads((DATA / "format-1/profiles.json").read_text())
    profile = stored["memory"]["players"]["bettor"]
    stored["memory"]["players"] = {name: profile | {"games": count} for name, count in games.items()}
    (palestra.folder / "memory").mkdir(exist_ok=True)
    (palestra.folder / PROFILES).write_text(json.dumps(stored, separators=(",", ":")))
    return stored["memory"]["players"]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [
        ("truco", [{"player": "champion", "level": "easy"}], {"target": 30}),
        ("truco", [{"player": "champion:bluffer", "level": "adaptive", "adaptation": {"level": -0.2}}], {"target": 30}),
        ("mus", ["profesional", "champion", "medio"], {"senas": True}),
        ("clash", ["random"], {"match_seconds": 20, "overtime_seconds": 0}),
    ],
)
def test_a_table_goes_on_after_a_restart_as_if_there_had_been_none(palestra, how, game, players, rules):
    server = serve(palestra)
    seat, twin = (one.open(game, ANA, *players, rules=rules, seed=4)[0] for one in (server, Server(palestra)))
    for one in (seat, twin):
        play_some(one, 6)
    before = seat.call(tail="?since=0")
    seat = seat.at(restart(palestra, server, how))
    assert seat.call(tail="?since=0") == before
    for one in (seat, twin):
        one.play_out()
    seat = seat.at(restart(palestra, seat.server, how))
    assert seat.call(tail="/record") == twin.call(tail="/record")


def test_a_restart_keeps_half_a_step_the_keys_and_who_has_left(palestra):
    server = serve(palestra)
    first, second = server.open("clash", ANA, LUIS, seed=1)
    card = first.call()["view"]["hand"][0]
    first.move(f"{card} 3 10", key="a")
    closed, (left, stayed) = server.open("kuhn", ANA, "random")[0], server.open("kuhn", ANA, LUIS)
    for seat in (closed, left):
        seat.call("DELETE")

    server = restart(palestra, server)
    assert second.at(server).move("wait")["view"]["moves"] == [f"0:{card} 3 10@0"]
    assert first.at(server).move(f"{card} 3 10", key="a")["your_turn"]
    for seat in (closed, left):
        seat.at(server).call(status=404)
    assert stayed.at(server).call()["left"] == [0]


def test_only_the_owner_can_read_a_tables_file_and_it_goes_with_the_table(palestra):
    umask = os.umask(0)
    try:
        server = serve(palestra, "--max-tables", 1)
    finally:
        os.umask(umask)
    finished = server.open("kuhn", "random", "random")[0]
    finished.play_out()
    file = file_of(palestra, server.open("kuhn", ANA, LUIS)[0])
    assert list(file.parent.iterdir()) == [file]
    assert [path.stat().st_mode & 0o777 for path in (file, file.parent)] == [0o600, 0o700]
    server.process.end(signal.SIGTERM)
    serve(palestra, "--table-idle", "0.1s")
    wait_for(lambda: not file.exists())


def test_a_line_that_was_cut_short_loses_only_its_own_move(palestra):
    server = serve(palestra)
    seat = server.open("clash", ANA, "idle")[0]
    frames = [seat.move("wait", key=key)["view"]["frame"] for key in ("a", "b" * 200)]
    server.process.end(signal.SIGKILL)
    os.truncate(file_of(palestra, seat), file_of(palestra, seat).stat().st_size - 5)
    server = serve(palestra)
    assert seat.at(server).move("wait")["view"]["frame"] == frames[1]
    assert seat.at(restart(palestra, server)).call()["view"]["frame"] == frames[1]


def test_a_table_that_cannot_be_restored_is_named_and_left_alone(palestra):
    server = serve(palestra, "mine=bully")
    orphan, damaged, newer, whole = (server.open("truco", ANA, rival)[0] for rival in ("mine", *["bully"] * 3))
    server.process.end(signal.SIGTERM)
    file_of(palestra, damaged).write_text("{\n")
    file = file_of(palestra, newer)
    file.write_text(file.read_text().replace('"format_version":2', '"format_version":3'))
    before = palestra.files("memory/open-tables")
    server = serve(palestra)
    for seat, cause in [(orphan, "no player 'mine'"), (damaged, "not valid JSON"), (newer, "version 3")]:
        seat.at(server).call(status=404)
        assert re.search(f"{seat.table}.*{cause}", server.process.log())
    whole.at(server).call()
    server.process.end(signal.SIGTERM)
    assert palestra.files("memory/open-tables") == before
    orphan.at(serve(palestra, "mine=bully")).call()


def test_moves_that_cannot_be_written_are_written_later_or_fail_the_exit(palestra):
    server = serve(palestra)
    seat = server.open("clash", ANA, "idle")[0]
    file, away = file_of(palestra, seat), palestra.folder / "away"
    size = file.stat().st_size
    file.rename(away)
    frame = seat.move("wait")["view"]["frame"]
    server.process.says("warning: cannot write")
    away.rename(file)
    wait_for(lambda: file.stat().st_size > size)
    seat = seat.at(restart(palestra, server))
    assert seat.call()["view"]["frame"] == frame
    file.unlink()
    seat.move("wait")
    assert seat.server.process.end(signal.SIGTERM)[0] == 1


def test_the_stored_table_of_format_one_goes_on(palestra):
    (palestra.folder / "memory/open-tables").mkdir(parents=True)
    file = Path(shutil.copy(DATA / "table-1.jsonl", palestra.folder / "memory/open-tables"))
    seat = Seat(serve(palestra), file.stem, json.loads(file.read_text().splitlines()[0])["tokens"][0])
    assert seat.move("envido", key="first")["names"] == ["Ana", "bully"]
    seat.play_out()
    assert seat.call(tail="/record")["moves"][:4] == ["0:envido", "1:quiero", "0:12o", "1:5c"]


def test_the_stored_table_of_format_two_still_seats_its_last_guest(palestra):
    (palestra.folder / "memory/open-tables").mkdir(parents=True)
    file = Path(shutil.copy(DATA / "table-2.jsonl", palestra.folder / "memory/open-tables"))
    setup = json.loads(file.read_text().splitlines()[0])
    server = serve(palestra)
    _, used, unused, _ = (
        server.raw("POST", f"/v1/tables/{file.stem}/join", json.dumps({"invitation": one, "person": "Cruz"}))[1]
        for one in setup["invitations"]
    )
    assert (json.loads(used)["code"], json.loads(unused)["seat"]) == ("invitation_used", 2)
    assert Seat(server, file.stem, setup["tokens"][0]).call()["names"] == ["Ana", "Bea", "Cruz", "bully"]


def test_a_second_server_is_kept_out_of_the_folder_until_the_first_is_gone(palestra):
    server = serve(palestra)
    assert "another process" in palestra.run("serve", "--listen", ":0", "--memory", "./memory/", status=1).stderr
    assert restart(palestra, server).act()


def test_a_match_and_a_server_do_not_replace_each_others_profiles(palestra):
    server = serve(palestra)
    sit_with_profesional(server, "Ana").play_out()
    wait_for((palestra.folder / PROFILES).exists)
    command = ["match", "mus", "profesional", "medio", "--games", 2, "--memory", PROFILES]
    assert "another process is using" in palestra.run(*command, status=1).stderr
    server.process.end(signal.SIGKILL)
    assert games_by_name(palestra) == {"Ana": 1}
    palestra.run(*command)


def test_a_match_that_spans_restarts_is_learnt_from_once(palestra):
    server = serve(palestra)
    seat = sit_with_profesional(server, "Ana")
    play_some(seat, 3)
    for _ in range(2):
        server = restart(palestra, server, signal.SIGTERM)
        seat.at(server).play_out()
    server.process.end(signal.SIGTERM)
    assert games_by_name(palestra) == {"Ana": 1}


def test_a_name_is_one_person_whatever_its_case_and_unicode_form(palestra):
    server = serve(palestra)
    seats = [sit_with_profesional(server, name) for name in ("Jos\u00e9", "JOSE\u0301", "Jose")]
    for seat in reversed(seats):
        seat.play_out()
    assert seats[1].call()["names"][0] == "JOSE\u0301"
    server = restart(palestra, server, signal.SIGTERM)
    sit_with_profesional(server, "jos\u00e9").play_out()
    server.process.end(signal.SIGTERM)
    assert games_by_name(palestra) == {"Jos\u00e9": 3, "Jose": 1}
    assert palestra.json("profile", PROFILES, "jose\u0301")["games"] == 3


def test_stored_names_that_are_now_equal_each_keep_their_profile(palestra):
    stored = store_profiles(palestra, {"ANA": 5, "Ana": 20, "ana": 10, "Luis": 7})
    server = serve(palestra)
    for name in ("ana", "aNa", "luis"):
        sit_with_profesional(server, name).play_out()
    server.process.end(signal.SIGTERM)
    assert games_by_name(palestra) == {"ANA": 5, "Ana": 21, "ana": 11, "Luis": 8}
    assert json.loads((palestra.folder / PROFILES).read_text())["memory"]["players"]["ANA"] == stored["ANA"]


@pytest.mark.skipif("PALESTRA_SANITIZER" in os.environ, reason="a sanitizer holds on to freed memory")
def test_profiles_take_memory_of_the_order_of_their_file(palestra):
    def peak_bytes(people):
        store_profiles(palestra, dict.fromkeys(map(str, range(people)), 1))
        server = serve(palestra)
        sit_with_profesional(server, "Ana").play_out()
        wait_for(lambda: '"Ana"' in (palestra.folder / PROFILES).read_text())
        status = Path(f"/proc/{server.process.process.pid}/status").read_text()
        server.process.end(signal.SIGTERM)
        return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status).group(1))

    few, many = peak_bytes(1), peak_bytes(1000)
    assert many - few < 4 * (palestra.folder / PROFILES).stat().st_size
