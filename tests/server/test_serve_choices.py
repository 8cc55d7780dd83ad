"""Styles and the adaptive level in requests, the limits of rules, and the codes of errors."""

import re

import pytest
from client import ACT, Server
from harness import ROOT

ANA = {"person": "Ana"}
WEAK = ACT["view"] | {"hand": ["10b", "4c", "5o"], "moves": ["0:4e"]}


@pytest.fixture
def server(palestra):
    return Server(palestra)


def moves(server, **request):
    return [server.act(seed=seed, view=WEAK, **request) for seed in range(60)]


def test_a_style_goes_in_the_name_or_in_its_own_key(server):
    bluffs = moves(server, style="bluffer", level=0.9)
    assert bluffs == moves(server, player="champion:0.9:bluffer") == moves(server, player="champion:bluffer", level=0.9)
    assert sum(not move[0].isdigit() for move in bluffs) > sum(
        not move[0].isdigit() for move in moves(server, level=0.9)
    )
    assert "given twice" in server.refuses(422, player="champion:bold", style="bold")


def test_the_adaptive_level_plays_at_the_level_that_it_answers_with(server):
    request = ACT | {"level": "adaptive"}
    adaptation = server.call("POST", "/v1/act", request)["adaptation"]
    adaptation["results"].append("loss")
    after = server.call("POST", "/v1/act", request | {"adaptation": adaptation})["adaptation"]
    assert after == {"level": 0.1, "matches": 1, "results": []}
    assert moves(server, level="adaptive", adaptation=adaptation) == moves(server, level=0.1) != moves(server)


def test_the_games_list_their_styles_and_the_limits_that_they_enforce(server):
    games = {game["name"]: game for game in server.call("GET", "/v1/games")["games"]}
    styles = {(name, one["name"]): one["styles"] for name, game in games.items() for one in game["players"]}
    assert styles["mus", "champion"] == ["bold", "cautious", "bluffer"]
    assert (styles["clash", "champion"], styles["truco", "bully"]) == (["bold", "cautious"], [])
    for name in ("truco", "mus"):
        limits, seats = games[name]["limits"]["target"], [ANA] * games[name]["seats"]
        for end, step in (("least", -1), ("most", 1)):
            server.open(name, *seats, rules={"target": limits[end]})
            request = {"game": name, "seats": seats, "rules": {"target": limits[end] + step}}
            error = server.call("POST", "/v1/tables", request, 422)
            assert (error["code"], error["params"]) == ("out_of_range", limits | {"key": "target"})


def test_each_error_has_its_code(server):
    for change, status, code, params in [
        ({"player": "nobody"}, 404, "unknown_player", {"player": "nobody"}),
        ({"level": "best"}, 422, "bad_level", None),
        ({"style": "rude"}, 422, "bad_style", None),
        ({"player": "bully", "style": "bold"}, 422, "bad_style", None),
        ({"adaptation": {}}, 422, "bad_adaptation", None),
        ({"level": "adaptive", "adaptation": {"results": [1]}}, 422, "bad_adaptation", None),
        ({"view": ACT["view"] | {"seat": 0}}, 422, "bad_view", None),
        ({"view": {"rules": {"flower": True}}}, 422, "bad_rules", None),
        (
            {"game": "clash", "view": {"rules": {"rule_set": "literal"}}},
            422,
            "unfamiliar_rules",
            {"player": "champion"},
        ),
        ({"game_id": "x" * 65}, 422, "name_too_long", {"most": 64}),
        ({"colour": 1}, 400, "bad_request", None),
    ]:
        error = server.call("POST", "/v1/act", ACT | change, status)
        assert (error["code"], error.get("params")) == (code, params), error
    assert server.open("truco", ANA, "bully", seed=1)[0].move("vale_cuatro", 409)["code"] == "illegal_move"
    assert server.call("POST", "/v1/replay", {"record": {}}, 422)["code"] == "bad_record"


def test_the_manual_lists_every_code():
    source = "".join(file.read_text() for file in (ROOT / "server").glob("*.?pp"))
    codes = set(re.findall(r'\b[45]\d\d,\s*"([a-z_]+)"[,)]|status, "([a-z_]+)"|: return "([a-z_]+)";', source))
    section = (ROOT / "docs/serving.md").read_text().partition("### Errors")[2].partition("\n#")[0]
    rows = re.findall(r"^\| \d{3}[^|]*\| ([^|]*)\|", section, re.MULTILINE)
    assert {"".join(groups) for groups in codes} == set(re.findall(r"`(\w+)`", " ".join(rows)))
