"""The ladder at the web table: choosing decks, playing, and drawing every card."""

import json

import pytest
from visitor import PHONE

pytestmark = pytest.mark.system

LADDER = {"game": "clash", "clash__variant": "ladder"}
TROOPS = ["knight", "archers", "goblins", "bats", "valkyrie", "bomber", "minions", "guards"]


def collection(page):
    games = page.evaluate("fetch('/v1/games').then(reply => reply.json())")["games"]
    return next(game for game in games if game["name"] == "clash")["variants"][0]["about"]


def keep(page, key, value):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"palestra.{key}", json.dumps(value)])


def test_a_deck_is_built_by_keyboard_and_remembered(visit):
    visitor = visit()
    visitor.choose(**LADDER)
    page = visitor.page
    cards = collection(page)["cards"]
    page.press(".build >> nth=0", "Enter")
    assert sorted(visitor.values(".collection button")) == sorted(cards)

    page.keyboard.type("flying tank")
    assert visitor.values(".collection button:visible") == ["lava_hound"]
    page.keyboard.type("s of gold")
    assert page.is_visible("text=No card matches.")
    page.fill("[name=search]", "")
    for typed in ("pekka", "Giant", "x bow", "ZAP", "zap", "the log", "miner", "tesla"):  # twice takes a card out
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
    deck = ["pekka", "giant", "x_bow", "the_log", "miner", "tesla"]
    assert visitor.values(".chosen button") == deck
    assert page.is_disabled(".builder .primary")

    for key in ("ArrowDown", "Enter", "ArrowRight", " ", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    deck += visitor.values(".collection button")[:2]
    assert page.inner_text(".builder [role=status]").startswith("The deck is full")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector(".deck-field .choice")

    page.reload()
    page.wait_for_selector(".deck-field .choice")
    assert page.locator(".deck-field .choice span").all_inner_texts() == [cards[key]["name"] for key in deck]
    assert page.inner_text(".deck-field p") == "Average cost 3.6"
    with page.expect_request("**/v1/tables") as opened:
        visitor.start(clash__ladder__rival="idle", clash__ladder__deck1="random")
    rules = {"rule_set": "ladder", "seat0": {"deck": deck}, "seat1": {"deck": "random"}}
    assert opened.value.post_data_json["rules"] == rules
    page.wait_for_selector(".own .unit[value]")
    assert set(visitor.values(".own .unit")) < set(deck)


def test_a_kept_deck_that_is_none_is_not_offered(visit):
    visitor = visit()
    keep(visitor.page, "lobby", {"game": "clash", "clash.variant": "ladder", "clash.ladder.deck0": "built"})
    for kept in (TROOPS[1:], [*TROOPS[1:], "bats"], [*TROOPS[1:], "constructor"], "knight"):
        keep(visitor.page, "deck.0", kept)
        visitor.page.reload()
        assert visitor.page.input_value("[name='clash.ladder.deck0']") == "drawn"


def test_a_ladder_match_moves_a_card_to_where_it_fits_and_can_be_reviewed(visit):
    visitor = visit()
    page = visitor.page
    keep(page, "deck.0", TROOPS)
    visitor.choose(**LADDER, clash__ladder__rival="strategist", clash__ladder__rules__match__play_delay_seconds=1.1)
    visitor.start(1, clash__ladder__deck0="built", clash__ladder__deck1="named hog", seed=1)
    page.wait_for_selector(".clock small:has-text('Cards in')")
    page.click(".pause")
    hand = visitor.values(".own .unit")
    assert not page.is_visible(".rival .units")
    assert not page.is_visible(".rival .elixir")

    box = page.locator("canvas").last.bounding_box()
    tile = box["width"] / 19.2
    page.click(".own .unit >> nth=0")
    page.mouse.click(box["x"] + (6 + 1.1) * tile, box["y"] + (2 + 0.8 * (31.5 - 25)) * tile)  # on the rival's ground
    for key in ("2", *["ArrowDown"] * 15, "Enter", "p", "+", "+", "+"):
        page.keyboard.press(key)
    page.wait_for_selector(".result")

    record, report = visitor.saved_record()
    made = [move[2:].split("@")[0] for move in record["moves"] if move.startswith("0:")]
    assert made == [f"{hand[0]} 6 14", f"{hand[1]} 6 10"]
    assert record["rules"]["match"] == {"play_delay_seconds": 1.1}
    assert "hog_rider" in report["decks"][1]
    assert visitor.result()[1] == report["scores"]

    page.click(".result button >> nth=1")
    page.wait_for_selector("[type=range]")
    page.keyboard.press("Home")
    page.wait_for_selector(".rival .unit[value]")
    assert set(visitor.values(".rival .unit")) < set(report["decks"][1])


def test_a_ladder_record_replays_on_a_phone_in_spanish(visit, palestra):
    decks = ["--set", "rule_set=ladder", "--set", "seat0.deck=random", "--set", "seat1.deck=random"]
    palestra.run("match", "clash", "strategist", "random", *decks, "--games", 2, "--seed", 1, "--record", "games.jsonl")
    visitor = visit(**PHONE, locale="es-ES")
    page = visitor.page
    visitor.choose(**LADDER)
    page.tap(".build >> nth=1")
    roles = page.locator(".collection small").all_inner_texts()
    assert [role for role in roles if role.islower()] == []  # a role without a word shows as its key
    assert page.locator(".builder footer").bounding_box()["y"] < PHONE["viewport"]["height"] - 40
    page.tap("text=Cancelar")

    visitor.upload((palestra.folder / "games.jsonl").read_bytes())
    visitor.start(record=1)
    for position in range(20, int(page.get_attribute("[type=range]", "max")), 9):
        page.fill("[type=range]", str(position))
        page.evaluate("new Promise(requestAnimationFrame)")
    assert visitor.cut_off() == []
    page.locator("[type=range]").blur()
    page.keyboard.press("End")
    assert visitor.result()[1] == visitor.saved_record()[1]["scores"]


def test_every_card_has_a_picture_of_its_own(visit):
    page = visit().page
    cards = collection(page)["cards"]
    pictures = page.evaluate(
        """async cards => {
            const { cardArt } = await import("/web/clash/emblems.js");
            const sources = Object.values(cards).map(card => cardArt(card, true));
            await Promise.all(sources.map(src => Object.assign(new Image(), { src }).decode()));
            return sources;
        }""",
        cards,
    )
    assert [key for key, picture in zip(cards, pictures, strict=True) if "undefined" in picture] == []
    shared = [key for key, picture in zip(cards, pictures, strict=True) if pictures.count(picture) > 1]
    assert shared == []
