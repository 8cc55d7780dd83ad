"""The npm package in Node, installed in a project of its own, against the server."""

import gzip
import json
import os
import re
import shutil
import struct
from pathlib import Path

import parity
import pytest
from client import ACT, Server
from harness import DATA, ROOT
from wasm import PACKAGE, run_tool

pytestmark = pytest.mark.system

VIEW = ACT["view"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text("{}")
    tarball = run_tool(folder, "npm", "pack", "--offline", "--silent", PACKAGE).strip()
    run_tool(folder, "npm", "install", "--offline", "--no-audit", f"./{tarball}")
    for script in Path(__file__).parent.glob("*.mjs"):
        shutil.copy(script, folder)
    return folder


def ask(project, questions, method="act"):
    lines = [one | {"request": one["request"] | {"seed": str(one["request"]["seed"])}} for one in questions]
    replies = run_tool(project, "node", "ask.mjs", method, input="\n".join(map(json.dumps, lines)))
    return [json.loads(line) for line in replies.splitlines()]


def of_truco(player="champion", **request):
    return {"game": "truco", "player": player, "request": {"view": VIEW, "seed": 1} | request}


def served(server, question):
    body = {"game": question["game"], "player": question["player"]} | question["request"]
    return json.loads(server.raw("POST", "/v1/act", json.dumps(body))[1])


@pytest.mark.parametrize("name", parity.CASES)
def test_a_policy_has_the_servers_moves_and_probabilities(palestra, project, name):
    corpus = parity.corpus_of(palestra, name, int(os.environ.get("PALESTRA_PARITY_VIEWS", "300")))
    agreement = parity.compare(corpus, ask(project, corpus, "explain"))
    print(name, agreement)
    agreement.check()
    assert agreement.probabilities > len(corpus)
    assert ask(project, corpus[:300]) == [question["answer"] for question in corpus[:300]]


@pytest.mark.parametrize("name", parity.CASES)
def test_every_bot_has_the_servers_moves(palestra, project, name):
    server = Server(palestra)
    (game,) = [one for one in server.call("GET", "/v1/games")["games"] if one["name"] == parity.CASES[name].game]
    (entry,) = [one for one in game["variants"] if name.endswith(one["name"])] if "-" in name else [game]
    corpus = parity.make_corpus(palestra, name, 60, "random")
    bots = [player["name"] for player in entry["players"] if player["kind"] == "bot"]
    questions = [question | {"player": bot} for bot in bots for question in corpus]
    replies = ask(project, questions)
    assert all("move" in reply for reply in replies)
    assert replies == [served(server, question) for question in questions]


@pytest.mark.parametrize("name", parity.CASES)
def test_a_match_is_dealt_and_refereed_as_by_the_server(palestra, project, name):
    case = parity.CASES[name]
    arguments = [case.game, json.dumps(case.rules), str(2**63 - 5), case.sitters[0]]
    played = json.loads(run_tool(project, "node", "play.mjs", *arguments))
    (palestra.folder / "match.jsonl").write_text(played["record"])
    assert played["status"]["winner"] == palestra.json("replay", "match.jsonl")["winner"]
    server, record = Server(palestra, checked=False), json.loads(played["record"])
    assert record["seed"] == 2**63 - 5
    steps = server.call("POST", "/v1/replay", {"record": record, "since": 10**9})["next"]
    last = server.call("POST", "/v1/replay", {"record": record, "since": steps - 1})["steps"][0]
    assert played["scenes"] == last["scenes"]


def test_levels_styles_and_the_adaptive_level_are_the_servers(palestra, project):
    server = Server(palestra)
    choices = [{}, {"level": "easy"}, {"level": 0.35, "style": "bluffer"}, {"style": "bold"}, {"style": "cautious"}]
    choices += [{"player": "champion:hard:bold"}, {"level": "adaptive", "adaptation": {"results": ["loss"] * 9}}]
    questions = [of_truco(seed=seed, **choice) for choice in choices for seed in range(50)]
    replies = ask(project, questions)
    assert replies == [served(server, question) for question in questions]
    assert replies[-1]["adaptation"]["matches"] == 9
    assert len({str(replies[first : first + 50]) for first in range(0, len(replies), 50)}) > 4


def floats_in(state):
    """Their last bits may differ, since each C library has its own tanh."""
    return [number for (number,) in struct.iter_unpack(">f", bytes.fromhex(state[16:]))]


def test_a_recurrent_state_and_an_outside_environment_are_the_servers(palestra, project):
    recurrent, pendulum = DATA / "layers-1/truco.safetensors", DATA / "outside-1/pendulum.safetensors"
    server = Server(palestra, f"policy={recurrent}")
    state = served(server, of_truco("policy", state=""))["state"]
    (reply,) = ask(project, [of_truco(str(recurrent), state=state)])
    assert reply["state"] != state
    expected = served(server, of_truco("policy", state=state))
    assert reply["move"] == expected["move"]
    assert floats_in(reply["state"]) == pytest.approx(floats_in(expected["state"]), abs=1e-6)
    assert "move" in served(server, of_truco("policy", state=reply["state"]))

    swing = {"game": "gymnasium:Pendulum-v1", "request": {"view": {"observation": [0.6, 0.8, -1]}, "seed": 3}}
    (reply,) = ask(project, [swing | {"player": str(pendulum)}])
    expected = served(Server(palestra, f"policy={pendulum}"), swing | {"player": "policy"})
    assert reply["action"] == pytest.approx(expected["action"], abs=1e-5)


def test_bad_input_has_the_servers_message_and_the_player_goes_on(palestra, project):
    server = Server(palestra)
    bad = [
        ("bad_view", of_truco(view=VIEW | {"hand": ["6b", "6b", "2o"]})),
        ("bad_view", of_truco(view=VIEW | {"hand": ["ñ\0<b>", "6b", "2o"]})),
        ("bad_view", of_truco(view=VIEW | {"seat": 2**32 + 1})),
        ("bad_view", of_truco(view=VIEW | {"moves": []})),
        ("bad_view", of_truco(view=[])),
        ("bad_rules", of_truco(view=VIEW | {"rules": {"target": 2**32 + 30}})),
        ("bad_rules", of_truco(view=VIEW | {"rules": {"flower": True}})),
        ("bad_json", of_truco(view=json.loads("[" * 20 + "]" * 20))),
        ("unknown_name", of_truco(level="hardest")),
        ("unknown_name", of_truco(style="timid")),
        ("bad_state", of_truco(level="adaptive", adaptation={"level": 7})),
    ]
    replies = ask(project, [one for _, question in bad for one in (question, of_truco())])
    assert replies[::2] == [{"code": code, "error": served(server, question)["error"]} for code, question in bad]
    assert replies[1::2] == [served(server, of_truco())] * len(bad)


def test_a_damaged_policy_has_the_servers_message(palestra, project):
    whole = (ROOT / "policies/trained/truco.safetensors").read_bytes()
    past_32_bits = whole[:4] + b"\1" + whole[5:]  # the header's length
    for damaged in (b"", whole[:5000], whole[:-1] + bytes([whole[-1] ^ 1]), past_32_bits):
        file = palestra.folder / "damaged.safetensors"
        file.write_bytes(damaged)
        refused, after = ask(project, [of_truco(str(file)), of_truco()])
        assert refused["code"] == "bad_policy"
        assert refused["error"] in palestra.run("serve", "--listen", ":0", f"mine={file}", status=1).stderr
        assert "move" in after


def test_what_only_javascript_can_get_wrong(project):
    run_tool(project, "node", "--expose-gc", "behaviour.mjs")


def test_the_manuals_program_plays_a_whole_match(project):
    program = re.search(r"```js\n(.*?)```", (ROOT / "docs/browser.md").read_text(), re.DOTALL)[1]
    (project / "match.mjs").write_text(program)
    assert re.search(r"^Team [01] wins$", run_tool(project, "node", "match.mjs"), re.MULTILINE)


def test_all_that_truco_downloads_is_under_a_megabyte():
    files = [*PACKAGE.glob("*.js"), PACKAGE / "palestra.wasm", PACKAGE / "champions/truco.safetensors"]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) <= 1_000_000
