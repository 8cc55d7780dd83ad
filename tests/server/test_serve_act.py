"""POST /v1/act, and the players that it offers."""

import json
import math
import shutil
from collections import Counter

import pytest
from client import ACT, Server
from harness import DATA, ENDLESS, ROOT, wait_for

PERSON = {"person": ""}


@pytest.fixture
def server(palestra):
    return Server(palestra)


def view_with(**changes):
    return ACT["view"] | changes


def test_a_seed_repeats_a_move_and_seeds_sample_the_policy(palestra):
    server = Server(palestra, "--dev")
    moves = [server.act(seed=seed, game_id="a game/1") for seed in range(300)]
    assert moves[:20] == [server.act(seed=seed) for seed in range(20)]
    explanations = server.call("GET", "/api/dev/games/a%20game%2F1")["explanations"]
    assert [one["move"] for one in explanations] == moves
    counts = Counter(moves)
    assert len(counts) > 1
    for choice in explanations[0]["probabilities"]:
        assert counts[choice["move"]] / 300 == pytest.approx(choice["probability"], abs=0.1)


def test_a_level_is_a_name_or_a_number_from_0_to_1(server):
    def moves(**choice):
        return [server.act(seed=seed, **choice) for seed in range(60)]

    assert moves(level=0.4) == moves(level="normal") == moves(player="champion:0.4") != moves(level=1) == moves()
    assert "from 0 to 1" in str(server.call("POST", "/v1/act", ACT | {"level": 1.5}, status=422))


def test_without_dev_no_explanations_are_shown(server):
    server.act(game_id="g")
    assert server.raw("GET", "/api/dev/games/g")[0].status == 404


@pytest.mark.parametrize("game", ["truco", "mus", "clash", "kuhn", "leduc"])
def test_every_player_makes_legal_moves_from_a_tables_views(server, game):
    (listed,) = [one for one in server.call("GET", "/v1/games")["games"] if one["name"] == game]
    players = [{"player": player["name"]} for player in listed["players"]]
    players += [
        {"player": player["name"], "level": level} for player in listed["players"] for level in player["levels"]
    ]
    rules = {"senas": True} if game == "mus" else {}
    server.checked = game != "clash"
    moves = []

    def ask(shown):
        request = {"game": game, "view": shown["view"], "seed": len(moves)} | players[len(moves) % len(players)]
        moves.append(server.call("POST", "/v1/act", request)["move"])
        return moves[-1]

    for seed in range(100):
        server.open(game, PERSON, *["random"] * (listed["seats"] - 1), rules=rules, seed=seed)[0].play_out(ask)
        if len(moves) > 5 * len(players):
            break
    assert len(set(moves)) > 1


def test_the_champion_wins_through_the_server_as_it_does_in_a_match(palestra):
    server, games, wins = Server(palestra, checked=False), 400, 0
    seeds = iter(range(10**9))
    for game in range(games):
        seat = game % 2
        seats = server.open("truco", *[PERSON, "muerte-normal"][:: 1 - 2 * seat], seed=game // 2)
        wins += seats[seat].play_out(lambda shown: server.act(view=shown["view"], seed=next(seeds)))["winner"] == seat
    rate = palestra.json("match", "truco", "champion", "muerte-normal", "--games", 10_000)["win_rate"]
    assert wins / games == pytest.approx(rate, abs=2 * math.sqrt(rate * (1 - rate) / games))


def test_clash_takes_a_buildabot_state(server):
    def unit(name, x, y):
        return {"unit": {"name": name, "category": "troop"}, "position": {"bbox": [0] * 4, "tile_x": x, "tile_y": y}}

    towers = [f"{lane}_{side}_princess_hp" for lane in ("left", "right") for side in ("ally", "enemy")]
    state = {
        "allies": [unit("archer", 3, 15)],
        "enemies": [unit("giant", 3, 10), unit("minipekka", 3, 11)],
        "numbers": {"elixir": {"bbox": [0] * 4, "number": 10}} | {tower: {"number": 1.0} for tower in towers},
        "cards": [{"name": name} for name in ("arrows", "minipekka", "knight", "skeletons", "musketeer")],
        "ready": [0, 1, 2, 3],
        "screen": "in_game",
    }
    plays = [server.act(game="clash", view=state, seed=seed).split() for seed in range(40)]
    assert {play[0] for play in plays} <= {"wait", "mini_pekka", "knight", "skeletons", "musketeer"}
    columns = [int(play[1]) for play in plays if play != ["wait"]]
    assert sum(column < 10 for column in columns) > len(columns) / 2  # it defends the lane under attack
    state["enemies"] = [unit("balloon", 3, 10)]
    assert server.act(game="clash", view=state | {"ready": []}) == "wait"
    state["cards"][1] = {"name": "balloon"}
    assert "'balloon' is not in this rule set" in server.refuses(422, game="clash", view=state)


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"view": view_with(hand=["6b", "6b", "2o"])}, 422, "6b"),
        ({"view": view_with(moves=["0:4c", "1:quiero"])}, 422, "quiero"),
        ({"view": view_with(scores=[3, 15])}, 422, "score"),
        ({"view": view_with(moves=[])}, 422, "seat"),
        ({"view": view_with(rules={"flour": True})}, 422, "did you mean 'flor'"),
        ({"view": []}, 422, "'view' must be an object"),
        ({"game": "chess"}, 422, "chess"),
        ({"player": "nobody"}, 404, "has no player 'nobody'"),
        ({"player": str(ROOT / "policies/trained/truco.safetensors")}, 404, "has no player"),
        ({"player": "bully", "level": "easy"}, 422, "only a policy has levels"),
        ({"player": "champion:easy", "level": "hard"}, 422, "given twice"),
        ({"level": "insane"}, 422, "insane"),
        ({"seed": -1}, 422, "'seed'"),
        ({"sead": 1}, 400, "did you mean 'seed'"),
        (
            {"game": "clash", "view": {"rules": {"rule_set": str(ROOT / "config/clash/literal.toml")}}},
            422,
            "literal or ladder here",
        ),
        ({"game": "clash", "view": {"rules": {"rule_set": "literal"}}}, 422, "trained for other rules"),
    ],
)
def test_a_bad_request_is_told_its_cause(server, request_, status, cause):
    assert cause in server.refuses(status, **request_)
    assert server.act(game="TRUCO", player="Champion:Easy", view=view_with(hand=["6B", "5b", "2o"]))


@pytest.mark.parametrize(("game", "seats"), [("truco", 2), ("mus", 4), ("clash", 2), ("leduc", 2)])
def test_whole_numbers_may_be_written_with_a_point(server, game, seats):
    def with_points(value):
        return json.loads(json.dumps(value), parse_int=float)

    rules = {"target": 30} if game == "truco" else {}
    seat = server.open(game, PERSON, *["random"] * (seats - 1), **with_points({"rules": rules, "seed": 2}))[0]
    shown = seat.call(tail="?since=0.0")
    request = {"game": game, "player": "random", "seed": 5, "view": shown["view"]}
    assert server.act(**with_points(request)) == server.act(**request)
    assert "whole number" in server.refuses(422, **request | {"seed": 5.5})


def test_more_players_may_be_named(palestra):
    (palestra.folder / "tuned.toml").write_text('bot = "muerte-hard"\nfold.least_stake = 5\n')
    server = Server(palestra, f"Old={DATA / 'format-1'}", "tuned=tuned.toml", "weak=champion:easy")
    assert all(server.act(player=name) for name in ("old", "tuned", "weak"))
    assert "trained for other rules" in server.refuses(422, player="old", view=view_with(rules={"target": 30}))
    assert "is no player of any game" in palestra.run("serve", "x=nobody", status=2).stderr
    assert "is not NAME=PLAYER" in palestra.run("serve", "champion", status=2).stderr


def decisions_of(server, name):
    games = {game["name"]: game for game in server.call("GET", "/v1/games")["games"]}
    return next(player["decisions"] for player in games["truco"]["players"] if player["name"] == name)


def test_a_run_is_followed_as_it_trains_without_a_dropped_request(palestra):
    palestra.start_training(*ENDLESS).keeps_training()
    server, seen = Server(palestra, "live=run"), set()
    wait_for(lambda: server.act(player="live") and (seen.add(decisions_of(server, "live")) or len(seen) == 3))


def test_a_swap_changes_no_game_in_progress_and_a_bad_file_changes_nothing(palestra):
    file = shutil.copy(DATA / "format-1/policy.safetensors", palestra.folder / "mine.safetensors")
    server = Server(palestra, f"mine={file}")
    before, during = (server.open("truco", PERSON, "mine", seed=5)[0] for _ in range(2))
    before.play_out()
    old = decisions_of(server, "mine")
    for bad in (file.read_bytes()[:1000], (ROOT / "policies/trained/mus.safetensors").read_bytes()):
        failures = server.process.log().count("keeps its old policy")
        file.write_bytes(bad)
        wait_for(lambda failures=failures: server.process.log().count("keeps its old policy") > failures)
        assert server.act(player="mine")
        assert decisions_of(server, "mine") == old
    shutil.copy(ROOT / "policies/trained/truco.safetensors", file)
    wait_for(lambda: decisions_of(server, "mine") != old)
    after = server.open("truco", PERSON, "mine", seed=5)[0]
    for seat in (during, after):
        seat.play_out()
    assert before.call(tail="/record") == during.call(tail="/record") != after.call(tail="/record")


def test_calls_that_come_together_get_the_moves_that_they_would_alone(server):
    alone = [server.act(seed=seed) for seed in range(32)]
    connections = [type(server.connection)(*server.address) for _ in alone]
    for connection in connections:
        connection.connect()
    for _ in range(20):
        for seed, connection in enumerate(connections):
            connection.request("POST", "/v1/act", json.dumps(ACT | {"seed": seed}).encode())
        assert [json.load(connection.getresponse())["move"] for connection in connections] == alone
    for connection in connections:
        connection.close()
    metrics = server.metrics()
    assert metrics["serve_batch_size_count"] == metrics["serve_batch_size_sum"] == 21 * len(alone)
