"""Invitations and rematches, with a browser for each person."""

import pytest
from visitor import PHONE, SIDEWAYS

pytestmark = pytest.mark.system

FRIEND = "a friend"


def invite(host, **fields):
    host.choose(person="Ana", **fields)
    host.page.click(".start")
    host.page.wait_for_selector(".link")
    return host.values(".link")


def accept(guest, link, name="Bea"):
    guest.page.goto(link)
    guest.page.fill(".invited [name=person]", name)
    guest.page.keyboard.press("Enter")


def hurry(*people):
    for person in people:
        person.page.select_option("[name=speed]", "8")


def play_together(people, *liked):
    while not all(person.page.is_visible(".result") for person in people):
        for person in people:
            if person.page.is_visible(".asking"):
                person.answer(*liked)
        people[0].page.wait_for_timeout(50)


def test_a_link_seats_one_friend_once_and_both_get_a_rematch(visit):
    ana = visit(permissions=["clipboard-read", "clipboard-write"])
    (link,) = invite(ana, game="truco", truco__rival=FRIEND, truco__rules__target=5)
    ana.page.click(".copy")
    ana.page.wait_for_selector("text=Copied")
    assert ana.page.evaluate("navigator.clipboard.readText()") == link
    ana.page.goto(link)  # its maker does not take the seat
    assert ana.page.input_value(".link") == link

    bea, requests = visit(beside=ana, **PHONE), []
    bea.page.on("request", lambda request: requests.append(request))
    accept(bea, link, "<i>Bea</i>")
    hurry(ana, bea)
    secret = link.rpartition("=")[2]
    assert secret not in bea.page.url
    assert [request.url for request in requests if secret in f"{request.url} {request.headers}"] == []
    assert [request.url.rpartition("/")[2] for request in requests if secret in (request.post_data or "")] == ["join"]

    late = visit(beside=ana, locale="es-ES")
    accept(late, link)
    assert late.page.inner_text(".problem") == "Alguien ha ocupado ya ese asiento."

    bea.page.reload()
    for person, other in ((ana, "<i>Bea</i>"), (bea, "Ana")):
        person.page.wait_for_selector(".seat.top .card")
        assert person.page.text_content(".seat.top strong") == other
        assert set(person.values(".seat.top .card")) == {""}
        person.page.wait_for_selector(".asking, .prompt:has-text('Waiting for')")
        assert not person.page.is_visible(".advise")
    play_together([ana, bea], "truco", "quiero")
    assert {ana.result()[0], bea.result()[0]} == {"You win!", "You lose"}
    assert ana.result()[1] == bea.result()[1][::-1]

    bea.page.click("text=Rematch")
    ana.page.wait_for_selector("text=Ready for a rematch: <i>Bea</i>")
    ana.page.click(".result .primary")
    for person in (ana, bea):
        person.page.wait_for_selector(".result", state="hidden")
        person.page.wait_for_selector(".side b:text-is('0') >> nth=1")  # both scores
    ana.page.click(".leave")
    ana.page.click("dialog [value=leave]")
    assert bea.page.inner_text(".abandoned h2") == "Ana left the table"


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "truco", "truco__variant": "pairs", "truco__pairs__partner": FRIEND, "truco__pairs__rules__target": 5},
        {"game": "mus", "mus__partner": FRIEND, "mus__rules__target": 20},
    ],
    ids=["pairs", "mus"],
)
def test_two_people_share_a_team_and_signs_with_hints_allowed(visit, fields):
    ana = visit()
    (link,) = invite(ana, **fields, hints=True)
    bea = visit(beside=ana)
    accept(bea, link)
    hurry(ana, bea)
    while not any(person.page.is_visible(".advise") for person in (ana, bea)):
        for person in (ana, bea):
            if person.page.is_visible(".buttons .sign, .go-on"):
                person.answer("sena")
    play_together([ana, bea], "sena", "corto", "ordago", "truco", "quiero")
    assert ana.result() == bea.result()
    signs = [[line for line in person.log() if line.startswith("Bea: ") and "(" in line] for person in (ana, bea)]
    assert signs[0] == signs[1] != []


def test_two_people_fight_a_battle(visit):
    ana = visit(viewport=SIDEWAYS)
    (link,) = invite(
        ana, game="clash", clash__rival=FRIEND, clash__rules__match_seconds=60, clash__rules__overtime_seconds=0
    )
    bea = visit(beside=ana, viewport=SIDEWAYS)
    accept(bea, link)
    hurry(ana, bea)
    bea.page.wait_for_selector(".own .unit.ready")
    for slot in "1234":
        bea.page.keyboard.press(slot)
        bea.page.keyboard.press("Enter")
    ana.page.wait_for_selector(".result", timeout=600_000)  # each of its steps waits for both browsers
    assert ana.result()[1] == bea.result()[1][::-1]
    assert {move[0] for move in ana.saved_record()[0]["moves"]} == {"1"}


def test_a_link_that_is_cut_short_or_withdrawn_says_so(visit):
    ana = visit()
    (link,) = invite(ana, game="truco", truco__rival=FRIEND)
    bea = visit(beside=ana)
    accept(bea, link[:-3])
    assert bea.page.inner_text(".problem").startswith("That invitation is not valid")
    with ana.page.expect_response(lambda response: response.request.method == "DELETE"):
        ana.page.click(".leave")
    accept(bea, link)
    assert bea.page.inner_text(".problem") == "That table has closed."
