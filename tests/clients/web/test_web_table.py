"""What the table shows and sounds, and when it asks."""

import json

import pytest
from visitor import DESKTOP, SIDEWAYS, UPRIGHT

pytestmark = pytest.mark.system

# Mano's 33 beats 29.
TRUCO = {
    "game": "truco",
    "seed": 1,
    "players": ["Ana", "Bea"],
    "start": {"mano": 0, "scores": [2, 4], "hands": [["7o", "6o", "3c"], ["5e", "4e", "12b"]]},
}
# Seat 1 has four kings, and is far behind.
MUS_HANDS = [
    ["1c", "2o", "4o", "5o"],
    ["12o", "12e", "3o", "3e"],
    ["10o", "7o", "6o", "5b"],
    ["11e", "10e", "6e", "4e"],
]
ORDAGO = {
    "game": "mus",
    "seed": 1,
    "start": {"mano": 0, "scores": [30, 4], "hands": MUS_HANDS},
    "moves": ["0:corto", "0:ordago", "1:quiero"],
}
COUNT_NOTES = """window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (time) { ++window.notes; start.call(this, time); };"""


def test_a_match_won_by_ordago_says_so_in_place_of_the_score(visit):
    visitor = visit()
    visitor.replay(ORDAGO)
    visitor.page.keyboard.press("End")
    assert visitor.result() == ("Victory for Seat 2 and Seat 4", [])
    assert visitor.page.inner_text(".result p") == "By órdago on Grande"


def test_a_falta_is_told_in_points(visit):
    visitor = visit()
    visitor.replay(TRUCO | {"moves": ["0:falta_envido", "1:quiero"]})
    visitor.page.keyboard.press("End")
    assert visitor.log()[-1] == "Falta envido: 11 points for Ana"  # what the leader lacks


def test_the_log_holds_all_that_led_to_a_step_however_it_is_reached(visit):
    visitor = visit()
    page = visitor.page
    visitor.replay(TRUCO | {"moves": ["0:envido", "1:quiero", "0:truco", "1:no_quiero"]})
    page.keyboard.press(" ")
    page.wait_for_selector(".result")
    whole = visitor.log()
    assert whole == [
        *["Hand 1", "Ana: ¡Envido!", "Bea: ¡Quiero!", "Ana: I have 33", "Bea: Yours is good"],
        *["Envido: 2 points for Ana", "Ana: ¡Truco!", "Bea: No quiero", "The hand: 1 point for Ana"],
        *["Ana: shows 7 of coins and 6 of coins for the envido", "Hand 2"],
    ]
    for key, lines in (("ArrowLeft", 7), ("Home", 1), ("ArrowRight", 2), ("End", 11)):
        page.keyboard.press(key)
        assert visitor.log() == whole[:lines]


@pytest.mark.parametrize("rules", [{}, {"truco__variant": "pairs"}], ids=["two", "pairs"])
def test_the_winner_of_an_envido_turns_over_those_cards_and_no_others(visit, rules):
    visitor = visit()
    page = visitor.page
    page.evaluate("""new MutationObserver(() => {
        const open = [...document.querySelectorAll(".seat:not(.bottom) .card")].filter(({ value }) => value);
        for (const card of open) (window.turned ??= new Set()).add(card.firstChild.alt);
    }).observe(document.body, { subtree: true, attributeFilter: ["value"] })""")
    visitor.start(game="truco", **rules, **{f"{'truco__pairs' if rules else 'truco'}__rival": "bully"}, seed=1)
    visitor.play_out("sin_sena", "mazo" if rules else "quiero", "quiero")
    told = [line for line in visitor.log() if " shows " in line and not line.startswith("You")]
    cards = {card for line in told for card in line.split(" shows ")[1].removesuffix(" for the envido").split(" and ")}
    assert cards
    assert set(page.evaluate("[...window.turned]")) == cards


@pytest.mark.parametrize(
    ("game", "rules"),
    [("mus", ["senas=true", "target=20"]), ("truco", ["players=4", "senas=true", "flor=true", "target=5"])],
)
def test_nothing_covers_anything_else_with_four_open_hands_and_long_names(visit, palestra, game, rules):
    sets = [word for rule in rules for word in ("--set", rule)]
    player = {"mus": "champion", "truco": "muerte-expert"}[game]
    palestra.run("match", game, player, player, *sets, "--games", 2, "--seed", 1, "--record", "games.jsonl")
    record = json.loads((palestra.folder / "games.jsonl").read_text().splitlines()[0])
    visitor = visit(locale="es-ES", reduced_motion="reduce")
    visitor.replay(record | {"players": ["María de los Ángeles Echeverría", "champion:hard:cautious"] * 2})
    page, pointers = visitor.page, 0
    for viewport in (UPRIGHT, SIDEWAYS, DESKTOP):
        page.set_viewport_size(viewport)
        for position in range(0, min(48, len(record["moves"])), 2):
            page.fill("[type=range]", str(position))
            assert (visitor.overlaps(), visitor.cut_off()) == ([], []), (viewport, position)
            pointers += page.locator(".pointer:visible").count()
    assert pointers


def test_a_window_for_signs_needs_no_click_and_asks_only_while_the_partner_looks(visit):
    visitor = visit()
    page, chances = visitor.page, 0
    visitor.start(game="mus", mus__partner="bettor", mus__rival="bettor", mus__rules__target=20, seed=1)
    while visitor.is_asked():
        page.keyboard.press("j")
        if "sin_sena" not in visitor.offered():
            visitor.answer("corto", "quiero", "paso")
            continue
        assert page.is_visible(".seat.top .pointer.watching")
        chances += 1
        if chances == 1:
            page.wait_for_selector(".clock-bar", state="detached")
        else:
            visitor.answer("sin_sena")
    moves = visitor.saved_record()[0]["moves"]
    assert 0 < chances < moves.count("0:sin_sena")
    assert [move for move in moves if move.startswith("0:mira")][-1] == "0:mira 3"


def test_leaving_a_match_needs_a_confirmation_until_it_is_over(visit):
    visitor = visit()
    page = visitor.page
    visitor.start(game="truco", truco__rules__target=5)
    assert visitor.is_asked()
    offered = visitor.offered()
    for key in ("Escape", "Enter"):
        page.click(".leave")
        page.keyboard.press("m")  # the table's keys do nothing behind a dialog
        page.keyboard.press(key)
        page.wait_for_selector("dialog", state="detached")
        assert visitor.offered() == offered
    page.click(".leave")
    with page.expect_request(lambda request: request.method == "DELETE"):
        page.click("dialog [value=leave]")
    visitor.start()
    visitor.play_out("mazo", "no_quiero")
    page.click(".leave")
    page.wait_for_selector(".start")


def test_the_table_sounds_until_it_is_muted_and_remembers_that(visit):
    visitor = visit()
    page = visitor.page
    page.add_init_script(COUNT_NOTES)
    page.reload()
    visitor.start(game="truco", seed=1)

    def notes_in_a_turn():
        assert visitor.is_asked()
        page.evaluate("window.notes = 0")
        visitor.answer("no_quiero", "mazo")
        assert visitor.is_asked()
        return page.evaluate("window.notes")

    assert notes_in_a_turn() > 0
    page.keyboard.press("s")
    assert notes_in_a_turn() == 0
    page.reload()
    assert notes_in_a_turn() == 0
    assert page.get_attribute(".mute", "aria-pressed") == "true"
    page.click(".mute")
    assert notes_in_a_turn() > 0
