"""Clash under the rule set `ladder`."""

import copy
import functools
import json
import pickle
import warnings

import gymnasium
import numpy as np
import palestra
import palestra.pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from palestra import WAIT, ClashRoyaleEngine, ClashRoyaleEnv, NativePlayer, ObservationEncoder, State, encode_action
from playing import Rusher, episode, pick, replayed, total

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # it imports old games of its own
    from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, state_test

LADDER = {"rule_set": "ladder"}
SHORT = {"time_limit": 20, "rules": {**LADDER, "match.overtime_seconds": 0}}
AT_ONCE = {**LADDER, "match.opening_wait_seconds": 0, "elixir.start": 10}
TYPES = ["feature_vector", "planes", "state_dict", "view", "buildabot"]
TROOPS = ["Knight", "Giant", "Musketeer", "Valkyrie", "Mini P.E.K.K.A", "Hog Rider", "Wizard", "Prince"]
FLIERS = ["Minions", "Mega Minion", "Baby Dragon", "Balloon", "Lava Hound", "Bats", "Minion Horde", "Inferno Dragon"]


def make(opponent="idle", rules=LADDER, **options):
    return ClashRoyaleEnv(opponent, rules=rules, **options)


@functools.cache
def states_of_a_match():
    engine = ClashRoyaleEngine("strategist", "strategist", "random", "random", rules=LADDER, seed=1)
    states = []
    while not engine.is_done():
        states.append(engine.get_state(len(states) % 2))
        engine.step(40)
    return states


@pytest.mark.parametrize("obs_type", TYPES)
def test_every_observation_passes_gymnasiums_checker_and_follows_from_the_state(obs_type):
    env = gymnasium.make("palestra/Clash-v0", rules=LADDER, obs_type=obs_type, speed_multiplier=20).unwrapped
    check_env(env, skip_render_check=obs_type != "feature_vector")
    steps = episode(env, 3)
    for step in steps:
        assert step["observation"] in env.observation_space
        np.testing.assert_equal(ObservationEncoder(obs_type).encode(step["before"]["raw_state"]), step["observation"])
    assert env.obs_encoder.encode(steps[-1]["after"]["raw_state"]) in env.observation_space
    assert env.observation_space.sample() in env.observation_space


def test_it_passes_pettingzoos_checks():
    parallel_api_test(palestra.pettingzoo.parallel_env(**SHORT), num_cycles=100)
    parallel_seed_test(lambda: palestra.pettingzoo.parallel_env(**SHORT), num_cycles=100)
    api_test(palestra.pettingzoo.env("clash", **SHORT), num_cycles=100)
    state_test(palestra.pettingzoo.env("clash", **SHORT), palestra.pettingzoo.parallel_env(**SHORT), num_cycles=30)


def test_the_rule_set_has_its_own_bots_and_may_be_a_file(tmp_path):
    assert palestra.bots("clash", LADDER) == ["idle", "random", "strategist"]
    (tmp_path / "rich.toml").write_text('base = "ladder"\nelixir.start = 9\n')
    env = palestra.make("clash", rules={"rule_set": tmp_path / "rich.toml"}, deck="hog")
    _, info = env.reset(seed=0)
    assert (env.engine.player2.name, info["elixir"]) == ("strategist", 9)
    assert len(json.dumps(env.record()["rules"])) < 200


@pytest.mark.parametrize("opponent", ["strategist", "random", Rusher()])
def test_the_command_line_replays_a_match_to_the_same_end(opponent, program):
    env = make(opponent, deck="hog", opponent_deck="random", time_limit=60)
    steps = episode(env, 5)
    last = steps[-1]["after"]
    [report] = replayed(program, [env.record()])
    assert (report["over"], report["winner"], report["scores"][0]) == (True, last["winner"], last["towers_destroyed"])
    numbers = last["raw_state"].numbers
    assert report["towers"] == [
        [numbers.left_princess_hp, numbers.right_princess_hp, numbers.king_hp],
        [numbers.right_enemy_princess_hp, numbers.left_enemy_princess_hp, numbers.enemy_king_hp],
    ]
    assert total(steps) == (1, -1)[last["winner"]]
    assert {move[0] for move in env.record()["moves"]} == {"0", "1"}


def test_the_mask_holds_just_the_actions_that_are_played():
    env, random = make("random", deck="x_bow"), np.random.default_rng(0)
    _, info = env.reset(seed=2)
    assert np.flatnonzero(info["action_mask"]).tolist() == [WAIT]  # the opening wait
    played = 0
    for _ in range(200):
        action, mask = random.integers(WAIT), info["action_mask"]
        info = env.step(action)[4]
        assert info["action_valid"] == mask[action]
        played += info["action_valid"]
    assert sum(move.startswith("0:") for move in env.record()["moves"]) == played > 5


def test_an_engine_names_why_a_play_is_illegal():
    engine = ClashRoyaleEngine(deck1=TROOPS, rules={**AT_ONCE, "step_seconds": 0.25}, seed=0)
    with pytest.raises(palestra.InvalidActionError, match="cannot be placed on column 3, row 25"):
        engine.step_with_action(0, (3, 25, 0))
    mine, theirs, _ = engine.step_with_action(0, (3, 10, 0))
    assert (engine.current_frame, engine.fps, len(mine.allies), len(theirs.enemies)) == (5, 20, 1, 1)
    assert (theirs.enemies[0].position.tile_x, theirs.enemies[0].position.tile_y) == (14, 21)
    left, _, right, bottom = mine.allies[0].position.bbox
    assert palestra.pixel_to_tile((left + right) / 2, bottom, LADDER) == (3, 10)
    mine, *_ = engine.step_with_action(0, (4, 10, min(mine.ready, key=lambda slot: mine.cards[slot].cost)))
    assert [card.name for card in mine.cards].count("blank") == 1  # a slot refills once a second


def test_the_strategist_beats_an_idle_player_natively_and_from_states():
    class Asking(NativePlayer):
        def get_action(self, state):
            play = super().get_action(state)
            assert state.action_mask()[encode_action(play)]
            return play

    assert ClashRoyaleEngine("idle", "strategist", rules=LADDER, seed=0).play() == 1
    assert ClashRoyaleEngine("idle", Asking("strategist", 0), rules=LADDER, seed=0).play() == 1


@pytest.mark.parametrize("obs_type", TYPES)
def test_no_observation_shows_the_rivals_cards_or_elixir(obs_type):
    def seen(deck, play):
        env = palestra.pettingzoo.parallel_env(
            deck="hog", opponent_deck=deck, obs_type=obs_type, rules={**AT_ONCE, "match.play_delay_seconds": 2}
        )
        env.reset(seed=0)
        observations, *_, infos = env.step({"player_0": WAIT, "player_1": encode_action(play)})
        return observations["player_0"], infos["player_1"]["elixir"]

    (first, full), (second, spent) = seen("golem", None), seen(TROOPS, (3, 10, 0))
    assert spent < full
    np.testing.assert_equal(first, second)


@pytest.mark.parametrize(("deck", "plane"), [(TROOPS, 0), (FLIERS, 1)])
def test_the_planes_show_units_by_their_figures(deck, plane):
    engine = ClashRoyaleEngine(deck1=deck, rules=AT_ONCE, seed=0)
    before = engine.get_state(0)
    engine.step_with_action(0, (3, 10, 0))
    encoder = ObservationEncoder("planes", LADDER)
    mine, theirs, _ = engine.step(30)
    for state, units, first in ((mine, mine.allies, 0), (theirs, theirs.enemies, 11)):
        planes = encoder.encode(state)["planes"]
        assert planes.shape == (22, 32, 18)
        tiles = {(unit.position.tile_y, unit.position.tile_x) for unit in units}
        assert set(map(tuple, np.argwhere(planes[first + plane]))) == tiles != set()
        assert (planes[first + 1 - plane].sum(), np.count_nonzero(planes[first + 2])) == (0, 3)
    cards = encoder.encode(before)["vector"][15:].reshape(5, 18)
    assert cards[:4, 2] == pytest.approx([card.cost / (card.cost + 4) for card in before.cards])
    assert cards[:, 5].tolist() == [plane] * 5


def test_a_cell_sums_its_units_and_more_cards_change_no_size():
    view = ClashRoyaleEngine(rules=LADDER).get_state(0).to_view()
    view["units"] = [{"side": "own", "unit": "knight", "x": 3500, "y": 10500, "hp": hp} for hp in (100, 900, 1000)]
    planes = ObservationEncoder("planes").encode(State.from_view(view, LADDER))["planes"]
    assert planes[[0, 3], 10, 3] == pytest.approx([2000 / 3000, 3 / 5])
    more = {**LADDER, "cards.squire": {"name": "Squire", "cost": 2, "spawns": {"unit": "knight"}}}
    assert make(rules=more, deck=["Squire", *TROOPS[1:]]).observation_space == make().observation_space


def test_a_player_answers_views_buildabot_states_and_edited_states():
    player, plays = NativePlayer("strategist", 0), set()
    for state in states_of_a_match():
        assert State.from_view({**state.to_view(), "rules": LADDER}) == state == pickle.loads(pickle.dumps(state))
        detected = State.from_view(state.to_buildabot(), LADDER)
        assert (detected.cards, detected.ready) == (state.cards, state.ready)
        plays.add(play := player.get_action(detected))
        assert detected.action_mask()[encode_action(play)]
        poor = copy.deepcopy(state)
        poor.numbers.elixir = 0
        assert player.get_action(poor) is None
    assert len(plays) > 3


def test_a_trained_policy_plays_as_an_opponent_and_through_load(program):
    changes = ["game=clash", "rules.rule_set=ladder", "decisions=1024", 'evaluation.players=["idle"]']
    program.run(
        "train", "tiny.toml", "--serial", "--out", "run", *(word for each in changes for word in ("--set", each))
    )
    run = program.folder / "run"
    env = make(run, speed_multiplier=0.5)
    episode(env, 0)
    ticks = [int(move.split("@")[1]) for move in env.record()["moves"] if move.startswith("1:")]
    assert {tick % 10 for tick in ticks} == {0}  # it keeps the step that it trained with
    policy, actions = palestra.load(run, seed=0), set()
    for state in states_of_a_match():
        for seen in (state, state.to_view(), state.to_buildabot()):
            actions.add(action := policy.act(seen))
            assert state.action_mask()[action]
    assert len(actions) > 3
    with pytest.raises(ValueError, match="it knows"):
        ClashRoyaleEnv(run)


@pytest.mark.parametrize("obs_type", ["planes", "view"])
def test_a_vector_plays_as_single_environments_do(obs_type):
    options = {"obs_type": obs_type, "reward_shaping": "dense", **SHORT}
    vector = palestra.make_vec("clash", 2, **options)
    singles = gymnasium.vector.SyncVectorEnv([lambda: palestra.make("clash", **options)] * 2)
    random, earned = np.random.default_rng(0), set()
    np.testing.assert_equal(vector.reset(seed=7)[0], singles.reset(seed=7)[0])
    for step in range(90):
        actions = pick(vector.action_masks(), random) if step % 3 else random.integers(WAIT, size=2)
        (*ours, info), (*theirs, other) = vector.step(actions), singles.step(actions)
        np.testing.assert_equal(ours, theirs)
        for key in ("action_mask", "action_valid", "elixir", "winner"):
            np.testing.assert_equal(info[key], other[key])
        earned.update(ours[1])
    assert len(earned) > 10


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original_does(duplicate):
    env = make("strategist", deck=TROOPS, opponent_deck="random")
    env.reset(seed=1)
    for action in range(0, 1200, 20):
        env.step(action)
    twin = duplicate(env)
    for action in range(1200, 2300, 20):
        np.testing.assert_equal(twin.step(action), env.step(action))


def test_a_buffer_gives_back_what_was_played(tmp_path):
    buffer = palestra.ReplayBuffer(seed=0)
    steps = episode(palestra.make("clash", reward_shaping="dense", record_to=buffer, **SHORT), 2)
    [lived] = buffer.sample_batch(1)
    assert lived["states"] == [step["before"]["raw_state"] for step in steps]
    assert [encode_action(play) for play in lived["actions"]] == [step["action"] for step in steps]
    assert lived["rewards"] == pytest.approx([step["reward"] for step in steps])
    buffer.add_episode(lived)
    buffer.save_to_disk(tmp_path / "buffer.gz")
    loaded = palestra.ReplayBuffer().load_from_disk(tmp_path / "buffer.gz")
    assert loaded.sample_transitions(50, "planes")["observations"]["planes"].shape == (50, 22, 32, 18)
    assert [len(view["towers"]) for view in loaded.sample_transitions(3, "view")["next_observations"]] == [6] * 3
    episode(ClashRoyaleEnv(time_limit=1, rules={"overtime_seconds": 0}, record_to=loaded))
    with pytest.raises(ValueError, match="holds clash, clash-ladder"):
        loaded.sample_transitions(1)


def test_a_model_is_shown_the_ladders_features():
    class Model:
        observation_space = make().observation_space

        def predict(self, observation, deterministic, action_masks):
            assert observation in self.observation_space
            return action_masks.argmax(), None

    env = palestra.make("clash", opponent=palestra.RLAgentPlayer(Model()), **SHORT)
    episode(env, 0)
    assert any(move.startswith("1:") for move in env.record()["moves"])


def test_the_picture_shows_a_unit_on_its_tile():
    env = make(rules=AT_ONCE, deck=TROOPS, render_mode="rgb_array")
    env.reset(seed=0)
    before = env.render()
    env.step(encode_action((5, 10, 0)))
    arena = slice(32, 672)
    rows, columns = np.nonzero((env.render() != before).any(axis=2)[arena])
    assert before.shape == (752, 360, 3)
    assert (int(columns.mean() // 20), 31 - int(rows.mean() // 20)) == (5, 10)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: make(obs_type="image"), "on the ladder, obs_type must be one of state_dict, feature_vector, planes"),
        (lambda: ObservationEncoder("hybrid").encode(make().engine.get_state(0)), "not 'hybrid'"),
        (lambda: palestra.make_vec("clash", rules=LADDER, obs_type="extended_vector"), "not 'extended_vector'"),
        (lambda: make(fps=60), "always has 20 ticks a second"),
        (lambda: make(speed_multiplier=21), "at most 20"),
        (lambda: make(deck="hgo"), "seat0.deck"),
        (lambda: make(deck="hog", rules={**LADDER, "seat0.deck": "golem"}), "'seat0.deck' is set twice"),
        (lambda: make(rules={**LADDER, "frames_per_step": 3}), "frames_per_step"),
        (lambda: make(reward_shaping={"crown": 1}), "rewards.crown"),
        (lambda: make(palestra.HeuristicBot()), r"a bot of clash-ladder \(idle, random, strategist\)"),
        (lambda: ClashRoyaleEnv("strategist"), "only with the rule"),
        (lambda: make().engine.all_entities, "not for the ladder"),
        (lambda: make().engine.get_state(0).policy_inputs(), "not for the ladder"),
        (lambda: State.from_view({"tick": 0}, LADDER), "elixir"),
        (lambda: palestra.load("run", rules=LADDER), "name it too"),
    ],
)
def test_what_the_ladder_lacks_is_refused_by_name(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
