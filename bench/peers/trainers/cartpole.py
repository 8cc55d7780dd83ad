"""A peer's part in the race: trains until its policy reaches the goal, and prints the seconds and decisions."""
# mypy: disable-error-code=import-not-found

import json
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

NAME = "CartPole-v1"
GOAL = 475
EPISODES = 100
MOST_DECISIONS = 300_000

Progress = Iterator[tuple[int, Callable[[Any], Any]]]
"""After each few thousand decisions: their count, and a function that samples actions for a batch of observations."""


def stable_baselines(seed: int, tuned: bool) -> Progress:
    import torch
    from stable_baselines3 import PPO
    from stable_baselines3.common.env_util import make_vec_env

    torch.set_num_threads(1)  # its network is tiny
    tuning: dict[str, Any] = {"n_steps": 32, "batch_size": 256, "n_epochs": 20, "gamma": 0.98, "gae_lambda": 0.8}
    options = tuning | {"learning_rate": 1e-3} if tuned else {}
    model = PPO("MlpPolicy", make_vec_env(NAME, 8 if tuned else 1, seed), seed=seed, device="cpu", **options)
    while True:
        model.learn(2048, reset_num_timesteps=False)
        yield model.num_timesteps, lambda observations: model.predict(observations)[0]


def rllib(seed: int) -> Progress:
    import torch
    from ray.rllib.algorithms.ppo import PPOConfig

    from .local_ray import start_ray

    start_ray(1)
    config = (
        PPOConfig()
        .environment(NAME)
        .env_runners(num_env_runners=0, num_envs_per_env_runner=8)
        .rl_module(model_config={"fcnet_hiddens": [64, 64]})
        .training(lr=3e-4, num_epochs=6, vf_loss_coeff=0.01, vf_clip_param=1e4)
        .debugging(seed=seed, log_sys_usage=False)
    )
    algorithm = config.build_algo()

    def act(observations: Any) -> Any:
        logits = algorithm.get_module().forward_inference({"obs": torch.from_numpy(observations)})["action_dist_inputs"]
        return torch.multinomial(logits.softmax(1), 1).squeeze(1).numpy()

    while True:
        yield int(algorithm.train()["num_env_steps_sampled_lifetime"]), act


def reaches_the_goal(act: Callable[[Any], Any]) -> bool:
    """It gives up as soon as the episodes that have ended put the goal out of reach."""
    import gymnasium
    import numpy as np

    envs = gymnasium.make_vec(NAME, EPISODES)
    observations, _ = envs.reset(seed=0)
    returns, going = np.full(EPISODES, 500), np.ones(EPISODES, bool)
    for step in range(1, 500):
        observations, _, fallen, *_ = envs.step(act(observations))
        returns[going & fallen] = step
        going &= ~fallen
        if returns.mean() < GOAL:
            return False
    return True


def main(name: str, seed: int, start: float) -> None:
    """The clock runs from `start`, when the process was launched, and stops while a policy is tested."""
    for decisions, act in rllib(seed) if name == "rllib" else stable_baselines(seed, name == "sb3-tuned"):
        paused = time.monotonic()
        if (reached := reaches_the_goal(act)) or decisions >= MOST_DECISIONS:
            print(json.dumps([paused - start, decisions] if reached else None))
            return
        start += time.monotonic() - paused


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), float(sys.argv[3]))
