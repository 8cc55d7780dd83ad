"""The page of `palestra replay --html`, opened as a file in Chromium."""

import json

import pytest

pytestmark = pytest.mark.system

NAME = "</script><b>Ana</b>"


def open_page(browser, file, frame):
    """The page, paused at that frame, and the list of its errors and requests."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
    page.goto(f"{file.as_uri()}#{frame}")
    return page, faults


def test_the_page_plays_a_record_back_with_no_network(browser, palestra):
    palestra.run("match", "clash", "tactician", "spammer", "--games", 2, "--seed", 1, "--record", "games.jsonl")
    record = json.loads((palestra.folder / "games.jsonl").read_text().splitlines()[0]) | {"players": [NAME, NAME]}
    (palestra.folder / "named.jsonl").write_text(json.dumps(record))
    report = palestra.json("replay", "named.jsonl")
    palestra.run("replay", "named.jsonl", "--html", "page.html")
    page, faults = open_page(browser, palestra.folder / "page.html", 600)

    def frame():
        return int(page.inner_text("#frame").split()[1])

    page.wait_for_selector(".clock b:text-is('2:40')")
    assert page.locator(".who").all_inner_texts() == [NAME, NAME]
    assert page.locator(".unit:visible").count() == 8
    for key, reached in [(".", 602), ("ArrowRight", 632), (",", 630), ("Shift+ArrowLeft", 330), ("Home", 0)]:
        page.keyboard.press(key)
        assert frame() == reached
    assert page.locator("#plays button").count() == len(record["moves"])
    page.click("#plays button >> nth=3")
    assert frame() == int(record["moves"][3].split("@")[1]) + 2

    for key in ("End", "Shift+ArrowLeft", "ArrowUp", " "):
        page.keyboard.press(key)
    page.wait_for_selector("#result:has-text('wins')")
    assert (page.inner_text("#result"), page.input_value("#speed"), frame()) == (f"{NAME} wins", "4", report["frame"])
    assert page.locator(".crowns").all_inner_texts() == [str(report["scores"][seat]) for seat in (1, 0)]
    page.close()
    assert faults == []


def test_the_page_shows_a_ladder_match_with_both_hands_and_every_play(browser, palestra):
    rules = ["--set", "rule_set=ladder", "--set", "seat0.deck=splashyard", "--set", "seat1.deck=lavaloon"]
    palestra.run("match", "clash", "strategist", "random", *rules, "--games", 2, "--seed", 1, "--record", "games.jsonl")
    line = (palestra.folder / "games.jsonl").read_text().splitlines()[0]
    (palestra.folder / "one.jsonl").write_text(line)
    report = palestra.json("replay", "one.jsonl")
    palestra.run("replay", "one.jsonl", "--html", "page.html")
    page, faults = open_page(browser, palestra.folder / "page.html", 0)

    page.wait_for_selector(".clock b:text-is('3:00')")
    for side, deck in zip((".own", ".rival"), report["decks"], strict=True):
        hand = {slot.get_attribute("value") for slot in page.locator(f".panel{side} .unit").all()}
        assert len(hand & set(deck)) == 4
    listed = [
        line.split(" ", 2)[2].lower().replace(" ", "_") for line in page.locator("#plays button").all_inner_texts()
    ]
    assert sorted(listed) == sorted(move[2:].split()[0] for move in json.loads(line)["moves"])

    for frame in [*range(100, report["frame"], 50), report["frame"]]:
        page.fill("#scrubber", str(frame))
        page.evaluate("new Promise(requestAnimationFrame)")
    page.wait_for_selector("#result:has-text('wins')")
    assert page.locator(".crowns").all_inner_texts() == [str(report["scores"][seat]) for seat in (1, 0)]
    page.close()
    assert faults == []
