"""What a run keeps for those who study it: TensorBoard's events, its provenance, and its snapshots."""

import json
import os
import shutil
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest
from harness import DATA, ENDLESS, ROOT, UPDATE, wait_for
from safetensors import safe_open
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tensorboard.plugins.hparams import metadata

TRAIN = ("train", "tiny.toml", "--out", "run")


def lines(file):
    return [json.loads(line) for line in file.read_text().splitlines(keepends=True) if line.endswith("\n")]


def events(folder, **options):
    return EventAccumulator(str(folder), size_guidance={"scalars": 0}, **options).Reload()


def assert_events_are_the_history(reader, folder):
    history = lines(folder / "metrics.jsonl")
    expected = {
        "train/entropy": [(one["decisions"], one["entropy"]) for one in history if "entropy" in one],
        "evaluation/win_rate/bully": [
            (one["decisions"], one["win_rate"])
            for one in history
            if one["kind"] == "evaluation" and "chosen_at" not in one
        ],
    }
    for tag, points in expected.items():
        assert len(points) > 1
        assert [(one.step, one.value) for one in reader.Scalars(tag)] == [(x, pytest.approx(y)) for x, y in points]
    for tag in reader.Tags()["scalars"]:
        steps = [one.step for one in reader.Scalars(tag)]
        assert steps == sorted(set(steps)), tag


def test_tensorboard_has_the_historys_points_across_a_kill_and_a_resume(palestra):
    run = palestra.folder / "run"
    palestra.run(*TRAIN)
    rare_checkpoints = ("--set", "checkpoint.every=1h")
    training = palestra.start(*TRAIN, *ENDLESS, *rare_checkpoints)
    wait_for(lambda: lines(run / "metrics.jsonl")[-1]["decisions"] > 60 * UPDATE)
    training.end(signal.SIGKILL)
    running = events(run)
    assert running.Scalars("evaluation/win_rate/bully")[-1].step > 24 * UPDATE  # which no checkpoint kept
    assert max(int(file.stem) for file in (run / "snapshots").glob("*.safetensors")) > 24 * UPDATE

    palestra.run(*TRAIN, "--decisions", 24 * UPDATE)
    assert_events_are_the_history(events(run, purge_orphaned_data=False), run)
    assert_events_are_the_history(running.Reload(), run)
    assert max(int(file.stem) for file in (run / "snapshots").iterdir()) == 24 * UPDATE


def test_an_exploiters_turns_have_steps_of_their_own(palestra):
    palestra.run(
        *TRAIN,
        "--serial",
        "--set",
        "exploiters.every=4",
        "--set",
        "exploiters.updates=3",
        "--set",
        "checkpoint.every=0.000001s",
    )
    reader = events(palestra.folder / "run", purge_orphaned_data=False)
    assert [one.step for one in reader.Scalars("exploiter/system/lag")] == [UPDATE, 2 * UPDATE, 3 * UPDATE]
    assert [one.step for one in reader.Scalars("train/entropy")] == [UPDATE * count for count in range(1, 9)]


def test_the_options_are_hyperparameters(palestra):
    palestra.run(*TRAIN, "--set", "ppo.lambda=0.75", "--set", "rules.flor=true")
    content = events(palestra.folder / "run").PluginTagToContent("hparams")[metadata.SESSION_START_INFO_TAG]
    options = metadata.parse_session_start_info_plugin_data(content).hparams
    assert options["ppo.lambda"].number_value == 0.75
    assert options["rules.flor"].bool_value
    assert (options["game"].string_value, options["network.hidden"].string_value) == ("truco", "[16]")


def test_a_resumed_run_of_the_first_release_gets_events_for_its_whole_history(palestra):
    run = shutil.copytree(DATA / "format-1", palestra.folder / "old")
    before = [one for one in lines(run / "metrics.jsonl") if "entropy" in one]
    palestra.run("train", run / "config.toml", "--out", run, "--decisions", before[-1]["decisions"] + 1)
    steps = [one.step for one in events(run).Scalars("train/entropy")]
    assert steps[:-1] == [one["decisions"] for one in before]


def test_each_invocation_is_recorded_with_its_program_its_changes_and_its_machine(palestra):
    palestra.run(*TRAIN)
    record = palestra.folder / "run/provenance.jsonl"
    with record.open("a") as file:
        file.write('{"kind": "mach')
    again = (*TRAIN, "--decisions", "10240", "--set", "ppo.lambda=0.25")
    palestra.run(*again)
    first, machine, _, second, _ = (
        json.loads(line) if line.endswith("}") else None for line in record.read_text().splitlines()
    )
    assert (first["command"][1:], first["changes"], first["decisions"]) == (list(TRAIN), {}, 0)
    assert (second["command"][1:], second["decisions"], second["directory"]) == (
        list(again),
        8192,
        str(palestra.folder),
    )
    assert second["changes"] == {"decisions": {"from": 8192, "to": 10240}, "ppo.lambda": {"from": 0.5, "to": 0.25}}
    assert palestra.run("--version").stdout == f"palestra {first['version']}\n"
    if (ROOT / ".git").exists():
        subprocess.run(["git", "merge-base", "--is-ancestor", first["commit"], "HEAD"], cwd=ROOT, check=True)
    assert (machine["role"], machine["host"]) == ("learner", os.uname().nodename)
    with safe_open(palestra.folder / "run/policy.safetensors", "numpy") as policy:
        assert policy.metadata()["run"] == first["run"] == second["run"]


def test_a_python_environments_packages_are_recorded(palestra):
    environment = os.environ | {"PALESTRA_PYTHON": sys.executable}
    palestra.run("train", "gymnasium:CartPole-v1", "--out", "run", "--decisions", 1, env=environment)
    packages = lines(palestra.folder / "run/provenance.jsonl")[0]["packages"]
    assert (packages["gymnasium"], packages["python"]) == (version("gymnasium"), sys.version.split()[0])


def test_a_moment_of_a_run_is_the_policy_that_it_had_then(palestra):
    steady = (
        "--serial",
        "--set",
        "ppo.learning_rate=1e-3",
        "--set",
        "ppo.entropy=0.01",
        "--set",
        "pool.share=0",
    )
    palestra.run(*TRAIN, *steady, "--decisions", "50k")
    palestra.run("train", "tiny.toml", "--out", "short", *steady, "--decisions", "20k")
    moment = palestra.json("match", "truco", "run@20k", "bully")
    assert moment["snapshots"] == {"run@20k": {"file": "run/snapshots/00020480.safetensors", "decisions": 20480}}
    assert palestra.files("run/snapshots")["00020480.safetensors"] == palestra.files("short")["policy.safetensors"]
    assert moment["win_rate"] == palestra.json("match", "truco", "short", "bully")["win_rate"]


def test_a_moment_is_a_player_wherever_one_is_taken(palestra):
    palestra.run(*TRAIN)
    said = "run/snapshots/00005120.safetensors"
    assert said in palestra.run("match", "truco", "run@5K:easy", "bully", "--games", 2, "--record", "game.jsonl").stdout
    assert said in palestra.run("evaluate", "truco", "run/@5k", "--games", 2).stdout
    assert said in palestra.run("export", "run@5k", "--onnx", "model.onnx").stdout
    assert said in palestra.run("replay", "game.jsonl", "--line", 1, "--explain", "run@5k").stderr
    assert said in palestra.run("play", "truco", "run@5k", input="").stderr
    assert said in palestra.run("train", "tiny.toml", "--out", "next", "--set", "start_from=run@5k").stderr
    assert lines(palestra.folder / "next/provenance.jsonl")[0]["policies"]["start_from"]["decisions"] == 5120
    server = palestra.start("serve", "early=run@5k", "--listen", "127.0.0.1:0")
    assert server.says(r"early is (\S+)") == said
    assert palestra.json("evaluate", "truco", "run@1G", "--games", 2)["snapshots"]["run@1G"]["decisions"] == 8192
    assert palestra.json("match", "truco", "run/checkpoints/00000008.safetensors", "bully", "--games", 2)["games"] == 2


def test_a_run_of_the_first_release_has_its_pool_and_checkpoints_for_moments_but_not_its_exploiters(palestra):
    run = DATA / "format-1"
    members = {one["player"]: one["decisions"] for one in palestra.json("league", run)["ratings"] if one["decisions"]}
    assert any(name.startswith("exploiter") for name in members)
    for decisions in members.values():
        (used,) = palestra.json("evaluate", "truco", f"{run}@{decisions}", "--games", 2)["snapshots"].values()
        assert f"snapshot-{int(used['file'].split('/')[-1].split('.')[0])}" in members


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("run@ten", "after @ must be a whole number"),
        ("run@", "after @"),
        ("run@-1", "after @"),
        ("champion@1M", "only a run takes @"),
        ("empty@1M", "no snapshots"),
    ],
)
def test_a_bad_moment_is_refused_with_its_cause(palestra, player, cause):
    shutil.copytree(DATA / "serial-run-1", palestra.folder / "run")
    (palestra.folder / "empty").mkdir()
    assert cause in palestra.run("match", "truco", player, "random", status=2).stderr


def test_a_wrong_figure_in_the_history_costs_no_later_line(palestra):
    palestra.run(*TRAIN, "--serial")
    history = palestra.folder / "run/metrics.jsonl"
    damaged = history.read_text().replace('"decisions":2048,', '"decisions":92048,')
    history.write_text(damaged)
    assert palestra.json("report", "run")["runs"][0]["decisions"] == 8192
    palestra.run(*TRAIN, "--serial", "--decisions", 9216)
    assert history.read_text().startswith(damaged)
    assert [one.step // UPDATE for one in events(palestra.folder / "run").Scalars("train/entropy")] == [
        1,
        *range(3, 10),
    ]


def test_the_same_weights_are_recorded_as_evaluated_once(palestra):
    palestra.run(
        *TRAIN, "--serial", *ENDLESS, "--for", "1s", "--set", "evaluation.every=1", "--set", "evaluation.games=3000"
    )
    steps = [one["decisions"] for one in lines(palestra.folder / "run/metrics.jsonl") if one["kind"] == "evaluation"]
    assert steps == sorted(set(steps)) != []
