"""Tunes Leduc's training for the least exploitability, and prunes the trials that fall behind. Needs optuna.

Each trial is a run of its own, pruned or not: runs/leduc-1, runs/leduc-2 and so on.
"""

import argparse
from collections.abc import Sequence

import optuna
import palestra


def exploitability(player: str) -> float:
    """What an exact best response wins, in chips a hand."""
    return float(palestra.exploit("leduc", player)["exploitability"])


def objective(trial: optuna.Trial, decisions: int, checks: Sequence[int]) -> float:
    learning_rate = trial.suggest_float("learning_rate", 1e-4, 1e-2, log=True)
    entropy = trial.suggest_float("entropy", 0.02, 0.5, log=True)
    options = {
        "ppo.learning_rate": [learning_rate, learning_rate / 40],
        "ppo.entropy": [entropy, entropy / 3],
        "ppo.magnet": trial.suggest_float("magnet", 0.05, 2.0, log=True),
    }
    # A serial run takes one CPU, and is repeatable.
    training = palestra.train("leduc", options, decisions=decisions, serial=True)
    run = training.run
    trial.set_user_attr("run", str(run))
    pending = sorted(checks)
    for _ in training:
        # A snapshot is the policy as it was then, however far training has gone since, so trials are compared fairly.
        while pending and (reached := [at for at in run.snapshots if at >= pending[0]]):
            trial.report(exploitability(run.player(reached[0])), step=pending.pop(0))
            if trial.should_prune():
                raise optuna.TrialPruned  # Leaving the loop stops the training, and saves the run.
    return exploitability(run.player())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=20)
    parser.add_argument("--decisions", type=int, default=5_000_000, help="of a trial that is not pruned")
    parser.add_argument("--checks", type=int, nargs="+", default=[1_000_000, 2_000_000], help="decisions to prune at")
    parser.add_argument("--jobs", type=int, default=1, help="trials at a time; only 1 is repeatable")
    parser.add_argument("--seed", type=int, default=0, help="of Optuna's sampler")
    arguments = parser.parse_args()

    study = optuna.create_study(
        direction="minimize",
        sampler=optuna.samplers.TPESampler(seed=arguments.seed),
        pruner=optuna.pruners.MedianPruner(n_startup_trials=2),
    )
    study.optimize(
        lambda trial: objective(trial, arguments.decisions, arguments.checks), arguments.trials, n_jobs=arguments.jobs
    )
    for trial in study.trials:
        print(f"{trial.state.name.lower():8}  {trial.value:.4f}  {trial.user_attrs['run']}")
    print(f"best: {study.best_value:.4f} with {study.best_params}, in {study.best_trial.user_attrs['run']}")


if __name__ == "__main__":
    main()
