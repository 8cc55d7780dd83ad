"""Training on a GPU, and asking for one that is not there. ./run test --gpu runs these in the CUDA build."""

import json
import os
import re
import subprocess

import pytest
from harness import BINARY, UPDATE

READELF = "x86_64-conda-linux-gnu-readelf"
ON_THE_GPU = ("--set", "device=cuda", "--set", "rollout.device=cuda")


@pytest.fixture
def gpu(palestra):
    probe = palestra.start("train", "tiny.toml", "--out", "probe", *ON_THE_GPU)
    if probe.end(seconds=300)[0] == 2 and 'asks for the device "cuda"' in probe.log():
        pytest.skip(probe.log().strip())
    assert probe.process.returncode == 0, probe.log()
    return palestra


@pytest.mark.parametrize("option", ["device", "rollout.device"])
def test_a_gpu_that_is_not_there_is_refused_before_anything_is_written(palestra, option):
    hidden = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    result = palestra.run("train", "tiny.toml", "--out", "run", "--set", f"{option}=cuda", env=hidden, status=2)
    assert 'asks for the device "cuda"' in result.stderr
    assert not (palestra.folder / "run").exists()


def test_nothing_of_the_cpp_library_comes_from_libtorch():
    """That of an official build is older than ours, and incomplete."""
    needed = re.findall(r"NEEDED.*\[(.*)\]", subprocess.check_output([READELF, "--dynamic", BINARY], text=True))
    assert needed.index("libstdc++.so.6") < needed.index("libtorch.so")


def test_a_run_moves_between_the_gpu_and_the_cpu(gpu):
    for turn, device in enumerate([ON_THE_GPU, (), ON_THE_GPU]):
        summary = gpu.json("train", "tiny.toml", "--out", "run", "--decisions", (turn + 1) * 8 * UPDATE, *device)
        assert (summary["resumed_from"], summary["finished"]) == (turn * 8 * UPDATE, True)
    gpu.run("match", "truco", "run", "bully", "--games", 20)


def test_two_ranks_on_two_gpus_keep_the_same_weights(gpu):
    if len(subprocess.check_output(["nvidia-smi", "--list-gpus"]).splitlines()) < 2:
        pytest.skip("NCCL needs a GPU for each rank")
    launchers = [[*launcher, f"LOCAL_RANK={rank}"] for rank, launcher in enumerate(gpu.as_ranks(2))]
    ranks = [gpu.start_training(*ON_THE_GPU, launcher=launcher) for launcher in launchers]
    (status, summary), follower = [rank.end(seconds=300) for rank in ranks]
    assert (status, follower[0], json.loads(summary)["finished"]) == (0, 0, True)


def test_the_truco_preset_for_a_gpu_is_as_strong_as_the_cpus(gpu):
    summary = gpu.json("train", "truco-gpu", "--for", "60s", "--set", "evaluation.games=4000", timeout=300)
    print(summary)
    assert summary["win_rates"]["muerte-normal"] >= 0.7
