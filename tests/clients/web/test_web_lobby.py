"""Watching, replaying, tokens and languages."""

import json
import re

import pytest
from harness import ROOT
from visitor import PHONE

pytestmark = pytest.mark.system

# Mano's 33 beats 29, and then pie folds to the truco.
RECORD = {
    "game": "truco",
    "seed": 2**63 - 1,
    "players": ["<i>Ana</i>", "bully"],
    "start": {"mano": 0, "scores": [12, 3], "hands": [["7o", "6o", "3c"], ["5e", "4e", "12b"]]},
    "moves": ["0:envido", "1:quiero", "0:truco", "1:no_quiero"],
}
LINE = json.dumps(RECORD)


@pytest.mark.parametrize(("game", "open_cards"), [("mus", ".seat .card"), ("clash", ".unit")])
def test_watching_two_players_shows_every_hand_and_the_result(visit, game, open_cards):
    visitor = visit(**PHONE)
    visitor.start(mode="watch", game=game, **{f"{game}__rival": "random"}, seed=1)
    page = visitor.page
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    page.wait_for_selector(f"{open_cards}[value]")
    assert page.input_value("[type=range]") == "1"
    assert [bool(card) for card in visitor.values(open_cards)] == [True] * {"mus": 16, "clash": 8}[game]

    page.select_option("[name=viewpoint]", "1")
    page.keyboard.press("End")
    record, report = visitor.saved_record()
    title, figures = visitor.result()
    by_ordago = game == "mus" and max(report["scores"]) < 40
    assert figures == ([] if by_ordago else report["scores"][::-1])
    assert title.lower().startswith(f"victory for {record['players'][report['winner']].split(':')[0]}")
    assert visitor.cut_off() == []


def test_a_record_replays_however_its_file_is_laid_out(visit):
    visitor = visit()
    page = visitor.page
    other = json.dumps({"game": "mus", "seed": 1, "moves": []})
    for text in (LINE, f"\ufeff\r\n{LINE}\r\n\r\n", json.dumps(RECORD, indent=2), f"{other}\n\n{LINE}\n"):
        visitor.upload(text.encode())
        page.wait_for_selector(".start:enabled")
        visitor.start(record=text.count('"game"') - 1)
        assert visitor.result() == ("Victory for <i>Ana</i>", [15, 3])
        assert "I have 33" in page.inner_text(".log")
        assert visitor.saved_record()[0] == RECORD
        page.click(".leave")


def test_a_bad_file_is_refused_with_the_reason(visit):
    visitor = visit()
    for content, reason in [
        (b" \r\n", "The file is empty."),
        (bytes(range(255, -1, -1)), "Line 1 is not a match record."),
        (f"{LINE}\n\n[1, 2]\n".encode(), "Line 3 is not a match record."),
        (b'{"game": "kuhn", "moves": []}', "which this table cannot show"),
    ]:
        visitor.upload(content)
        visitor.page.wait_for_selector(f".problem:has-text('{reason}')")
        assert visitor.page.is_disabled(".start")

    visitor.upload(json.dumps(RECORD | {"moves": ["1:4e"]}).encode())
    visitor.page.click(".start")
    assert "move 1 '1:4e'" in visitor.page.inner_text(".problem")


def test_the_spanish_lobby_refuses_in_spanish(visit):
    visitor = visit(f"old={ROOT}/tests/data/format-1/games/clash.safetensors", "--max-tables", 1, locale="es-ES")
    page = visitor.page

    def refusal(**fields):
        visitor.choose(**fields)
        page.click(".start")
        return page.inner_text(".problem").split("\n")[0]

    assert refusal(person="語" * 24) == "Ese nombre es demasiado largo."
    short = {"game": "clash", "clash__rival": "old", "clash__rules__match_seconds": 60}
    assert refusal(person="", **short).startswith("old no ha aprendido estas reglas")
    page.request.post(f"{visitor.address}/v1/tables", data={"game": "truco", "seats": [{"person": ""}] * 2})
    assert refusal(game="truco", truco__rival="bully").startswith("No quedan mesas libres")
    page.route("**/v1/tables", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    assert refusal(truco__rival="random") == "No se ha podido hacer."

    visitor.upload(json.dumps(RECORD | {"moves": ["1:4e"]}).encode())
    page.wait_for_selector(".start:enabled")
    assert refusal() == "Esa partida no se puede reproducir."
    assert "move 1" not in page.inner_text(".problem")
    page.click(".problem summary")
    assert "move 1 '1:4e'" in page.inner_text(".problem")


def test_the_lobby_offers_just_the_numbers_that_the_server_takes(visit):
    visitor = visit()
    for game, seats, key in (("truco", 2, "target"), ("mus", 4, "target"), ("mus", 4, "games_to_win")):
        visitor.choose(game=game)
        table = {"game": game, "seats": [{"person": ""}] * seats}
        post = visitor.page.request.post
        taken = [n for n in range(70) if post(f"{visitor.address}/v1/tables", data=table | {"rules": {key: n}}).ok]
        assert visitor.values(f"[name='{game}.rules.{key}'] option") == list(map(str, taken))


def test_an_option_is_sent_only_with_the_one_that_it_needs(visit):
    visitor = visit()
    visitor.choose(game="mus", mus__rules__real31=True, mus__rules__real31_any_figure=True)
    with visitor.page.expect_request("**/v1/tables") as opened:
        visitor.start(mus__rules__real31=False)
    assert opened.value.post_data_json["rules"] == {"senas": True}


def test_the_adaptive_level_is_kept_from_match_to_match_and_a_style_goes_with_it(visit):
    visitor = visit()
    page, sent = visitor.page, []
    page.on("request", lambda request: request.url.endswith("/tables") and sent.append(request.post_data_json))
    visitor.start(game="truco", truco__rival__level="adaptive", truco__rival__style="bluffer", truco__rules__target=5)
    for more in (".result .primary", ".leave"):
        visitor.play_out("mazo", "no_quiero")
        assert visitor.page.text_content(".seat.top small") == "Adaptive · Bluffer"
        page.click(more)
        page.wait_for_selector(".result", state="hidden")
    page.reload()
    assert "Matches: 2." in page.inner_text(".adaptation")
    visitor.start()

    first, second, third = (request["seats"][1] for request in sent)
    assert first == {"player": "champion", "level": "adaptive", "style": "bluffer"}
    assert [seat["adaptation"]["matches"] for seat in (second, third)] == [1, 2]
    assert third["adaptation"]["level"] < second["adaptation"]["level"]

    page.click(".leave")
    page.click("dialog [value=leave]")
    page.click(".reset")
    assert "Matches" not in page.inner_text(".adaptation")


def test_what_a_backend_lacks_is_not_offered(visit):
    visitor = visit()
    page = visitor.page
    visitor.choose(truco__rival="a friend")
    entry = """import { useBackend } from "./api.js";
        useBackend({ fetch: (path, request) => fetch(path, request), lacks: ["invitations", "hints"] });
        await import("./main.js?again");"""
    page.route("**/main.js?again", lambda route: route.fulfill(path=ROOT / "clients/web/main.js"))
    page.route("**/main.js", lambda route: route.fulfill(body=entry, content_type="text/javascript"))
    page.reload()
    assert page.input_value("[name='truco.rival']") == "champion"
    assert "a friend" not in visitor.values("option")
    visitor.start()
    assert visitor.is_asked()
    assert not page.is_visible(".advise")


def test_the_page_asks_for_the_servers_token_until_it_is_right(visit):
    token = "a-token-for-this-test"
    visitor = visit("--token", token)
    for typed, label in (("wrong", "needs its access token"), (token, "was refused")):
        visitor.page.fill(f"label:has-text('{label}') input", typed)
        visitor.page.keyboard.press("Enter")
    visitor.start(game="truco")
    assert visitor.is_asked()


def test_the_languages_have_the_same_phrases_and_the_choice_is_kept(visit):
    visitor = visit()
    page = visitor.page
    english, spanish = (page.evaluate(f"import('/web/words/{code}.js')")["default"] for code in ("en", "es"))
    blanks = [{key: set(re.findall(r"\{\d\}", text)) for key, text in words.items()} for words in (english, spanish)]
    assert blanks[0] == blanks[1]
    scripts = "".join(file.read_text() for file in (ROOT / "clients/web").rglob("*.js"))
    used = set(re.findall(r'\bt\("([\w.]+)"', scripts))
    assert "error.retry" in used
    assert used <= set(english)

    visitor.choose(language="es")
    page.reload()
    assert page.inner_text(".start") == "Sentarse a la mesa"
    assert page.get_attribute("html", "lang") == "es"
