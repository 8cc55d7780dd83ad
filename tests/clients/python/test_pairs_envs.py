"""Truco in pairs, through the environments of the card games."""

import numpy as np
import palestra
import palestra.pettingzoo
from playing import episode, pick, replayed, total

RULES = {"players": 4, "senas": True, "target": 9}


def test_the_agent_takes_any_seat_beside_its_partner_and_earns_the_teams_result(program):
    env = palestra.make("truco", opponent="champion", partner="muerte-expert", rules=RULES)
    played = [(episode(env, seed, seed), env.record()) for seed in range(30)]
    for (steps, record), report in zip(played, replayed(program, [record for _, record in played]), strict=True):
        assert record["rules"] == RULES
        assert total(steps) == (1 if report["winner"] == steps[0]["before"]["seat"] % 2 else -1)
    assert {steps[0]["before"]["seat"] for steps, _ in played} == {0, 1, 2, 3}


def test_a_vector_of_matches_has_the_shapes_of_the_manual():
    envs = palestra.make_vec("truco", 8, opponent="bully", rules=RULES)
    observations, info = envs.reset(seed=1)
    assert (observations.shape, info["action_mask"].shape) == ((8, 373), (8, 24))
    random, results = np.random.default_rng(1), set()
    for _ in range(100):
        _, rewards, terminated, _, info = envs.step(pick(info["action_mask"], random))
        results |= set(rewards[terminated])
    assert results == {-1, 1}


def test_four_agents_take_turns():
    env = palestra.pettingzoo.env("truco", rules=RULES)
    env.reset(seed=1)
    random, earned = np.random.default_rng(1), {}
    for agent in env.agent_iter():
        observation, reward, terminated, _, _ = env.last()
        earned[agent] = earned.get(agent, 0) + reward
        env.step(None if terminated else pick(observation["action_mask"], random))
    assert [earned[agent] for agent in env.possible_agents] in ([1, -1, 1, -1], [-1, 1, -1, 1])
