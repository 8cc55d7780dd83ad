"""Recurrent, convolutional and attending policies, in every place that a policy plays."""

import itertools
import json
import re
import signal

import pytest
from client import ACT, Server
from harness import DATA, ROOT, UPDATE

GRU = ("--set", "network.core=gru")
TRUCO_GRU = DATA / "layers-1/truco.safetensors"
CLASH_GRU = DATA / "layers-1/clash.safetensors"
CLASH = ["game=clash", "network.entities=attention", "ppo.target_entropy=0.01"]
PERSON = {"person": ""}


@pytest.mark.parametrize("options", [["ppo.critic=state"], ["ppo.critic=action"], CLASH])
def test_a_serial_run_is_the_same_whether_or_not_it_is_resumed(palestra, options):
    constant = ["ppo.learning_rate=1e-3", "ppo.entropy=0.01", "pool.share=0", "evaluation.players=[]"]
    run = ("train", "tiny.toml", "--serial", *GRU, *(word for one in options + constant for word in ("--set", one)))
    palestra.run(*run, "--out", "whole")
    palestra.run(*run, "--out", "run", "--decisions", 5 * UPDATE)
    palestra.run(*run, "--out", "run", "--decisions", 8 * UPDATE)
    assert palestra.files("run")["policy.safetensors"] == palestra.files("whole")["policy.safetensors"]


def test_exploiters_and_records_train_a_recurrent_policy(palestra):
    palestra.run("match", "truco", "bully", "muerte-normal", "--games", 50, "--record", "games.jsonl")
    options = ["imitation.records=games.jsonl", "imitation.until=0.3", "exploiters.every=2", "exploiters.updates=2"]
    words = [word for option in options for word in ("--set", option)]
    assert palestra.json("train", "tiny.toml", "--out", "run", *GRU, *words)["finished"]
    exploit = palestra.start("exploit", "truco", "run", "--decisions", 8192, "--games", 100, "--json")
    assert 0 < json.loads(exploit.end()[1])["win_rate"] < 1  # its status says whether so short a run found anything


def test_a_remote_worker_sends_its_states(palestra):
    endpoint = palestra.free_endpoint()
    learner = palestra.start_training(*GRU, "--workers", 0, "--listen", endpoint)
    palestra.start("worker", "--connect", endpoint, "--workers", 1)
    status, summary = learner.end()
    assert (status, json.loads(summary)["finished"]) == (0, True)
    assert "malformed" not in learner.log()


def test_ranks_take_the_layers_of_the_policy_that_they_start_from(palestra):
    palestra.run("train", "tiny.toml", "--out", "first", *GRU, "--decisions", UPDATE)
    ranks = [palestra.start_training("--set", "start_from=first", launcher=one) for one in palestra.as_ranks(2)]
    assert [rank.end()[0] for rank in ranks] == [0, 0], ranks[1].log()
    refusal = palestra.run("train", "tiny.toml", "--out", "run", "--set", "network.core=none", status=2).stderr
    assert "it has another network" in refusal


def reasons_at_a_table(palestra, game, policy, restart):
    """A person plays the first legal move, and then at random. Gives the match's record and the policy's reasons."""
    serving = (f"mine={policy}", "--dev", "--memory", f"memory-{restart}")
    server = Server(palestra, *serving, checked=False)
    seat = server.open(game, PERSON, "mine", seed=3)[0]
    for _ in range(6):
        seat.move(seat.call()["legal"][0])
    if restart:
        server.process.end(signal.SIGKILL)
        server = Server(palestra, *serving, checked=False)
        seat = seat.at(server)
    seat.play_out()
    return seat.call(tail="/record"), server.call("GET", f"/api/dev/games/{seat.table}")["explanations"], server


@pytest.mark.parametrize(("game", "policy"), [("truco", TRUCO_GRU), ("clash", CLASH_GRU)])
def test_a_table_its_restart_act_and_replay_all_reach_the_same_states(palestra, game, policy):
    record, reasons, server = reasons_at_a_table(palestra, game, policy, restart=False)
    values = [one["value"] for one in reasons]
    _, later, _ = reasons_at_a_table(palestra, game, policy, restart=True)
    assert 5 < len(later) < len(reasons)
    assert [one["value"] for one in later] == values[-len(later) :]

    def asked(name, keep):
        state = ""
        for one in reasons[:60]:
            request = {"game": game, "player": "mine", "view": one["view"], "game_id": name, "state": state}
            answer = server.call("POST", "/v1/act", request)
            state = answer["state"] if keep else ""
        return [one["value"] for one in server.call("GET", f"/api/dev/games/{name}")["explanations"]]

    assert asked("kept", True) == values[:60] != asked("lost", False)
    (palestra.folder / "game.jsonl").write_text(json.dumps(record))
    replayed = palestra.json("replay", "game.jsonl", "--explain", policy)["explanations"]
    listed = [one["value"] for one in reasons if one["move"] not in ("", "wait")]
    assert [one["value"] for one in replayed if one["played"].startswith("1:")] == listed


def test_a_forced_move_leaves_the_state_as_it_was(palestra):
    server = Server(palestra, f"mine={CLASH_GRU}", "--dev", checked=False)
    seat, states = server.open("clash", PERSON, "idle")[0], [""]
    for _ in range(30):
        request = {"game": "clash", "view": seat.call()["view"]}
        answer = server.call("POST", "/v1/act", request | {"player": "mine", "state": states[-1], "game_id": "g"})
        states.append(answer["state"])
        seat.move(server.call("POST", "/v1/act", request | {"player": "spammer"})["move"])
    forced = [len(one["probabilities"]) == 1 for one in server.call("GET", "/api/dev/games/g")["explanations"]]
    assert [before == after for before, after in itertools.pairwise(states)] == forced
    assert set(forced) == {True, False}


def test_a_state_that_is_missing_damaged_or_anothers_is_refused(palestra):
    palestra.run("train", "tiny.toml", "--out", "twin", *GRU, "--decisions", UPDATE)
    server = Server(palestra, f"mine={TRUCO_GRU}", "twin=twin")
    state = server.call("POST", "/v1/act", ACT | {"player": "mine", "state": ""})["state"]
    assert server.call("POST", "/v1/act", ACT | {"player": "mine:easy", "state": state})["state"] != state
    assert "has a recurrent state" in server.refuses(422, player="mine")
    assert "from another policy" in server.refuses(422, player="twin", state=state)
    assert "has no recurrent state" in server.refuses(422, player="champion", state=state)
    assert f"this policy's have {len(state)}" in server.refuses(422, player="mine", state=state[:-8])
    for ending in ("7fc00000", "40000000", "-0000000", "0000000g"):
        assert "damaged" in server.refuses(422, player="mine", state=state[:-8] + ending)
    assert server.call("POST", "/v1/act", ACT | {"player": "bully", "state": ""})["state"] == ""


@pytest.mark.parametrize("start", ["champion", CLASH_GRU])
def test_a_run_starts_from_a_policy_that_knows_fewer_cards(palestra, start):
    """With the new cards in nobody's deck, it must play as it did."""
    (goblins,) = re.findall(r"```toml\n(base = .*?)\[decks\]", (ROOT / "docs/clash.md").read_text(), re.DOTALL)
    (palestra.folder / "more.toml").write_text(goblins)
    options = ["rules.rule_set=more.toml", f"start_from={start}", "ppo.learning_rate=0", "evaluation.players=[]"]
    options += ["ppo.update=64", "rollout.parcel=64"]
    options += [] if start == "champion" else ["network.hidden=[8]", "network.target_hidden=4"]
    palestra.run("train", "clash", "--out", "run", "--decisions", 64, *(w for one in options for w in ("--set", one)))

    def moves(player, *rules):
        palestra.run("match", "clash", player, "heuristic", "--games", 2, "--record", "games.jsonl", *rules)
        return [json.loads(line)["moves"] for line in (palestra.folder / "games.jsonl").read_text().splitlines()]

    assert moves("run", "--set", "rule_set=more.toml") == moves(start)
    refusal = palestra.run("train", "clash", "--out", "back", "--set", "start_from=run", status=2).stderr
    assert "no longer has" in refusal
    assert "spear_goblins" in refusal


def test_a_stored_run_keeps_its_perceptron_on_a_board(palestra):
    """Its options say nothing of images."""
    game = "pettingzoo:classic/connect_four-v3"
    small = ("--set", "ppo.update=256", "--set", "rollout.parcel=256", "--set", "evaluation.games=2")
    palestra.run("train", game, "--out", "run", "--decisions", 256, "--set", "network.images=mlp", *small)
    config = palestra.folder / "run/config.toml"
    config.write_text(re.sub(r"(?m)^(images|entities|core) = .*\n", "", config.read_text()))
    assert "images" not in config.read_text()
    assert palestra.json("train", game, "--out", "run", "--decisions", 512)["resumed_from"] == 256
    palestra.run("train", game, "--out", "next", "--decisions", 256, "--set", "start_from=run", *small)
    assert 'images = "mlp"' in (palestra.folder / "next/config.toml").read_text()
    assert 'images = "conv"' in palestra.run("config", game).stdout


def test_stored_policies_of_each_layer_play_as_they_did(palestra):
    for game, name, least in [("pettingzoo:classic/connect_four-v3", "connect_four", 0.65), ("truco", "truco", 0.8)]:
        assert (
            palestra.json("match", game, DATA / f"layers-1/{name}.safetensors", "random", "--games", 200)["win_rate"]
            > least
        )


def test_the_benchmark_compares_both_executors(palestra):
    figures = palestra.json("bench", "network", "tiny.toml", *GRU)
    assert 0 < figures["largest_difference_millionths"] < 100
    assert figures["speedup_batch_1"] == pytest.approx(figures["libtorch_ns_batch_1"] / figures["native_ns_batch_1"])
