"""`palestra.Run`, on the first release's runs, and on damaged copies of them."""

import json
import pickle
import shutil

import palestra
import pytest
from harness import DATA

FINISHED = DATA / "format-1"
STOPPED = FINISHED / "stopped-run"
LINES = (FINISHED / "metrics.jsonl").read_bytes().splitlines()


def run_with(folder, history, **files):
    (folder / "metrics.jsonl").write_bytes(history)
    for name, lines in files.items():
        (folder / f"{name}.jsonl").write_text("\n".join(lines))
    return palestra.Run(folder)


def column(rows, key="decisions"):
    return [row[key] for row in rows]


def test_what_the_first_release_did_not_record_is_unknown():
    run = palestra.Run(FINISHED)
    assert column(run.history) == [454_656, 827_392, 1_024_000]
    assert column(run.history, "trained_seconds") == column(run.history, "time") == [None] * 3
    assert (run.provenance, run.snapshots, run.evaluations) == (None, [], [])
    assert run.options.items() >= {"game": "truco", "network.hidden": [8], "rules.flor": False}.items()


def test_evaluations_are_apart_from_updates():
    run = palestra.Run(STOPPED)
    assert column(run.history) == [8192]
    assert column(run.evaluations, "win_rate") == [0.8, 0.7, 0.8]
    first = run.evaluations[0]
    assert (first["opponent"], first["chosen_at"]) == ("bully", None)
    assert (first["ci95_low"], first["ci95_high"]) == pytest.approx((0.6153, 0.9091), abs=1e-4)


def test_pandas_gets_flat_numeric_columns():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(palestra.Run(FINISHED).history).set_index("decisions")
    assert frame.loc[454_656, "win_rate/pool"] == 0.54
    assert frame["matches/exploiter"].sum() == 8 + 170
    assert set(frame.select_dtypes(exclude="number")) == {"kind", "time", "trained_seconds"}


@pytest.mark.parametrize(("run", "at", "nearest"), [(FINISHED, "400k", 409_600), (FINISHED, 1e9, 1_024_000)])
def test_a_moment_of_an_old_run_is_its_nearest_pool_member(run, at, nearest):
    policy = palestra.load(palestra.Run(run).player(at))
    assert policy.decisions == nearest
    assert policy.snapshot.parent == run / "pool"
    assert pickle.loads(pickle.dumps(policy)).snapshot == policy.snapshot


def test_a_moment_is_a_player_everywhere(program):
    run = palestra.Run(STOPPED)
    name = run.player(0, level="easy")
    policy = palestra.load(name, "truco")
    assert (policy.decisions, policy.snapshot) == (0, STOPPED / "checkpoints/00000000.safetensors")
    assert (palestra.load(run).decisions, palestra.load(run).snapshot) == (8192, None)
    assert palestra.policy_file("truco", run.player(0)) != palestra.policy_file("truco", run)
    env = palestra.make("truco", opponent=name, rules=rules_of(run))
    observation, info = env.reset(seed=0)
    assert info["action_mask"][policy.act(observation, env.action_masks())]
    assert palestra.make_vec("truco", 2, opponent=name, rules=rules_of(run)).reset(seed=0)[0].shape[0] == 2
    assert program.json("match", "truco", name, run, "--games", 2)["games"] == 2


def rules_of(run):
    return {key.removeprefix("rules."): value for key, value in run.options.items() if key.startswith("rules.")}


def test_a_moment_of_clash_keeps_to_the_snapshot_that_was_loaded(tmp_path):
    (tmp_path / "snapshots").mkdir()
    (tmp_path / "snapshots/00000100.safetensors").write_bytes(palestra.policy_file("clash"))
    name = run_with(tmp_path, b"").player(100)
    _, info = palestra.make("clash", opponent=name).reset(seed=0)
    policy = palestra.load(name, seed=0)
    shutil.rmtree(tmp_path / "snapshots")
    assert policy.act(info["raw_state"]) == palestra.load("champion", "clash", seed=0).act(info["raw_state"])
    with pytest.raises(ValueError, match=r"cannot use .*@100"):
        policy.act(palestra.make("clash", rules={"rule_set": "ladder"}).reset(seed=0)[1]["raw_state"])


def test_a_history_from_windows_reads_the_same(tmp_path):
    run = run_with(tmp_path, b"\xef\xbb\xbf" + b"\r\n \r\n".join(LINES) + b"\r\n")
    assert run.history == palestra.Run(FINISHED).history


def test_a_half_written_line_is_read_once_it_is_whole(tmp_path):
    run = run_with(tmp_path, LINES[0] + b"\n" + LINES[1][:-1])
    assert column(run.history) == [454_656]
    with (tmp_path / "metrics.jsonl").open("ab") as history:
        history.write(b"}\n")
    assert column(run.history) == [454_656, 827_392]


@pytest.mark.parametrize(
    "damage",
    [LINES[1][:50], b"\0" * 9, b"\xff\xfe", b"[1]", b"{}", b'{"decisions": "9"}', b'{"decisions": -1}', b"[" * 10**5],
    ids=range(8),
)
def test_a_damaged_line_is_skipped_with_a_warning(tmp_path, damage):
    run = run_with(tmp_path, b"\n".join([LINES[0], damage, LINES[2], b""]))
    with pytest.warns(UserWarning, match=r"metrics.jsonl: skipped the damaged line 2$"):
        assert column(run.history) == [454_656, 1_024_000]


def test_the_machines_of_a_damaged_invocation_are_not_given_to_another(tmp_path):
    invocation, first, second = (
        json.dumps(line)
        for line in ({"kind": "invocation"}, {"kind": "machine", "host": "a"}, {"kind": "machine", "host": "b"})
    )
    run = run_with(tmp_path, b"", provenance=[invocation, "", first, invocation[:9], second])
    assert run.provenance == [{"machines": [{"host": "a"}]}]


def test_what_is_no_run_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"no run at .*absent"):
        palestra.Run(tmp_path / "absent")
    with pytest.raises(ValueError, match="not a run's folder"):
        palestra.Run(tmp_path)
    (tmp_path / "config.toml").write_text("game = ")
    with pytest.raises(ValueError, match=r"config.toml is damaged"):
        _ = run_with(tmp_path, b"").options
