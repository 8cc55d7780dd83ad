"""The Unity package, under Mono."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from client import ACT, Server
from harness import BINARY, ROOT

pytestmark = pytest.mark.system

MONO = Path(os.environ.get("PALESTRA_DEPS", ROOT / ".deps")) / "system/mono/bin"
BUILT = Path(BINARY).parents[1] / "unity/com.palestra.opponents"
CHECKS = Path(__file__).with_name("Checks.cs")


def output(*command, **options):
    options["env"] = {"PATH": f"{MONO}:/usr/bin:/bin"} | options.get("env", {})
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return shutil.copytree(BUILT, tmp_path_factory.mktemp("Packages") / BUILT.name)


@pytest.fixture(scope="module")
def check(package, tmp_path_factory):
    folder = tmp_path_factory.mktemp("checks")
    output("mcs", "-warnaserror", f"-out:{folder}/Checks.exe", CHECKS, *package.glob("Runtime/*.cs"))
    shutil.copy(package / "Plugins/Linux/x86_64/libpalestra.so", folder)
    return lambda *arguments, **options: output("mono", folder / "Checks.exe", *arguments, **options)


def test_a_fresh_project_plays_a_whole_match_by_the_manual(package, tmp_path):
    page = (ROOT / "docs/unity.md").read_text()
    program, commands = re.search(r"```csharp\n(.*?)```.*?```sh\n(.*?)```", page, re.DOTALL).groups()
    (tmp_path / "Game.cs").write_text(program)
    printed = output("sh", "-ec", commands, cwd=tmp_path, env={"PACKAGE": str(package)})
    assert re.fullmatch(r"Team [01] wins.\n", printed)


def test_the_package_is_whole_and_knows_the_librarys_statuses(package):
    assert json.loads((package / "package.json").read_text())["name"] == package.name
    sources = {file.name for file in (ROOT / "clients/csharp/Runtime").iterdir()}
    assert {file.name for file in (package / "Runtime").iterdir()} == sources
    assert "Standalone: Linux64" in (package / "Plugins/Linux/x86_64/libpalestra.so.meta").read_text()
    in_c = re.findall(r"^  PALESTRA_(\w+) = (\d+)", (ROOT / "clients/c/palestra.h").read_text(), re.MULTILINE)
    in_csharp = re.findall(r"(\w+) = (\d+),", (package / "Runtime/PalestraException.cs").read_text())
    assert in_csharp == [(name.title().replace("_", ""), number) for name, number in in_c]


@pytest.mark.parametrize("name", re.findall(r"public static void (\w+)\(\)\n", CHECKS.read_text())[1:])
def test_the_binding(check, name):
    check(name)


def test_answers_and_refusals_are_the_servers(check, palestra):
    view = ACT["view"]
    wrong = [{"view": view | {"moves": ["0:quiero"]}}, {"view": view | {"hand": ["ñ", "5b", "2o"]}}, {"view": []}]
    wrong += [{"view": view | {"rules": {"target": 99}}}, {"level": "brutal"}, {"style": "shy"}, {"seed": -1}]
    wrong += [{"level": "adaptive", "adaptation": {"level": 7}}]
    right = [{}, {"level": "easy"}, {"level": "0.35", "style": "bluffer"}, {"style": "bold"}, {"style": "cautious"}]
    right += [{"level": "adaptive", "adaptation": {"level": 0.2, "matches": 3, "results": ["win"]}}]
    seeded = [{"seed": 2**63 - 1 - seed} | request for request in right for seed in range(20)]
    requests = [{"view": view, "seed": 1} | request for request in wrong + seeded]

    def line(request):
        words = [str(request.get(key, "")) for key in ("seed", "level", "style")]
        return "\t".join(
            [*words, *(json.dumps(request[key]) if key in request else "" for key in ("adaptation", "view"))]
        )

    replies = check("AnswerLines", input="\n".join(map(line, requests))).splitlines()
    server = Server(palestra)
    for request, reply in zip(requests, replies, strict=True):
        body = json.dumps({"game": "truco", "player": "champion"} | request)
        answer = json.loads(server.raw("POST", "/v1/act", body)[1])
        assert (reply == f"error: {answer['error']}") if "error" in answer else (json.loads(reply) == answer), answer
    assert sum(reply.startswith("error") for reply in replies) == len(wrong)


def test_a_damaged_policy_is_refused_in_the_servers_words(check, palestra):
    policy = bytearray((ROOT / "policies/trained/truco.safetensors").read_bytes())
    policy[len(policy) // 2] ^= 1
    file = palestra.folder / "damaged.safetensors"
    file.write_bytes(policy)
    message = check("PrintRefusalOfPolicy", file)
    assert "checksum" in message
    assert message in palestra.run("serve", "--listen", ":0", f"mine={file}", status=1).stderr


@pytest.mark.parametrize(
    ("game", "rules", "player"),
    [
        ("truco", {"players": 4}, "champion:hard:cautious"),
        ("mus", {"senas": True}, "champion:bluffer"),
        ("clash", {}, ROOT / "policies/trained/clash.safetensors"),
        ("clash", {"rule_set": "ladder"}, "strategist"),
    ],
)
def test_a_match_ends_and_its_record_replays(check, palestra, game, rules, player):
    winner, record = check("PlayMatch", game, json.dumps(rules), player).splitlines()
    (palestra.folder / "match.jsonl").write_text(record)
    replayed = palestra.json("replay", "match.jsonl")
    assert (replayed["over"], replayed["winner"]) == (True, json.loads(winner))
