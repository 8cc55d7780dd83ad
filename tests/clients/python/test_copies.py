"""Copies of environments in the middle of a match, as a tree search makes them."""

import copy
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import palestra
import palestra.pettingzoo
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo import AECEnv, ParallelEnv
from playing import DECK, SHORT, episode, pick, short

WAYS = pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["deepcopy", "pickle"]
)


class Rotation:
    """A card player with a memory: it goes through the legal actions in turn."""

    def __init__(self):
        self.calls = 0

    def __call__(self, observation, mask):
        self.calls += 1
        return np.flatnonzero(mask)[self.calls % mask.sum()]


class Sweeper(palestra.PlayerInterface):
    """A Clash player with a memory: each decision is for the next column."""

    calls = 0

    def get_action(self, state):
        self.calls += 1
        return (self.calls % 18, 14, state.ready[0]) if state.ready else None


class Relay(palestra.NativePlayer):
    def get_action(self, state):
        return super().get_action(state)


def elixir_gained(before, after, info):
    return after.numbers.elixir - before.numbers.elixir


ENVIRONMENTS = {
    **{game: lambda game=game: palestra.make(game, **short(game)) for game in palestra.games()},
    "policy": lambda: palestra.make("truco", opponent="champion:easy"),
    "rules": lambda: palestra.make("truco", opponent="muerte-hard", rules={"flor": True}, seat=1),
    "pairs": lambda: palestra.make("truco", opponent="muerte-hard", partner="champion", rules={"players": 4}),
    "bots": lambda: palestra.make("mus", opponent="profesional", partner="champion"),
    "python": lambda: palestra.make("mus", opponent=Rotation(), partner="sencillo"),
    "wrapped": lambda: gymnasium.make("palestra/Truco-v0", max_episode_steps=9),
    "clash-policy": lambda: palestra.make("clash", opponent="champion", reward_shaping="dense"),
    "clash-python": lambda: palestra.make("clash", opponent=Sweeper(), reward_shaping=elixir_gained, **SHORT),
    "clash-relay": lambda: palestra.make("clash", opponent=Relay("random", seed=0), deck=DECK[::-1], **SHORT),
    "vector": lambda: palestra.make_vec("leduc", 3, opponent=Rotation(), autoreset_mode="same_step"),
    "vector-limit": lambda: gymnasium.make_vec("palestra/Truco-v0", 3, opponent="champion", max_episode_steps=7),
    "vector-clash": lambda: palestra.make_vec("clash", 2, opponent="random", obs_type="hybrid", **SHORT),
    "vector-clash-python": lambda: palestra.make_vec("clash", 2, opponent=Sweeper(), **SHORT),
    "turns": lambda: palestra.pettingzoo.env("mus", illegal="random"),
    "turns-clash": lambda: palestra.pettingzoo.env("clash", **SHORT),
    "parallel": lambda: palestra.pettingzoo.parallel_env(reward_shaping=elixir_gained, **SHORT),
}


def step(env, random):
    """One step of any kind of environment, and a reset without a seed if that ends the episode."""
    if isinstance(env, gymnasium.vector.VectorEnv):
        return env.step(pick(env.action_masks(), random))[:4]
    if isinstance(env, AECEnv):
        seen, reward, over, _, info = env.last()
        mask = seen["action_mask"] if isinstance(seen, dict) else info["action_mask"]
        env.step(None if over else pick(mask if random.random() < 0.8 else np.ones_like(mask), random))
        result, over = (seen, reward, over, env.state()), not env.agents
    elif isinstance(env, ParallelEnv):
        result = env.step({agent: random.integers(2305) for agent in env.agents})[:4]
        over = not env.agents
    else:
        result = env.step(pick(env.unwrapped.action_masks(), random))[:4]
        over = result[2] or result[3]
    record = env.unwrapped.record()
    if over:
        env.reset()
    return result, record


def play(env, steps, choices=0):
    random = np.random.default_rng(choices)
    return [step(env, random) for _ in range(steps)]


@WAYS
@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_a_copy_goes_on_as_the_original_would_and_leaves_it_alone(name, duplicate):
    env, untouched = ENVIRONMENTS[name](), ENVIRONMENTS[name]()
    for each in env, untouched:
        each.reset(seed=11)
        play(each, 13)
    expected = play(untouched, 85)
    play(duplicate(env), 5, choices=1)
    assert data_equivalence(play(duplicate(duplicate(env)), 85), expected, exact=True)
    assert data_equivalence(play(env, 85), expected, exact=True)


@pytest.mark.parametrize(("game", "bot"), [(game, bot) for game in palestra.games() for bot in palestra.bots(game)])
def test_copies_on_other_threads_meet_the_same_bot(game, bot):
    env = palestra.make(game, opponent=bot, **short(game))
    env.reset(seed=5)
    play(env, 2)
    with ThreadPoolExecutor(3) as pool:
        seen = list(pool.map(play, [copy.deepcopy(env) for _ in range(3)], [30] * 3))
    assert data_equivalence(seen, [play(env, 30)] * 3, exact=True)


@WAYS
@pytest.mark.parametrize("game", ["kuhn", "clash"])
def test_a_copy_of_a_finished_match_is_finished(game, duplicate):
    env = palestra.make(game, **short(game))
    episode(env, 0)
    twin = duplicate(env)
    assert twin.record() == env.record()
    with pytest.raises(palestra.ResetNeeded, match="the match is over"):
        twin.step(0)


@WAYS
@pytest.mark.parametrize("name", ["truco", "clash", "turns", "parallel"])
def test_copies_that_were_never_reset_deal_matches_of_their_own(name, duplicate):
    env = ENVIRONMENTS[name]()
    twins = [duplicate(env) for _ in range(3)]
    for twin in twins:
        twin.reset()
    assert len({twin.record()["seed"] for twin in twins}) == 3


@WAYS
def test_a_copy_of_an_engine_plays_the_same_match(duplicate):
    engine = palestra.ClashRoyaleEngine(Sweeper(), "random", seed=0, **SHORT)
    engine.step(200)
    twin = duplicate(engine)
    assert twin.play() == engine.play()
    assert (twin.record(), twin.player1.calls) == (engine.record(), engine.player1.calls)


@WAYS
def test_a_copy_needs_none_of_the_files_that_the_original_was_made_from(duplicate, tmp_path):
    files = {
        "policy.safetensors": palestra.policy_file("truco"),
        "clash.safetensors": palestra.policy_file("clash"),
        "bot.toml": b'bot = "muerte-hard"\n[open_envido]\nnothing.chance = 1.0\n',
        "rules.toml": b'base = "literal"\n[cards.knight]\nhp = 77\n',
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    envs = [
        palestra.make("truco", opponent=tmp_path / "policy.safetensors"),
        palestra.make("truco", opponent=tmp_path / "bot.toml"),
        palestra.make("clash", opponent=Relay(tmp_path / "clash.safetensors")),
        palestra.make("clash", rules={"rule_set": tmp_path / "rules.toml"}),
    ]
    for env in envs:
        env.reset(seed=0)
        play(env, 5)
    for name in files:
        (tmp_path / name).unlink()
    for env in envs:
        assert data_equivalence(play(duplicate(env), 60), play(env, 60), exact=True)


def test_a_pickle_goes_on_in_another_process():
    env = palestra.make("clash", opponent="champion", rules={"rewards.shaping": 1})
    env.reset(seed=0)
    play(env, 30)
    program = "import pickle, sys; e = pickle.load(sys.stdin.buffer); print([e.step(2304)[1] for _ in range(30)])"
    there = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(env), capture_output=True, check=True)
    assert there.stdout.decode().strip() == str([env.step(palestra.WAIT)[1] for _ in range(30)])


def test_a_pickle_whose_opponent_now_plays_otherwise_is_refused():
    env = palestra.make("clash", opponent="spammer")
    env.reset(seed=0)
    play(env, 5)
    idle = pickle.dumps(env, protocol=3).replace(b"\x07\0\0\0spammer", b"\x04\0\0\0idle")
    with pytest.raises(ValueError, match="plays out differently"):
        pickle.loads(idle)


@WAYS
def test_a_copy_records_to_a_buffer_of_its_own(duplicate):
    buffer = palestra.ReplayBuffer()
    env = palestra.make("kuhn", record_to=buffer)
    episode(env, 0)
    twin = duplicate(env)
    episode(twin, 1)
    assert (len(buffer), twin.record_to.episodes) == (1, [env.record(), twin.record()])


class Uncopyable:
    """A model that holds a lock, as one with a logger or an environment may."""

    def __init__(self):
        self.lock = threading.Lock()
        self.calls = 0

    def predict(self, observation, deterministic):
        self.calls += 1
        return palestra.WAIT, None


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_deep_copy_shares_its_opponents_model(make):
    model = Uncopyable()
    env = make("palestra/Clash-v0", opponent=palestra.RLAgentPlayer(model))
    env.reset(seed=0)
    play(copy.deepcopy(env), 3)
    assert model.calls == 3


@WAYS
def test_an_environment_with_an_open_window_can_be_copied(duplicate):
    env = palestra.make("clash", render_mode="human")
    env.reset(seed=0)
    assert duplicate(env).record() == env.record()
    env.close()
