"""`palestra.load`, asked about views as the server is."""

import copy
import os
import pickle

import palestra
import pytest
from client import Server
from harness import DATA

VIEW = {"seat": 1, "mano": 0, "scores": [3, 7], "hand": ["10b", "4c", "5o"], "moves": ["0:4e"]}
from_the_build = pytest.mark.skipif(bool(os.environ.get("PALESTRA_WHEEL")), reason="it needs more than the package")


@pytest.fixture
def server(program):
    yield Server(program, checked=False)
    program.kill_all()


@from_the_build
@pytest.mark.parametrize(
    ("game", "rules", "name", "more"),
    [
        ("truco", {"flor": True}, "champion", {"level": "hard", "style": "bluffer"}),
        ("truco", {"players": 4}, "champion", {"style": "cautious"}),
        ("truco", {}, "muerte-hard", {}),
        ("mus", {"senas": True}, "champion", {"level": "adaptive", "adaptation": {"results": ["loss", "loss"]}}),
        ("mus", {}, "profesional", {}),
        ("clash", {}, "champion", {"style": "bold"}),
        ("clash", {"rule_set": "ladder"}, "strategist", {}),
        ("leduc", {}, "random", {}),
    ],
)
def test_a_player_answers_as_the_server_does(server, game, rules, name, more):
    player = palestra.load(name, game, rules=rules if game == "clash" else None)
    seat = server.open(
        game, {"person": ""}, *["random"] * (3 if game == "mus" or "players" in rules else 1), rules=rules, seed=1
    )[0]
    for seed in range(20):
        if (shown := seat.call())["over"]:
            break
        answer = player.ask(shown["view"], seed=seed, **more)
        request = {"game": game, "player": name, "view": shown["view"], "seed": seed}
        assert answer == server.call("POST", "/v1/act", request | more)
        seat.move(answer["move"])
    assert seed > 0


def test_act_gives_a_move_for_a_view_from_a_champion_a_bot_or_a_file():
    players = [("champion:cautious", "truco"), ("bully", "truco"), (DATA / "format-1/games/truco.safetensors",)]
    legal = {*VIEW["hand"], "envido", "real_envido", "falta_envido", "truco", "mazo"}
    assert {palestra.load(*player, seed=1).act(VIEW) for player in players} <= legal


def test_a_copy_keeps_its_style_and_its_adaptive_level():
    def moves(player):
        return [player.act(VIEW) for _ in range(100)]

    bluffer = palestra.load("champion:0.9:bluffer", "truco", seed=1)
    copies = [copy.deepcopy(bluffer), pickle.loads(pickle.dumps(bluffer))]
    assert (
        moves(bluffer) == moves(copies[0]) == moves(copies[1]) != moves(palestra.load("champion:0.9", "truco", seed=1))
    )
    adaptive = pickle.loads(pickle.dumps(palestra.load("champion:adaptive", "truco")))
    assert adaptive.ask(VIEW, adaptation={"results": ["win"]})["adaptation"]["level"] == 0.7
    with pytest.raises(ValueError, match="call ask"):
        adaptive.act(VIEW)


def test_bad_input_is_named_and_the_player_stays_usable():
    player = palestra.load("champion", "truco")
    for view, more, cause in [
        (VIEW | {"hand": ["10b", "10b", "5o"]}, {}, "twice"),
        (VIEW | {"rules": {"target": 1000}}, {}, "'target'"),
        (VIEW, {"style": "rude"}, "'rude'"),
        (VIEW, {"seed": -1}, "'seed'"),
        (VIEW, {"level": "adaptive", "adaptation": {"level": float("nan")}}, "not JSON"),
    ]:
        with pytest.raises(ValueError, match=cause):
            player.ask(view, **more)
    with pytest.raises(TypeError, match="view"):
        player.ask("5b")
    assert player.act(VIEW)


def test_a_style_plays_in_an_environment_and_a_bluffer_needs_more_than_an_observation():
    env = palestra.make("truco", opponent="champion:bluffer")
    observation, _ = env.reset(seed=1)
    mask = env.unwrapped.action_masks()
    assert mask[palestra.load("champion:bold", "truco").act(observation, mask)]
    with pytest.raises(ValueError, match="needs the seat's view"):
        palestra.load("champion:bluffer", "truco").act(observation, mask)
