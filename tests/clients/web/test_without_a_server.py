"""The static site and the npm package in Chromium, each from a sub-path of a plain file server."""

import json
import shutil

import parity
import pytest
from client import Server
from visitor import Visitor
from wasm import PACKAGE, SITE, serving_files

pytestmark = pytest.mark.system

OPEN_PLAYER = """async ([game, questions]) => {
  const player = await (await import("./palestra/index.js")).open(game);
  const requests = JSON.parse(questions);
  window.answerAll = () => requests.map(({ view, seed }) => player.act(view, { seed: BigInt(seed) }).move);
}"""
ASK_A_WORKER = """([view, seed]) => new Promise((resolve, reject) => {
  const worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = reject;
  worker.postMessage([view, BigInt(seed)]);
})"""
WORKER = """import { open } from "./palestra/index.js";
onmessage = async ({ data: [view, seed] }) => postMessage((await open("truco")).act(view, { seed }));
"""


@pytest.fixture
def published(browser, palestra):
    """Opens the folder `some/game`, whose files the test has written."""
    folder = palestra.folder / "files/some/game"
    folder.mkdir(parents=True)
    visitors = []
    with serving_files(palestra.folder / "files") as address:

        def visit(**device):
            visitors.append(Visitor(browser.new_context(**device), f"{address}/some/game/", palestra))
            return visitors[-1]

        yield folder, visit
        for visitor in visitors:
            visitor.page.context.close()
            assert visitor.faults == []


@pytest.fixture
def game_page(published):
    folder, visit = published
    shutil.copytree(PACKAGE, folder / "palestra")
    (folder / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    (folder / "worker.js").write_text(WORKER)
    return visit().page


@pytest.fixture
def site(published):
    folder, visit = published
    shutil.copytree(SITE, folder, dirs_exist_ok=True)
    return folder, visit


def thread_seconds(tools):
    """The CPU time of the page's thread, which other work on the machine does not add to."""
    return next(one["value"] for one in tools.send("Performance.getMetrics")["metrics"] if one["name"] == "ThreadTime")


@pytest.mark.parametrize("name", [name for name, case in parity.CASES.items() if not case.policy])
def test_a_page_gets_the_servers_moves_and_quickly(palestra, game_page, name):
    corpus = parity.corpus_of(palestra, name, 300)
    requests = [question["request"] | {"seed": str(question["request"]["seed"])} for question in corpus]
    game_page.evaluate(OPEN_PLAYER, [parity.CASES[name].game, json.dumps(requests)])
    tools = game_page.context.new_cdp_session(game_page)
    tools.send("Performance.enable")
    before = thread_seconds(tools)
    moves = game_page.evaluate("answerAll()")
    milliseconds = 1000 * (thread_seconds(tools) - before) / len(corpus)
    print(f"{name}: {milliseconds:.2f} ms a move")
    assert moves == [question["answer"]["move"] for question in corpus]
    assert name != "truco" or 0 < milliseconds <= 1


def test_a_worker_gets_the_servers_answer(palestra, game_page):
    (question,) = parity.make_corpus(palestra, "truco", 1)
    request = question["request"]
    assert game_page.evaluate(ASK_A_WORKER, [request["view"], str(request["seed"])]) == question["answer"]


def test_the_site_lists_what_the_server_does(palestra):
    assert json.loads((SITE / "local/games.json").read_text()) == Server(palestra).call("GET", "/v1/games")


def play_with_advice(visitor, fields):
    """Plays a match, with a hint at its first turns. Returns all that the page showed of it."""
    page, hints = visitor.page, []
    visitor.start(**fields, seed=2)
    while visitor.is_asked():
        if len(hints) < 4 and visitor.offered() and not page.is_visible(".go-on"):
            page.keyboard.press("h")
            page.wait_for_selector("[data-chance]")
            hints.append(page.eval_on_selector_all("[data-chance]", "all => all.map(each => each.dataset.chance)"))
        visitor.answer("quiero", "truco", "corto", "ordago")
    result, (record, _) = visitor.result(), visitor.saved_record()
    page.click("text=Review")
    page.wait_for_selector(".costly")
    return hints, result, record, page.locator(".costly").all_inner_texts()


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "truco", "truco__rules__target": 9},
        {
            "game": "truco",
            "truco__variant": "pairs",
            "truco__pairs__rules__senas": False,
            "truco__pairs__rules__target": 5,
        },
        {"game": "mus", "mus__rules__senas": False, "mus__rules__target": 20},
    ],
    ids=["truco", "pairs", "mus"],
)
def test_a_match_on_the_site_has_the_moves_hints_and_review_of_a_served_one(site, visit, fields):
    _, visit_site = site
    assert play_with_advice(visit_site(), fields) == play_with_advice(visit(), fields)


def test_the_ladders_champion_is_fetched_only_for_its_table_and_again_after_a_failure(site):
    folder, visit_site = site
    file = folder / "local/champions/clash_ladder.safetensors"
    whole = file.read_bytes()
    file.write_bytes(whole[:1000])
    visitor = visit_site()
    visitor.choose(game="clash", clash__variant="ladder")
    visitor.page.click(".start")
    visitor.page.wait_for_selector(".problem")
    assert ["clash_ladder.safetensors" in fault for fault in visitor.faults] == [True]
    visitor.faults.clear()
    file.write_bytes(whole)
    visitor.start()
    visitor.page.wait_for_selector(".own .unit.ready")
