"""`palestra.load`, and the C library, on policies of outside environments and of the built-in games."""

import copy
import ctypes
import json
import os
import re
from pathlib import Path

import gymnasium
import numpy as np
import palestra
import pytest
from harness import BINARY, DATA, ROOT

PENDULUM = DATA / "outside-1/pendulum.safetensors"
KUHN = DATA / "outside-1/kuhn_poker.safetensors"
REPEAT = DATA / "layers-1/repeat_previous.safetensors"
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
    with pytest.raises(ValueError, match="is a bot, which needs a view"):
        palestra.load("bully", "truco").act([0])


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


def play_popgym(act):
    import popgym  # noqa: F401

    env, state, total = gymnasium.make("popgym-RepeatPreviousEasy-v0"), "", 0
    (observation, _), over = env.reset(seed=1), False
    while not over:
        action, state = act(observation, state)
        observation, reward, terminated, truncated, _ = env.step(action)
        total, over = total + reward, terminated or truncated
    return total


def test_a_recurrent_policy_hands_its_state_back():
    policy = palestra.load(REPEAT, seed=1)
    assert play_popgym(lambda observation, state: policy.act_with_state(observation, state=state)) > 0.9
    assert play_popgym(lambda observation, _: policy.act_with_state(observation, state="")) < 0
    with pytest.raises(ValueError, match="has a recurrent state"):
        policy.act(0)
    with pytest.raises(ValueError, match="the state has 5 characters"):
        policy.act_with_state(0, state="wrong")
    with pytest.raises(TypeError, match="state"):
        policy.act_with_state(0, state=None)


@from_the_build
def test_the_c_library_hands_a_state_back_and_keeps_it_through_a_failure():
    library = ctypes.CDLL(Path(BINARY).parents[1] / "embed/libpalestra.so")
    player, reply, file = ctypes.c_void_p(), ctypes.create_string_buffer(4096), REPEAT.read_bytes()
    room, seed, state = ctypes.c_size_t(len(reply)), ctypes.c_uint64(1), ctypes.create_string_buffer(8209)
    assert library.palestra_open_policy(file, ctypes.c_size_t(len(file)), None, ctypes.byref(player), reply, room) == 0

    def ask(view, state_room=8209, reply_room=room):
        return library.palestra_act_with_state(
            player, view, seed, state, ctypes.c_size_t(state_room), reply, reply_room
        )

    def act(observation, _):
        view = json.dumps({"observation": int(observation)}).encode()
        assert library.palestra_explain_with_state(player, view, seed, state, reply, room) == 0
        foretold = json.loads(reply.value)["move"]
        assert (ask(view), reply.value.decode()) == (0, foretold)
        return int(foretold), ""

    view = b'{"observation": 1}'
    assert (ask(view, state_room=100), state.value) == (8, b"")
    assert play_popgym(act) > 0.9
    last = state.value
    assert (ask(b'{"observation": 9}'), ask(view, reply_room=ctypes.c_size_t(1)), state.value) == (7, 8, last)
    assert library.palestra_act(player, view, seed, reply, room) == 10
    state.value = b"0" * len(last)
    assert (ask(view), reply.value) == (10, b"the state is from another policy")
    library.palestra_close(player)


def test_a_native_player_of_clash_follows_the_states_that_it_is_asked_about():
    file = DATA / "layers-1/clash.safetensors"
    player, policy, state = palestra.NativePlayer(file, seed=1), palestra.load(file, seed=1), ""
    env = palestra.ClashRoyaleEnv()
    env.reset(seed=1)
    for _ in range(40):
        seen = env.engine.get_state(0)
        action, state = policy.act_with_state(seen, state=state)
        assert palestra.encode_action(player.get_action(seen)) == action
        assert player._recurrent[0][2] == state
        env.step(action)
    player.get_action(seen)
    assert player._recurrent[0][2] == state


@from_the_build
def test_an_exported_champion_of_clash_plays_from_a_states_inputs(program):
    import onnxruntime

    program.run("export", "champion", "--game", "clash", "--onnx", "clash.onnx")
    model = onnxruntime.InferenceSession(program.folder / "clash.onnx")
    names, draws = json.loads(model.get_modelmeta().custom_metadata_map["moves"]), np.random.default_rng(1)

    class Exported(palestra.PlayerInterface):
        def get_action(self, state):
            (cards,), (tiles,), _ = model.run(None, state.policy_inputs())
            choice = draws.choice(len(cards), p=cards)
            if names[choice] == "wait":
                return None
            row, column = divmod(draws.choice(576, p=tiles[choice]), 18)
            return column, row, [card.name for card in state.cards].index(names[choice])

    env, wins = palestra.ClashRoyaleEnv(opponent="heuristic"), 0
    for seed in range(5):
        env.reset(seed=seed)
        over = False
        while not over:
            state = env.engine.get_state(0)
            action = palestra.encode_action(Exported().get_action(state))
            assert state.action_mask()[action]
            *_, over, _, info = env.step(action)
        wins += info["winner"] == 0
    assert wins >= 4


@from_the_build
def test_the_manuals_exported_champion_plays_a_match(program, monkeypatch):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/networks.md").read_text(), re.DOTALL)
    program.run("export", "champion", "--game", "truco", "--onnx", "truco.onnx")
    monkeypatch.chdir(program.folder)
    names = {}
    exec(code, names)
    assert names["over"]
