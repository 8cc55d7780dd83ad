"""The examples and the benchmark at small settings, and the code in the manual."""

import json
import re
import runpy
import subprocess
import sys

import numpy as np
import palestra
import pytest
from harness import ROOT
from playing import episode, replayed

EXAMPLES = ROOT / "examples/python"


@pytest.fixture
def run(tmp_path):
    def output_of(script, *arguments):
        command = [sys.executable, script, *map(str, arguments)]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
        assert result.returncode == 0, result.stderr
        return result.stdout

    return output_of


def test_ppo_trains_in_subprocesses(run, tmp_path):
    output = run(EXAMPLES / "train_ppo.py", "--steps", 256, "--envs", 2, "--rollout", 128, "--matches", 2)
    assert re.search(r"ep_len_mean[\s\S]*total_timesteps +\| 256 [\s\S]*won \d of 2", output)
    assert (tmp_path / "clash_royale_agent.zip").stat().st_size > 1e6
    with pytest.raises(AssertionError, match="--out must name a new file"):
        run(EXAMPLES / "train_ppo.py", "--steps", 1)


def test_self_play_meets_its_past(run):
    output = run(EXAMPLES / "self_play.py", "--iterations", 3, "--steps", 64, "--every", 2)
    assert re.search(r"192 steps, 2 past versions\nthe last version \w+ against the first", output)


def test_maskable_ppo_learns(run):
    output = run(EXAMPLES / "maskable_ppo.py", "--steps", 12_000, "--matches", 300)
    before, after = map(float, re.findall(r"-?\d\.\d+", output))
    assert after > before + 0.3


def test_optuna_prunes_a_trial_and_keeps_every_run(run):
    output = run(EXAMPLES / "tune_leduc.py", "--trials", 4, "--decisions", 81_920, "--checks", 20_000, 50_000)
    trials = re.findall(r"^(\w+) +(\S+) +(/.*)", output, re.M)
    assert {state for state, _, _ in trials} == {"complete", "pruned"}
    assert len({palestra.Run(folder).options["ppo.magnet"] for _, _, folder in trials}) == 4
    best, folder = re.search(r"best: (\S+) .* in (.*)", output).groups()
    assert float(best) == pytest.approx(palestra.exploit("leduc", folder)["exploitability"], abs=1e-4)


def test_a_pruned_trial_stops_training_and_is_saved(tmp_path, monkeypatch):
    import optuna

    monkeypatch.chdir(tmp_path)
    objective = runpy.run_path(EXAMPLES / "tune_leduc.py")["objective"]
    study = optuna.create_study(sampler=optuna.samplers.RandomSampler(0), pruner=optuna.pruners.MedianPruner(1))
    study.add_trial(optuna.trial.create_trial(value=0.0, intermediate_values={20_000: 0.0}))  # an equilibrium
    study.optimize(lambda trial: objective(trial, 10**12, [20_000]), 1)
    trial = study.trials[-1]
    assert trial.state == optuna.trial.TrialState.PRUNED
    pruned = palestra.Run(trial.user_attrs["run"])
    assert trial.intermediate_values == {20_000: palestra.exploit("leduc", pruned.player(20_480))["exploitability"]}
    saved = palestra.load(pruned).decisions
    assert saved == pruned.history[-1]["decisions"] >= 20_480
    assert palestra.train("leduc", out=pruned, resume=True, serial=True).stop().provenance[1]["decisions"] == saved


def test_the_champion_wins_from_pytorch(run):
    assert float(run(EXAMPLES / "load_policy.py", "--matches", 200).split()[-1]) > 0.6


@pytest.mark.parametrize("game", ["truco", "mus"])
def test_pytorch_gives_the_probabilities_that_the_command_line_does(game, program):
    import torch
    from safetensors.torch import load

    policy = runpy.run_path(EXAMPLES / "load_policy.py")["Policy"](load(palestra.policy_file(game)))
    env = palestra.make(game, seat=0)
    steps = episode(env, 0)
    (report,) = replayed(program, [env.record()], "--explain", "champion")
    explained = [each for each in report["explanations"] if each["played"].startswith("0:")]
    for step, reasons in zip(steps, explained, strict=True):
        mask = step["before"]["action_mask"].astype(bool)
        with torch.no_grad():
            logits, values = policy(torch.from_numpy(step["observation"][None]), torch.from_numpy(mask[None]))
        chances = np.sort(logits.softmax(dim=1)[0].numpy()[mask])[::-1]
        assert chances == pytest.approx([each["probability"] for each in reasons["probabilities"]], abs=1e-3)
        assert values.item() == pytest.approx(reasons["value"], abs=1e-3)


def test_a_person_who_does_nothing_loses_in_the_window(run):
    assert run(EXAMPLES / "play_clash.py", "spammer", "--speed", 100, "--seconds", 1).endswith("you lost\n")


def test_the_benchmark_reports_its_figures(run):
    figures = json.loads(run(ROOT / "bench/python.py", "--games", 8, "--seconds", 0.05, "--matches", 1))
    assert len(figures) == 3
    assert all(figure > 0 for figure in figures.values())


MANUAL = "".join((ROOT / "docs" / page).read_text() for page in ("python.md", "python-training.md"))


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", MANUAL, re.S))
def test_the_manuals_code_runs(code, run):
    assert run("-Werror", "-c", code)
