"""Ray, kept to this machine."""
# mypy: disable-error-code=import-not-found

from pathlib import Path

import ray


def start_ray(cpus: int) -> None:
    # Without this file, Ray asks the clouds' metadata services where it is, even with usage statistics off.
    # The harness makes the run's folder the home.
    with (Path.home() / "ray_bootstrap_config.yaml").open("x") as file:
        file.write("{}")
    ray.init(address="local", num_cpus=cpus, num_gpus=0, include_dashboard=False, object_store_memory=2**29)
