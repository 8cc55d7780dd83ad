"""`palestra.train` and the measures, with the real program."""

import datetime
import os
import pickle
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import palestra
import pytest
from harness import BINARY, DATA, TINY, UPDATE, wait_for

ENDLESS = {"decisions": 10**12, "serial": True}
# Only the stop can save such a run.
UNSAVED = {"checkpoint.every": "1h"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tiny.toml").write_text(TINY)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def assert_saved(run, pid):
    assert not is_running(pid)
    assert palestra.load(run).decisions == run.history[-1]["decisions"] > 0


def test_it_yields_the_whole_history_and_gives_the_run():
    training = palestra.train("tiny.toml", decisions=8e3, seed=7, workers=1)
    rows = list(training)
    run = training.wait()
    assert run.path == Path("runs/tiny-1").absolute()
    assert [row for row in rows if row["kind"] == "update"] == run.history
    assert [row for row in rows if row["kind"] == "evaluation"] == run.evaluations != []
    assert training.summary["finished"]
    assert run.history[-1]["decisions"] == run.snapshots[-1] == 8 * UPDATE
    assert run.options["seed"] == 7
    (invocation,) = run.provenance
    assert "--seed=7" in invocation["command"]
    assert invocation["machines"][0]["role"] == "learner"


def test_options_arrive_as_they_were_given():
    text = 'true "1" \\ ñ 🂡\n\x7f'
    rules = {"Text": text, "digits": "010", "empty": "", "yes": np.True_, "rate": 100.0, "sizes": np.array([[1], [2]])}
    Path("game.py").write_text(
        "import gymnasium, pathlib, sys\n"
        "def make(**rules):\n"
        "    pathlib.Path('given').write_text(ascii((sorted(rules.items()), sys.executable)))\n"
        "    return gymnasium.make('CartPole-v1')\n"
    )
    options = {"rules": rules, "network": {"hidden": (8,)}, "checkpoint.every": datetime.timedelta(minutes=2)}
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PALESTRA_PYTHON", raising=False)
        patch.setenv("PATH", "/nowhere")
        run = palestra.train("python:game.py:make", options, **ENDLESS).stop()
    expected = {**rules, "yes": True, "sizes": [[1], [2]]}
    assert Path("given").read_text() == ascii((sorted(expected.items()), sys.executable))
    assert run.options.items() >= {"rules.Text": text, "network.hidden": [8]}.items()
    assert "relative_to.game" not in run.options


def test_a_runs_options_train_the_same_run_again():
    first = palestra.train("tiny.toml", {"ppo.entropy": [0.2, 0.1]}, seed=3, serial=True).wait()
    second = palestra.train("truco", first.options, serial=True).wait()
    assert second.options == first.options
    assert [row["entropy"] for row in second.history] == [row["entropy"] for row in first.history]


def test_a_time_ends_the_training():
    training = palestra.train("tiny.toml", time=0.5, serial=True)
    assert training.wait().options["decisions"] == 0
    assert training.summary["finished"]


def test_break_stops_and_saves():
    training = palestra.train("tiny.toml", UNSAVED, **ENDLESS)
    for _ in training:
        break
    assert_saved(training.run, training.pid)
    assert not training.summary["finished"]
    assert training.wait() == training.run


def test_stop_ends_the_loop_after_the_last_rows():
    training = palestra.train("tiny.toml", UNSAVED, **ENDLESS)
    for row in training:
        training.stop()
        last = row
    assert_saved(training.run, training.pid)
    assert last == training.run.history[-1]


def test_an_exception_in_the_loop_stops_and_saves():
    training = palestra.train("tiny.toml", UNSAVED, **ENDLESS)
    with pytest.raises(KeyError):
        [row["absent"] for row in training]
    assert_saved(training.run, training.pid)


def test_a_with_block_stops_and_saves():
    with palestra.train("tiny.toml", UNSAVED, **ENDLESS) as training:
        wait_for(lambda: training.run.evaluations)
    assert_saved(training.run, training.pid)


def test_a_training_that_is_dropped_stops_and_says_so():
    training = palestra.train("tiny.toml", UNSAVED, **ENDLESS)
    run, pid = training.run, training.pid
    wait_for(lambda: run.evaluations)
    with pytest.warns(UserWarning, match=r"call wait\(\)"):
        del training
    assert_saved(run, pid)


@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGKILL], ids=["exit", "ctrl-c", "kill"])
def test_the_end_of_the_interpreter_stops_and_saves(ending):
    script = f"""
import palestra, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
training = palestra.train("tiny.toml", {UNSAVED}, **{ENDLESS})
rows = iter(training)
next(rows)
print(training.pid, flush=True)
{"training.wait()" if ending else ""}
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, process_group=0) as python:
        pid = int(python.stdout.readline())
        if ending:
            os.killpg(python.pid, ending)
    if ending == signal.SIGKILL:
        wait_for(lambda: not is_running(pid))
    assert python.returncode == -(ending or 0)
    assert_saved(palestra.Run("runs/tiny-1"), pid)


@pytest.mark.parametrize(("sent", "message"), [(signal.SIGTERM, "stopped the training early"), (9, "by signal 9")])
def test_a_run_that_something_else_ended_does_not_pass_for_finished(sent, message):
    training = palestra.train("tiny.toml", **ENDLESS)
    os.kill(training.pid, sent)
    with pytest.raises(palestra.CommandError, match=message):
        list(training)


def test_a_resumed_run_yields_only_its_new_lines():
    run = palestra.train("tiny.toml", out="run", serial=True).wait()
    kept = run.history
    with open("run/metrics.jsonl", "a") as history:  # as if it had been killed long after its last checkpoint
        history.write('{"kind": "update", "decisions": 9000, "version": 9}\n' * 500 + '{"kind": "upd')
    with pytest.raises(FileExistsError, match="resume=True"):
        palestra.train("tiny.toml", out=run)
    rows = list(palestra.train("tiny.toml", out=run, resume=True, decisions=12 * UPDATE, serial=True))
    updates = [row for row in rows if row["kind"] == "update"]
    assert [row["decisions"] for row in updates] == [9 * UPDATE, 10 * UPDATE, 11 * UPDATE, 12 * UPDATE]
    assert run.history == kept + updates
    assert list(palestra.train("truco", out=run, resume=True, serial=True)) == []


def test_a_run_of_the_first_release_resumes_and_the_programs_warnings_are_pythons():
    shutil.copytree(DATA / "format-1", "run")
    Path("run/checkpoints/00000999.safetensors").write_text("damaged")
    training = palestra.train("truco", out="run", resume=True, decisions=1_024_001, serial=True)
    with pytest.warns(UserWarning, match="damaged checkpoint|going back"):
        rows = list(training)
    assert rows
    assert all(row["time"] is not None for row in rows)
    assert training.run.history[0]["time"] is None


def test_trials_at_once_get_a_folder_each():
    Path("runs/tiny-7").mkdir(parents=True)
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda seed: palestra.train("tiny.toml", seed=seed, **ENDLESS).stop(), range(3)))
    assert {run.path.name for run in runs} == {"tiny-8", "tiny-9", "tiny-10"}
    assert [run.options["seed"] for run in runs] == [0, 1, 2]


def test_a_folder_that_is_in_use_is_refused():
    with palestra.train("tiny.toml", out="run", **ENDLESS) as training:
        with pytest.raises(palestra.CommandError, match="in use by another train") as refusal:
            palestra.train("tiny.toml", out="run", resume=True)
        assert refusal.value.status == 1
        assert is_running(training.pid)


@pytest.mark.parametrize(
    ("game", "arguments", "error", "message"),
    [
        ("leduc", {"options": {"ppo.magnt": 1}}, palestra.UsageError, "did you mean 'ppo.magnet'"),
        ("truco", {"options": {"rules.flor": "true"}}, palestra.UsageError, "not the text"),
        ("--help", {}, palestra.UsageError, "is not a file, or a preset"),
        ("leduc", {"decisions": "many"}, palestra.UsageError, r"--decisions: must be .*'many'$"),
        ("leduc", {"options": {"seed": None}}, TypeError, "seed must be a number"),
        ("leduc", {"options": {"ppo.magnet": 1, "PPO": {"magnet": 2}}}, ValueError, "given twice"),
        ("leduc", {"options": {"seed=1": 2}}, ValueError, "not an option's name"),
        ("leduc", {"options": {1: 2}}, TypeError, "name must be text"),
        ("leduc", {"options": ["seed=1"]}, TypeError, "mapping"),
        ("leduc", {"time": 0}, ValueError, "time must be above 0"),
        ("leduc", {"flags": "--insecure"}, TypeError, "list of words"),
        ("leduc", {"resume": True}, ValueError, "resume needs out"),
        ("leduc", {"binary": "absent"}, FileNotFoundError, "binary is 'absent'"),
        ("leduc", {"binary": "true"}, palestra.CommandError, "no result"),
        ("leduc", {"binary": "false"}, palestra.CommandError, "status 1"),
        (object(), {}, TypeError, "game must be a name or a path"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_no_run(game, arguments, error, message):
    with pytest.raises(error, match=message) as refusal:
        palestra.train(game, **arguments)
    assert list(Path().glob("runs/*")) == []
    assert vars(pickle.loads(pickle.dumps(refusal.value))) == vars(refusal.value)  # as a pool of processes must


def test_verbose_shows_the_log(capsys):
    training = palestra.train("tiny.toml", serial=True, verbose=True)
    training.wait()
    assert "The policy is" in training.log
    assert capsys.readouterr().err == training.log


def test_the_program_is_looked_for_in_order(tmp_path, monkeypatch):
    def place(path):
        path.parent.mkdir(parents=True)
        path.write_text(f'#!/bin/sh\necho \'{{"from": "{path}"}}\'\n')
        path.chmod(0o755)
        return str(path)

    def found(**arguments):
        return palestra.exploit("kuhn", "random", **arguments)["from"]

    monkeypatch.delenv("PALESTRA_BINARY", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(palestra._native, "__file__", str(tmp_path / "built/python/palestra/_native.so"))
    installed = tmp_path / "site/palestra-1.dist-info"
    installed.mkdir(parents=True)
    (installed / "METADATA").write_text("Name: palestra\n")
    (installed / "direct_url.json").write_text(f'{{"dir_info": {{}}, "url": "{(tmp_path / "a b").as_uri()}"}}')
    monkeypatch.syspath_prepend(installed.parent)
    with pytest.raises(FileNotFoundError, match="set PALESTRA_BINARY"):
        found()
    assert place(tmp_path / "bin/palestra") == found()
    assert place(tmp_path / "a b/build/bin/palestra") == found()
    built = place(tmp_path / "built/bin/palestra")
    (tmp_path / "built/CMakeCache.txt").touch()
    assert built == found()
    monkeypatch.setenv("PALESTRA_BINARY", place(tmp_path / "named/palestra"))
    assert found() == os.environ["PALESTRA_BINARY"]
    assert found(binary=Path("bin/palestra")) == str(tmp_path / "bin/palestra")


def test_the_measures_are_the_command_lines(program):
    # Uniform play in Kuhn poker has a NashConv of 11/12.
    assert palestra.exploit("kuhn", "random", binary=BINARY)["exploitability"] == pytest.approx(11 / 24)
    flags = ("--games", 50, "--seed", 4, "--set", "flor=true")
    same = {"games": 50, "seed": 4, "rules": {"flor": True}}
    assert palestra.match("truco", "bully", "random", **same) == program.json(
        "match", "truco", "bully", "random", *flags
    )
    assert palestra.evaluate("truco", "bully", **same) == program.json("evaluate", "truco", "bully", *flags)
    with pytest.raises(palestra.UsageError, match="cannot use"):
        palestra.match("kuhn", palestra.Run(DATA / "format-1"), "random")


def test_a_tournament_takes_runs_and_their_moments():
    run = palestra.train("kuhn", decisions="50k", serial=True).wait()
    ratings = palestra.tournament("kuhn", [run.player(0), run, "random"], games=4000)["ratings"]
    assert len(ratings) == 3
    assert max(ratings, key=lambda rating: rating["elo"])["player"] == str(run)
    with pytest.raises(TypeError, match="list of players"):
        palestra.tournament("kuhn", "random")
