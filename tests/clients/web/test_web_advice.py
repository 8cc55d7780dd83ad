"""Hints during a match, and the review after it."""

import pytest
from visitor import UPRIGHT

pytestmark = pytest.mark.system

CHANCES = "all => Object.fromEntries(all.map(each => [each.value, each.dataset.chance]))"


def percent(share):
    return f"{int(100 * share + 0.5)}%"


def ask_for_hint(visitor):
    with visitor.page.expect_response("**/hint") as answered:
        visitor.page.keyboard.press("h")
    return answered.value.json()


def test_a_hint_labels_each_move_with_the_servers_chance_until_one_is_made(visit):
    visitor = visit()
    page = visitor.page
    visitor.start(game="truco", seed=1)
    for _ in range(3):
        assert visitor.is_asked()
        assert page.locator("[data-chance]").count() == 0
        hint = ask_for_hint(visitor)
        page.wait_for_selector(".best")
        chances = page.eval_on_selector_all("[data-chance]", CHANCES)
        assert chances == {each["move"]: percent(each["value"]) for each in hint["moves"]}
        assert set(chances) == set(visitor.offered())
        assert visitor.values(".best") == [hint["best"]]
        visitor.press_for(hint["best"])


def test_a_hint_in_mus_picks_the_best_discard_and_the_best_bet(visit):
    visitor = visit()
    page, seen = visitor.page, set()
    visitor.start(game="mus", mus__rules__senas=False, seed=3)
    while visitor.is_asked() and len(seen) < 2:
        control = page.query_selector(".discard, .stepper [value^=envido]")
        if control:
            hint = ask_for_hint(visitor)
            page.wait_for_selector("[data-chance]")
            act, *rest = control.get_attribute("value").split()
            best = next(each for each in hint["moves"] if each["move"].startswith(act))
            assert sorted(rest) == sorted(best["move"].split()[1:])
            assert control.get_attribute("data-chance") == percent(best["value"])
            seen.add(act)
        page.keyboard.press("d") if page.is_visible(".discard") else visitor.answer("mus", "paso", "no_quiero")
    assert seen == {"descarte", "envido"}


@pytest.mark.parametrize("variant", ["arena1", "ladder"])
def test_a_hint_in_clash_picks_up_the_card_that_it_suggests(visit, variant):
    visitor = visit()
    page = visitor.page
    visitor.start(2, game="clash", clash__variant=variant, seed=1)
    page.wait_for_selector(".own .unit.ready")
    while (moves := ask_for_hint(visitor)["moves"])[0]["move"] == "wait" and moves[0]["probability"] >= 0.9:
        assert page.locator(".unit[aria-pressed=true]").count() == 0
    plays = [each["move"] for each in moves if each["move"] != "wait"]
    assert page.get_attribute(".unit[aria-pressed=true]", "value") == plays[0].split()[0]
    with page.expect_request(lambda request: request.method == "POST" and "wait" not in request.post_data) as played:
        page.keyboard.press("Enter")
    assert played.value.post_data_json["move"] == plays[0]


def test_the_review_lists_the_costliest_moves_and_goes_to_each(visit):
    visitor = visit(viewport=UPRIGHT)
    page = visitor.page
    visitor.start(game="truco", truco__rules__target=9, seed=2)
    visitor.play_out("mazo", "no_quiero")
    result = visitor.result()
    with page.expect_response("**/review") as answered:
        page.click("text=Review")
    moves = [move for move in answered.value.json()["moves"] if percent(move["cost"]) != "0%"]
    assert moves
    page.wait_for_selector(".costly")
    assert page.locator(".costly b").all_inner_texts() == [f"\N{MINUS SIGN}{percent(move['cost'])}" for move in moves]

    for place, move in enumerate(moves):
        visitor.tab_to(f".costly[value='{place}']")
        page.keyboard.press("Enter")
        page.wait_for_selector(f".prompt:has-text('({percent(move['best_value'])})')")
        assert visitor.values(".seat.bottom .card") == move["scene"]["hand"]
        assert page.locator(".side b").all_inner_texts() == list(map(str, move["scene"]["scores"]))
        assert page.locator(".seat.bottom.turn").count() == 1
        assert (visitor.overlaps(), visitor.cut_off()) == ([], [])
        page.keyboard.press("r")
    page.keyboard.press("Escape")
    page.click(".leave")
    assert visitor.result() == result
