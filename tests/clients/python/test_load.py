"""`palestra.load`, and the C library, on policies of outside environments and of the built-in games."""

import copy
import ctypes
import json
import os
from pathlib import Path

import gymnasium
import numpy as np
import palestra
import pytest
from harness import BINARY, DATA

PENDULUM = DATA / "outside-1/pendulum.safetensors"
KUHN = DATA / "outside-1/kuhn_poker.safetensors"
from_the_build = pytest.mark.skipif(bool(os.environ.get("PALESTRA_WHEEL")), reason="it needs more than the package")


def test_a_stored_policy_swings_the_pendulum_up():
    policy, env, total = palestra.load(PENDULUM, seed=1), gymnasium.make("Pendulum-v1"), 0
    assert policy.game == "gymnasium:Pendulum-v1"
    for seed in range(5):
        observation, _ = env.reset(seed=seed)
        for _ in range(200):
            action = policy.act(observation)
            assert env.action_space.contains(action)
            observation, reward, *_ = env.step(action)
            total += reward
    assert total / 5 > -300  # random play earns about -1200


def test_a_champion_plays_from_its_environments_observations():
    policy, env, wins = palestra.load("champion", "truco", seed=1), palestra.make("truco", opponent="random"), 0
    for seed in range(60):
        (observation, _), over = env.reset(seed=seed), False
        while not over:
            observation, reward, over, *_ = env.step(policy.act(observation, env.unwrapped.action_masks()))
        wins += reward > 0
    assert wins > 45
    with pytest.raises(ValueError, match="needs its mask"):
        policy.act(observation)


def test_a_policy_of_clash_takes_a_state():
    policy = palestra.load("champion:hard", "clash")
    state = palestra.ClashRoyaleEngine("idle", "idle").get_state(0)
    assert state.action_mask()[policy.act(state)]
    with pytest.raises(TypeError, match="a State"):
        policy.act(np.zeros(3))


def test_bad_input_is_named_and_a_copy_draws_alike():
    policy = palestra.load(f"{PENDULUM}:0.5", seed=1)
    assert copy.deepcopy(policy).act([1, 0, 0]) == policy.act([1, 0, 0])
    for observation, cause in [([1, 0], "must have 3"), ([1, 0, np.nan], "NaN"), ("up", "only numbers")]:
        with pytest.raises(ValueError, match=cause):
            policy.act(observation)
    with pytest.raises(ValueError, match="name its game too"):
        palestra.load("champion")
    with pytest.raises(ValueError, match="is a bot"):
        palestra.load("bully", "truco")


@from_the_build
def test_exploit_agrees_with_openspiels_own_figure_for_what_act_plays(program):
    import pyspiel

    game, policy, table = pyspiel.load_game("kuhn_poker"), palestra.load(KUHN, seed=1), {}
    states = [game.new_initial_state()]
    for state in states:
        states += [state.child(action) for action in state.legal_actions()]
        if state.current_player() >= 0 and (key := state.information_state_string()) not in table:
            bets = np.mean([policy.act(state.information_state_tensor(), [1, 1]) for _ in range(3000)])
            table[key] = [(0, 1 - bets), (1, bets)]
    ours = program.json("exploit", "openspiel:kuhn_poker", KUHN)["exploitability"]
    assert ours == pytest.approx(pyspiel.exploitability(game, table), abs=0.01)
    assert 0.02 < ours < 0.3


@from_the_build
def test_the_c_library_takes_an_observation_and_a_mask():
    library = ctypes.CDLL(Path(BINARY).parents[1] / "embed/libpalestra.so")
    player, reply, file = ctypes.c_void_p(), ctypes.create_string_buffer(4096), KUHN.read_bytes()
    room = ctypes.c_size_t(len(reply))
    assert library.palestra_open_policy(file, ctypes.c_size_t(len(file)), None, ctypes.byref(player), reply, room) == 0

    def act(**view):
        return library.palestra_act(player, json.dumps(view).encode(), ctypes.c_uint64(1), reply, room), reply.value

    assert act(observation=[0] * 11, mask=[0, 1]) == (0, b"1")
    assert act(observation=[0] * 11, mask=[1, 0]) == (0, b"0")
    assert act(observation=[0]) == (7, b"'observation' has 1 numbers, and must have 11")
    library.palestra_close(player)
