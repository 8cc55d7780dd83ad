"""A whole match of each game in Chromium, checked against the record that it leaves."""

import itertools
import random

import pytest
from visitor import DESKTOP, PHONE, SIDEWAYS, UPRIGHT

pytestmark = pytest.mark.system

ENGLISH = {0: "You win!", 1: "You lose", None: "A draw"}
SPANISH = {0: "¡Victoria!", 1: "Derrota", None: "Empate"}
TRUCO_KEYS = {"quiero": "q", "no_quiero": "n", "envido": "e", "real_envido": "r", "truco": "t", "retruco": "t"}


def moves_of(record, seat):
    return [move[2:] for move in record["moves"] if move.startswith(f"{seat}:")]


def test_truco_by_keyboard(visit):
    visitor = visit()
    visitor.start(game="truco", person="<b>Ana</b>", truco__rival="muerte-normal", truco__rules__flor=True, seed=4)
    page, chance, made = visitor.page, random.Random(1), []
    while visitor.is_asked():
        assert set(visitor.values(".seat.top .card")) <= {""}
        keys = TRUCO_KEYS | {card: str(place + 1) for place, card in enumerate(visitor.values(".seat.bottom .card"))}
        made.append(chance.choice([move for move in visitor.offered() if move in keys]))
        page.keyboard.press(keys[made[-1]])

    record, report = visitor.saved_record()
    assert moves_of(record, 0) == made
    assert (record["rules"], record["seed"]) == ({"flor": True}, 4)
    assert visitor.result() == (ENGLISH[report["winner"]], report["scores"])
    assert page.locator(".side b").all_inner_texts() == list(map(str, report["scores"]))
    assert page.inner_text(".seat.bottom strong") == "<b>Ana</b>"

    page.click("text=Play again")
    page.wait_for_selector(".asking")
    assert len(visitor.values(".seat.bottom .card")) == 3


def test_mus_with_senas_on_a_phone_in_spanish(visit):
    visitor = visit(**PHONE, locale="es-ES")
    visitor.start(game="mus", mus__partner="medio", mus__rival="sencillo", mus__rules__target=20, seed=3)
    page, made = visitor.page, []
    liked = ("sena", "sin_sena", "mus", "corto", "no_quiero", "envido", "paso")
    while visitor.is_asked():
        if page.is_visible(".go-on"):
            assert all(visitor.values(".seat .card"))
            page.tap(".go-on")
            continue
        assert set(visitor.values(".seat:not(.bottom) .card")) <= {""}
        if page.is_visible(".discard"):
            assert page.is_disabled(".discard")
            thrown = visitor.values(".seat.bottom .card")[2:]
            for card in thrown:
                page.tap(f".card[value='{card}']")
            move = page.get_attribute(".discard", "value")
            assert sorted(move.split()[1:]) == sorted(thrown)
        else:
            if "envido 2" in visitor.offered():
                page.tap(".stepper button:last-child")
            move = next(move for start in liked for move in visitor.offered() if move.startswith(start))
        assert visitor.cut_off() == []
        page.tap(f".buttons [value='{move}']")
        made.append(move)

    record, report = visitor.saved_record()
    assert [move for move in moves_of(record, 0) if move not in ("mira 2", "sin_sena")] == made
    assert {"sena", "descarte"} <= {move.split()[0] for move in made}
    assert "envido 3" in made
    assert visitor.result() == (SPANISH[report["winner"]], report["scores"])
    assert visitor.cut_off() == []

    page.tap("text=Repasar")
    page.tap("text=Ver toda la partida")
    page.keyboard.press("End")
    assert visitor.result()[1] == report["scores"]


def test_clash_by_pointer_and_keyboard(visit):
    visitor = visit()
    visitor.start(1, game="clash", clash__rival="heuristic", clash__rules__match_seconds=60, seed=1)
    page = visitor.page
    page.wait_for_selector(".own .unit.ready")
    page.click(".pause")
    hand = visitor.values(".own .unit")
    troops = [slot for slot, card in enumerate(hand) if card not in ("arrows", "fireball")]

    def point(column, row):
        """The arena has a margin of 0.6 tiles at the sides and 2 at the top, and its tiles are 0.8 as tall as wide."""
        box = page.locator("canvas").last.bounding_box()
        tile = box["width"] / 19.2
        return box["x"] + (column + 1.1) * tile, box["y"] + (2 + 0.8 * (31.5 - row)) * tile

    page.hover(f".own .unit >> nth={troops[0]}")
    page.mouse.down()
    page.mouse.move(*point(3, 25))
    page.mouse.up()
    assert page.inner_text(".status") == "It cannot go there"
    page.mouse.click(*point(3, 12))
    for key in (str(troops[1] + 1), "ArrowRight", "ArrowDown", "ArrowDown", "Enter", "p", "+", "+", "+"):
        page.keyboard.press(key)
    page.wait_for_selector(".result")

    record, report = visitor.saved_record()
    actions = [int(move.split("@")[0]) for move in moves_of(record, 0)]
    assert actions == [128 * 3 + 4 * 12 + troops[0], 128 * 4 + 4 * 10 + troops[1]]
    assert visitor.result() == (ENGLISH[report["winner"]], report["scores"])
    assert page.locator(".crowns").all_inner_texts() == [str(report["scores"][seat]) for seat in (1, 0)]


GAMES = {
    "truco": {"game": "truco", "truco__rules__target": 9},
    "pairs": {"game": "truco", "truco__variant": "pairs", "truco__pairs__rules__target": 9},
    "mus": {"game": "mus", "mus__rules__target": 20},
    "arena1": {"game": "clash", "clash__rival__level": "expert", "clash__rules__match_seconds": 60},
    "ladder": {"game": "clash", "clash__variant": "ladder", "clash__ladder__rival__level": "expert"},
}
SCREENS = {"upright": (UPRIGHT, "es-AR"), "sideways": (SIDEWAYS, "es-ES"), "desktop": (DESKTOP, "en-GB")}


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_played_against_its_champion_by_keyboard_alone(visit, game, screen):
    viewport, locale = SCREENS[screen]
    visitor = visit(viewport=viewport, locale=locale, reduced_motion="reduce")
    seed = list(SCREENS).index(screen)
    visitor.start_by_keyboard(**GAMES[game], seed=seed)
    page, chance = visitor.page, random.Random(seed)
    if GAMES[game]["game"] == "clash":
        page.wait_for_selector(".own .unit.ready")
        assert visitor.cut_off() == []
        for slot in "1234":
            for key in (slot, "ArrowLeft", "Enter"):
                page.keyboard.press(key)
    while visitor.is_asked():
        assert (visitor.cut_off(), visitor.overlaps()) == ([], [])
        visitor.answer(*chance.sample(["envido", "truco", "quiero", "no_quiero", "sena", "mus", "corto", "paso"], 4))

    assert visitor.cut_off() == []
    title, figures = visitor.result()
    visitor.tab_to(".result button:last-child")
    record, report = visitor.saved_record(lambda: page.keyboard.press("Enter"))
    assert moves_of(record, 0)
    assert title == (ENGLISH if screen == "desktop" else SPANISH)[report["winner"]]
    assert figures == (report["scores"] if game != "mus" or max(report["scores"]) >= 20 else [])


def test_a_reload_returns_to_the_same_turn(visit):
    visitor = visit()
    visitor.start(game="truco", truco__rival__level="easy", seed=1)
    for _ in range(3):
        assert visitor.is_asked()
        visitor.page.click(".card:enabled, .buttons [value=no_quiero]")
    assert visitor.is_asked()
    before = (visitor.offered(), visitor.values(".card"), visitor.page.inner_text(".score"), visitor.log())
    visitor.page.reload()
    assert visitor.is_asked()
    assert (visitor.offered(), visitor.values(".card"), visitor.page.inner_text(".score"), visitor.log()) == before


@pytest.mark.parametrize("arrives", [True, False])
def test_a_move_is_played_once_whether_it_or_its_answer_is_lost(visit, arrives):
    visitor = visit()
    visitor.start(game="truco", truco__rival="bully", seed=1)
    page, made = visitor.page, []
    page.route("**/moves", lambda route: (arrives and route.fetch(), route.abort()), times=1)
    for turn in itertools.takewhile(lambda _: visitor.is_asked(), itertools.count()):
        made.append("quiero" if "quiero" in visitor.offered() else "mazo")
        page.click(f".buttons [value={made[-1]}]")
        if turn == 0:
            assert page.inner_text(".trouble p") == "The server does not answer."
            page.click("text=Try again")
    assert moves_of(visitor.saved_record()[0], 0) == made
