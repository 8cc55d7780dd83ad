"""A run owns its options and its schedule."""

import json
import os
import shutil
import signal
import time
import tomllib

import pytest
from harness import ENDLESS, TINY, UPDATE

QUICK = ("--serial", "--set", "evaluation.players=[]")


def stored(palestra, run="run"):
    return tomllib.loads((palestra.folder / run / "config.toml").read_text())


def updates(palestra, run="run"):
    lines = map(json.loads, (palestra.folder / run / "metrics.jsonl").read_text().splitlines())
    return [line for line in lines if line["kind"] == "update"]


def test_a_resumed_run_keeps_its_options_whatever_the_preset_says(palestra):
    palestra.run("train", "kuhn", "--out", "run", *QUICK, "--decisions", 1, "--set", "ppo.magnet=0.25")
    log = palestra.run("train", "kuhn", "--out", "run", "--serial", "--decisions", "5k").stderr
    assert stored(palestra)["ppo"]["magnet"] == 0.25
    assert "the run keeps evaluation.players = [], ppo.magnet = 0.25" in log


def test_a_flag_or_the_users_file_changes_an_option_and_the_log_names_it(palestra):
    palestra.run("train", "tiny.toml", "--out", "run", "--decisions", 1, "--set", "checkpoint.keep=9")
    (palestra.folder / "tiny.toml").write_text(TINY + "league.games = 10\n")
    log = palestra.run("train", "tiny.toml", "--out", "run", "--set", "ppo.clip=0.1").stderr
    assert "league.games changes from 200 to 10" in log
    assert "ppo.clip changes from 0.2 to 0.1" in log
    assert stored(palestra)["checkpoint"]["keep"] == 9


@pytest.mark.parametrize("flag", ["--seed=2", "--set=start_from=first", "--set=rules.target=30"])
def test_what_a_resumed_run_could_only_ignore_is_refused(palestra, flag):
    for out in ("first", "run"):
        palestra.run("train", "tiny.toml", "--out", out, "--decisions", 1)
    before = palestra.files()
    assert "--out" in palestra.run("train", "tiny.toml", "--out", "run", flag, status=2).stderr
    assert palestra.files() == before


def test_a_rule_set_that_is_named_again_is_compared_with_the_runs(palestra):
    clash = ("train", "clash", "--out", "run", *QUICK, "--decisions", 1, "--set", "imitation.until=0")
    palestra.run(*clash, "--set", "ppo.update=64", "--set", "rollout.parcel=64")
    assert "cannot resume" in palestra.run(*clash, "--set", "rules.rule_set=literal", status=2).stderr


def test_paths_keep_their_meaning_from_another_folder_and_used_files_may_go(palestra):
    for out in ("first", "teacher", "rival"):
        palestra.run("train", "tiny.toml", "--out", out, "--decisions", 1)
    options = ["start_from=first", "imitation.teacher=teacher", "evaluation.players=rival"]
    palestra.run("train", "tiny.toml", "--out", "run", *(f"--set={option}" for option in options))
    shutil.rmtree(palestra.folder / "first")
    shutil.rmtree(palestra.folder / "teacher")
    (palestra.folder / "elsewhere").mkdir()
    palestra.folder /= "elsewhere"
    for length, config in [(9, "truco"), (10, "../run/config.toml")]:
        result = palestra.json("train", config, "--out", "../run", "--decisions", length * UPDATE)
        assert (result["decisions"], list(result["win_rates"])) == (length * UPDATE, ["rival"])


def test_a_project_that_was_moved_resumes_and_a_run_without_its_options_is_refused(palestra):
    palestra.run("train", "tiny.toml", "--out", "project/rival", "--decisions", 1)
    home, palestra.folder = palestra.folder, palestra.folder / "project"
    palestra.run("train", "truco", "--out", "run", "--decisions", 1, "--set", "evaluation.players=rival")
    palestra.folder = palestra.folder.rename(home / "moved")
    assert list(palestra.json("train", "truco", "--out", "run")["win_rates"]) == ["rival"]
    (palestra.folder / "run/config.toml").unlink()
    assert "config.toml, which holds" in palestra.run("train", "truco", "--out", "run", status=2).stderr


def test_a_serial_run_meets_an_opponent_as_its_file_now_is(palestra):
    (palestra.folder / "rival.toml").write_text("bot = 'muerte-easy'")
    train = ("train", "tiny.toml", *QUICK, "--set=opponents.players=rival.toml", "--set=opponents.share=0.5")
    palestra.run(*train, "--out", "same", "--decisions", 1)
    shutil.copytree(palestra.folder / "same", palestra.folder / "changed")
    palestra.run(*train, "--out", "same")
    (palestra.folder / "rival.toml").write_text("bot = 'bully'")
    palestra.run(*train, "--out", "changed")
    assert palestra.files("same")["policy.safetensors"] != palestra.files("changed")["policy.safetensors"]


def test_progress_is_the_share_of_the_length_however_it_was_sliced_or_lengthened(palestra):
    palestra.run("train", "tiny.toml", "--out", "run", "--for", "0.3s")
    assert updates(palestra)[-1]["progress"] > 0.5
    palestra.run("train", "tiny.toml", "--out", "run", "--decisions", "1G", "--for", "0.3s")
    palestra.run("train", "tiny.toml", "--out", "run", "--for", "0.3s")
    last = updates(palestra)[-1]
    assert last["progress"] == last["decisions"] / 1e9
    assert last["learning_rate"] == pytest.approx(1e-3, rel=0.01)


def test_a_trial_leaves_the_presets_length_and_its_imitation_to_the_real_run(palestra):
    teacher = ("--set", "imitation.teacher=random", "--set", "evaluation.players=[]")
    assert "imitation has ended" in palestra.run("train", "leduc", "--out", "run", "--for", "0.3s", *teacher).stderr
    learner = palestra.start("train", "leduc", "--out", "run", "--metrics", "127.0.0.1:0")
    learner.reaches('matches_total{rival="teacher"}', 1)
    assert stored(palestra)["decisions"] == palestra.json("config", "leduc")["decisions"]


def test_a_lengthened_run_does_not_go_back_to_a_teacher_that_it_has_outgrown(palestra):
    teacher = ("--set", "imitation.teacher=bully", "--set", "imitation.until=0.5")
    assert "imitation has ended" in palestra.run("train", "tiny.toml", "--out", "run", *teacher).stderr
    assert "imitation" not in palestra.run("train", "tiny.toml", "--out", "run", "--decisions", 20 * UPDATE).stderr


def test_with_time_alone_progress_counts_the_time_already_trained(palestra):
    palestra.run("train", "tiny.toml", "--out", "run", "--for", "1s")
    earlier = updates(palestra)
    (palestra.folder / "run/metrics.jsonl").write_text('{"kind": "damaged", "seconds": "lost"}\n')
    learner = palestra.start_training("--for", "100s")
    learner.reaches("policy_version", earlier[-1]["version"] + 5)
    learner.end(signal.SIGTERM)
    last = updates(palestra)[-1]
    assert last["trained_seconds"] > earlier[-1]["trained_seconds"] > 0.2
    assert last["progress"] == pytest.approx(
        last["trained_seconds"] / (last["trained_seconds"] + 100 - last["seconds"])
    )


def test_time_spent_suspended_does_not_count(palestra):
    began = time.monotonic()
    learner = palestra.start_training(*ENDLESS)
    learner.keeps_training()
    with learner.suspended():
        time.sleep(2)
    learner.keeps_training()
    learner.end(signal.SIGTERM)
    assert updates(palestra)[-1]["seconds"] < time.monotonic() - began - 1.5


def test_fine_tuning_leaves_out_the_presets_teacher_unless_it_is_asked_for(palestra):
    tuning = ("config", "clash", "--set", "start_from=champion")
    assert palestra.json(*tuning)["imitation"]["teacher"] == ""
    assert palestra.json(*tuning, "--set", "imitation.until=0.05")["imitation"]["teacher"] == "tactician"


def test_a_name_that_is_both_built_in_and_a_run_must_be_spelt_out(palestra):
    palestra.run("train", "tiny.toml", "--out", "champion", "--decisions", 1)
    for command in (
        ["match", "truco", "champion:easy", "random"],
        ["serve", "mine=champion"],
        ["config", "tiny.toml", "--set=league.players=champion"],
    ):
        assert "./champion" in palestra.run(*command, status=2).stderr
    mine, shipped = (
        palestra.json("match", "truco", name, "bully")["win_rate"] for name in ("./champion", "builtin:champion")
    )
    assert shipped > mine + 0.1


def test_a_tilde_is_the_home_folder_in_flags_options_and_players(palestra):
    home = {"env": os.environ | {"HOME": str(palestra.folder / "home")}}
    palestra.run("train", "tiny.toml", "--out=~/run", "--decisions", 1, **home)
    assert (palestra.folder / "home/run/policy.safetensors").exists()
    palestra.run("match", "truco", "~/run", "random", "--games", 2, "--record=~/games.jsonl", **home)
    options = ("--set=start_from=~/run", "--set=imitation.records=~/games.jsonl")
    palestra.run("train", "tiny.toml", "--decisions", 1, *options, **home)
