"""RLlib: PPO on its new API stack, with a Gymnasium vector environment in each runner."""
# mypy: disable-error-code=import-not-found, allow-subclassing-any

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core import DEFAULT_MODULE_ID
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.utils.schedules.scheduler import Scheduler
from ray.tune.registry import register_env

from ..job import Counts, Job, Stopwatch, Tally
from .local_ray import start_ray
from .truco import ACTIONS, INPUTS, PACKED, Array, Matches, Network, masked, pack


class Truco(VectorEnv[Array, Array, Array]):
    def __init__(self, context: dict[str, Any]) -> None:
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = context["num_envs"]
        self.single_observation_space = PACKED
        self.single_action_space = spaces.Discrete(ACTIONS)
        self.observation_space = batch_space(PACKED, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Array, dict[str, Any]]:
        """RLlib gives each runner a seed of its own."""
        assert seed is not None
        self._matches = Matches(self.num_envs, seed, autoreset="next_step")
        return pack(*self._matches.reset()), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        observations, masks, rewards, over = self._matches.step(np.asarray(actions))
        return pack(observations, masks), rewards, over, np.zeros_like(over), {}


class Masked(TorchRLModule, ValueFunctionAPI):
    def setup(self) -> None:
        self.network = Network(self.model_config["hidden"])

    def _forward(self, batch: dict[str, torch.Tensor], **_: Any) -> dict[str, torch.Tensor]:
        return {Columns.ACTION_DIST_INPUTS: self._forward_train(batch)[Columns.ACTION_DIST_INPUTS]}

    def _forward_train(self, batch: dict[str, torch.Tensor], **_: Any) -> dict[str, torch.Tensor]:
        features = self.network.trunk(batch[Columns.OBS][:, :INPUTS])
        logits = masked(self.network.policy(features), batch[Columns.OBS])
        return {Columns.ACTION_DIST_INPUTS: logits, Columns.EMBEDDINGS: features}

    def compute_values(self, batch: dict[str, torch.Tensor], embeddings: torch.Tensor | None = None) -> Any:
        features = self.network.trunk(batch[Columns.OBS][:, :INPUTS]) if embeddings is None else embeddings
        return self.network.value(features).squeeze(-1)


def main(job: Job) -> None:
    runners = job.tuning["runners"]
    start_ray(max(runners, 1))
    register_env("truco", Truco)
    config = (
        PPOConfig()
        .environment("truco", disable_env_checking=True)
        .env_runners(
            num_env_runners=runners,
            num_envs_per_env_runner=job.tuning["envs"] // max(runners, 1),
            gym_env_vectorize_mode="vector_entry_point",
            sample_timeout_s=None,
        )
        .learners(num_learners=0)
        .rl_module(rl_module_spec=RLModuleSpec(Masked, model_config={"hidden": job.hidden}))
        .training(
            train_batch_size_per_learner=job.ppo["update"],
            minibatch_size=job.ppo["minibatch"],
            num_epochs=job.ppo["epochs"],
            gamma=job.ppo["gamma"],
            lambda_=job.ppo["lambda"],
            clip_param=job.ppo["clip"],
            vf_loss_coeff=job.ppo["value_weight"],
            grad_clip=job.ppo["max_gradient_norm"],
            use_kl_loss=False,
        )
        .reporting(log_gradients=False)
        .debugging(seed=job.seed * 100, log_sys_usage=False)
    )
    algorithm = config.build_algo()
    torch.set_num_threads(job.tuning["threads"])
    tally, elapsed = Tally(), Stopwatch()

    def follow_schedules(learner: Any) -> None:
        """RLlib's own schedules go by steps, whose total is not known."""
        learner.get_optimizer().param_groups[0]["lr"] = job.scheduled("learning_rate", elapsed())
        entropy = Scheduler(job.scheduled("entropy", elapsed()), framework="torch")
        learner.entropy_coeff_schedulers_per_module[DEFAULT_MODULE_ID] = entropy

    while True:
        algorithm.learner_group.foreach_learner(follow_schedules)
        result = algorithm.train()
        tally.write(Counts(decisions=int(result["num_env_steps_sampled_lifetime"])))


if __name__ == "__main__":
    main(Job.load())
