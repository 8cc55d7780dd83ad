"""Each champion sits down under every option that the web lobby offers."""

import json
import re

import pytest
from client import Server
from harness import ROOT

LOBBY = (ROOT / "clients/web/games.js").read_text()


def choices(written, limits):
    if written == "ranged":
        return range(limits["least"], limits["most"] + 1)
    return [False, True] if written == "flag" else json.loads(written)


def offered(game, limits):
    """Each option's values, first under the game's usual rules and then under each of its variants."""
    entry = re.search(rf"^  {game}: \{{.*?^  \}}", LOBBY, re.DOTALL | re.MULTILINE)[0]
    return [
        {
            key: choices(values, limits.get(key))
            for key, values in re.findall(r'([\w.]+)"?: (flag|ranged|\[.*?\])', options)
        }
        for options in re.findall(r"options: \{(.*?)\}", entry, re.DOTALL)
    ]


def nested(key, value):
    section, _, rest = key.partition(".")
    return {section: nested(rest, value) if rest else value}


@pytest.mark.parametrize(
    ("game", "seats", "variant", "base"),
    [
        ("truco", 2, 0, {}),
        ("truco", 4, 1, {"players": 4}),
        ("mus", 4, 0, {}),
        ("clash", 2, 0, {}),
        ("clash", 2, 1, {"rule_set": "ladder", "seat0": {"deck": "random"}, "seat1": {"deck": "golem"}}),
    ],
)
def test_the_champion_takes_each_option(palestra, game, seats, variant, base):
    server = Server(palestra, checked=False)
    listed = next(each for each in server.call("GET", "/v1/games")["games"] if each["name"] == game)
    options = offered(game, [listed, *listed.get("variants", [])][variant]["limits"])[variant]
    assert options
    for key, values in options.items():
        for value in values:
            rules = base | nested(key, value) | ({"real31": True} if key == "real31_any_figure" else {})
            seat = server.open(game, {"person": ""}, *["champion"] * (seats - 1), rules=rules)[0]
            assert not seat.call()["over"]
