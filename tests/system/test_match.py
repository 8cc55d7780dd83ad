"""match, replay and bench."""

import json

import pytest
from harness import DATA


def replay(palestra, file, status=0):
    return [json.loads(line) for line in palestra.run("replay", file, "--json", status=status).stdout.splitlines()]


def test_recorded_games_replay_to_the_reported_result(palestra):
    players = ("muerte-hard", "random")
    flags = ("--games", 101, "--set", "flor=true", "--set", "rules.target=30", "--record", "games.jsonl")
    result = palestra.json("match", "truco", *players, *flags)
    records = [json.loads(line) for line in (palestra.folder / "games.jsonl").read_text().splitlines()]
    reports = replay(palestra, "games.jsonl")
    winners = [record["players"][report["winner"]] for record, report in zip(records, reports, strict=True)]
    assert records[0]["rules"] == {"flor": True, "target": 30}
    assert result["win_rate"] == winners.count("muerte-hard") / 101
    assert result["ci95"][0] < result["win_rate"] < result["ci95"][1]


def test_a_seed_gives_one_result(palestra):
    results = [palestra.json("match", "truco", "muerte-easy", "bully", "--seed", seed) for seed in (1, 1, 2)]
    assert results[0] == results[1] != results[2]


def test_every_truco_case_passes_however_the_file_was_saved(palestra):
    lines = (DATA / "truco.jsonl").read_text().splitlines()
    (palestra.folder / "windows.jsonl").write_bytes(("\r\n" + "\r\n\r\n".join(lines)).encode("utf-8-sig"))
    for line, report in zip(lines, replay(palestra, "windows.jsonl"), strict=True):
        for key, value in json.loads(line)["expect"].items():
            if key == "legal":
                assert {seat: sorted(moves) for seat, moves in report[key].items()} == value
            else:
                assert report[key] == value


def test_a_bad_record_is_named_and_the_others_still_run(palestra):
    good = '{"game": "kuhn", "seed": 1, "moves": ["0:Raise", "1:fold"]}'
    bad = [good.replace("1:fold", "0:fold"), "{oops", good.replace("kuhn", "chess"), "[" * 5000, "x" * 2_000_000]
    (palestra.folder / "mixed.jsonl").write_text("\n".join([*bad, good]))
    *errors, last = replay(palestra, "mixed.jsonl", status=1)
    causes = ["move 2 '0:fold'", "not valid JSON", "there is no game 'chess'", "JSON nested", "a record is at most"]
    for number, (error, cause) in enumerate(zip(errors, causes, strict=True), start=1):
        assert error["error"].startswith(f"line {number}: {cause}")
    assert (last["over"], last["winner"]) == (True, 0)


@pytest.mark.parametrize(
    ("args", "status", "complaint"),
    [
        (["match", "trucco", "random", "random"], 2, "there is no game 'trucco'"),
        (["match", "truco", "nobody", "random"], 2, "'nobody' is not a file"),
        (["match", "truco", "random", "random", "--set", "flour=true"], 2, "did you mean 'flor'?"),
        (["match", "truco", "random", "random", "--games", "0"], 2, "--games"),
        (["match", "truco", "random", "random", "--record", "no/such.jsonl"], 1, "cannot write no/such.jsonl"),
        (["match", "kuhn", DATA / "format-1/policy.safetensors", "random"], 2, "it plays 'truco', not 'kuhn'"),
        (["match", "truco", DATA / "truco.jsonl", "random"], 1, "truco.jsonl: it is corrupt"),
        (["replay", "missing.jsonl"], 1, "missing.jsonl: No such file"),
        (["dance"], 2, "--help"),
    ],
)
def test_bad_input_is_refused_with_its_cause(palestra, args, status, complaint):
    assert complaint in palestra.run(*args, status=status).stderr


def test_benchmark_figures_agree_with_their_definitions(palestra):
    engine = palestra.json("bench", "engine", "kuhn", "--seconds", 0.05)
    assert 2 < engine["steps_per_cpu_second"] / engine["matches_per_cpu_second"] < 3
    training = palestra.json("bench", "train", "tiny.toml", "--decisions", 50_000)
    assert training["weights"] == (209 + 1) * 16 + (16 + 1) * 15
    per_cpu_second = training["decisions_per_second"] / training["cores_busy"]
    operations = 8 * training["weights"] * per_cpu_second
    assert training["matmul_share"] == pytest.approx(operations / training["matmul_gflops"] / 1e9)
    assert training["matmul_gflops"] in {rate for key, rate in training.items() if key.startswith("peak_")}
    exact = palestra.json("bench", "train", "tiny.toml", "--decisions", 50_000, "--set", "precision=float32")
    assert exact["matmul_gflops"] == exact["peak_float32_gflops"]
