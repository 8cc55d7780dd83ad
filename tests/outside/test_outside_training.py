"""Every kind of environment is learnt, and the rest of the product works on it."""

import json
import signal
import tomllib

import pytest
from client import Server
from harness import ENDLESS, ROOT

ECHO, SURVIVAL, NIM = "python:made_up.py:Echo", "python:made_up.py:Survival", "python:nim.py:Nim"
BRIEFLY = ("--decisions", "40k", "--out", "run")


@pytest.mark.parametrize(
    ("factory", "flags", "at_random", "at_least", "kind"),
    [
        ("Echo", ["--set", "rules.Offset=1e6"], 4 / 3, 3.8, "1 agent"),
        ("Panel", [], 1 / 6, 0.9, "vectors of size 2"),
        ("Aim", [], -3.0, -0.7, "vectors of size 1"),
        ("Relay", ["--decisions", "80k"], 0.5, 0.9, "2 agents that cooperate"),
        ("Survival", ["--set", "rules.N=5"], 1.74, 4.5, "5 agents, each for itself, not zero-sum"),
    ],
)
def test_the_defaults_learn_each_kind_of_space_and_seating(palestra, factory, flags, at_random, at_least, kind):
    game, length = f"python:made_up.py:{factory}", [] if "--decisions" in flags else ["--decisions", "50k"]
    trained = palestra.run("train", game, "--out", "run", "--serial", *length, *flags)
    assert kind in trained.stderr
    assert "chosen for this kind of game: " in trained.stderr
    rules = flags if "--set" in flags else []
    low, high = palestra.json("evaluate", game, "random", *rules)["ci95"]
    assert low - (high - low) < at_random < high + (high - low)
    measured = palestra.json("evaluate", game, "run", "--games", 200, *rules)
    assert measured["games"] == 200
    assert measured["mean_return"] > at_least


@pytest.mark.parametrize(("truncates", "mean_return"), [("true", 1), ("false", 2)])
def test_a_truncated_episode_is_bootstrapped_and_a_terminated_one_is_not(palestra, truncates, mean_return):
    rules = ("--set", f"rules.truncates={truncates}")
    trained = palestra.json("train", "python:made_up.py:Patience", *BRIEFLY, "--serial", *rules)
    assert trained["mean_return"] == pytest.approx(mean_return, abs=0.1)


def test_the_manuals_game_is_learnt_rated_and_exploited(palestra):
    assert (ROOT / "examples/python/nim.py").read_text().split("\n\n\n", 1)[1] in (
        ROOT / "docs/python-games.md"
    ).read_text()
    assert palestra.json("train", NIM, "--decisions", "150k", "--out", "run")["win_rates"]["random"] > 0.8
    ratings = {row["player"]: row["elo"] for row in palestra.json("league", "run")["ratings"]}
    assert max(ratings.values()) > ratings["random"] + 150
    assert "Return in training" in palestra.run("league", "run", "--html").stdout
    assert palestra.json("match", NIM, "python:nim.py:perfect", "random", "--games", 200)["win_rate"] > 0.9
    exploited = palestra.json("exploit", NIM, "random", "--decisions", "60k", "--games", 400)
    assert exploited["win_rate"] > 0.6


def test_the_readmes_example_trains_and_its_masks_are_obeyed(palestra):
    game = "pettingzoo:classic/connect_four-v3"
    trained = palestra.run("train", game, "--decisions", "10k", "--set", "evaluation.games=20")
    assert "zero-sum" in trained.stderr
    assert "Illegal" not in trained.stderr
    assert palestra.json("match", game, "runs/classic-connect_four-v3", "random", "--games", 20)["games"] == 20


@pytest.mark.parametrize(
    ("game", "exploitability"),
    [("kuhn_poker", 11 / 24), ("leduc_poker", 4.747222222 / 2), ("goofspiel(num_cards=3,imp_info=True)", 2 / 3)],
)
def test_uniform_play_has_its_known_exploitability(palestra, game, exploitability):
    assert palestra.json("exploit", f"openspiel:{game}", "random")["exploitability"] == pytest.approx(exploitability)


def test_an_openspiel_game_with_secrets_gets_the_action_critic_and_nears_an_equilibrium(palestra):
    trained = palestra.run("train", "openspiel:kuhn_poker", "--decisions", "300k", "--out", "run")
    assert 'ppo.critic = "action"' in trained.stderr
    assert palestra.json("exploit", "openspiel:kuhn_poker", "run")["exploitability"] < 0.1


@pytest.mark.parametrize(
    ("game", "rules", "teams", "critic"),
    [
        ("openspiel:kuhn_poker", ["--set", "rules.players=3"], [0, 1, 2], "state"),
        ("openspiel:tiny_hanabi", [], [0, 0], "state"),
        ("openspiel:tic_tac_toe", [], [0, 1], "state"),
        ("openspiel:goofspiel(imp_info=True,num_cards=4)", [], [0, 1], "action"),
        ("pettingzoo:mpe2:mpe/simple_tag", ["--set", "rules.max_cycles=200"], [0, 0, 0, 1], "state"),
        ("gymnasium:Taxi", [], [0], "state"),
    ],
)
def test_the_seating_and_the_critic_follow_from_the_game(palestra, game, rules, teams, critic):
    palestra.run("train", game, "--decisions", "4k", "--out", "run", "--set", "evaluation.games=4", *rules)
    config = tomllib.loads((palestra.folder / "run/config.toml").read_text())
    assert (config["rules"]["palestra"]["teams"], config["ppo"]["critic"]) == (teams, critic)


def test_with_one_team_a_match_compares_returns_and_nothing_can_be_exploited(palestra):
    palestra.run("train", ECHO, *BRIEFLY)
    result = palestra.json("match", ECHO, "run", "random", "--games", 100)
    assert result["win_rate"] > 0.8
    assert result["mean_return"] > result["rival_return"] + 1
    assert "Use 'evaluate'" in palestra.run("exploit", ECHO, "run", status=2).stderr
    assert "no records" in palestra.run("match", ECHO, "run", "run", "--record", "games.jsonl", status=2).stderr
    assert "it plays" in palestra.run("evaluate", SURVIVAL, "run", status=2).stderr


@pytest.mark.parametrize("game", [ECHO, "python:made_up.py:Relay"])
def test_a_serial_run_gives_the_same_bits_whether_or_not_it_is_stopped(palestra, game):
    command = ("train", game, "--serial", "--decisions", "60k", "--set", "checkpoint.every=0.01s")
    palestra.run(*command, "--out", "whole")
    first = palestra.start(*command, "--out", "parts", "--json")
    first.says(r"(entropy)")
    assert not json.loads(first.end(signal.SIGINT)[1])["finished"]
    assert "cannot be restored" not in palestra.run(*command, "--out", "parts").stderr
    assert palestra.files("whole")["policy.safetensors"] == palestra.files("parts")["policy.safetensors"]


def test_a_run_keeps_its_keywords_letter_case_and_its_file_from_any_folder(palestra):
    (palestra.folder / "sub").mkdir()
    (palestra.folder / "sub/mine.toml").write_bytes(
        b'\xef\xbb\xbfGame = "Python:../made_up.py:Survival"\r\n\r\n[Rules]\r\nN = 2\r\n'
    )
    palestra.run("train", "sub/mine.toml", "--decisions", "4k", "--out", "run")
    assert palestra.json("train", "run/config.toml", "--decisions", "8k", "--out", "run")["resumed_from"] == 4096
    assert palestra.json("train", SURVIVAL, "--decisions", "10k", "--out", "run")["resumed_from"] == 8192
    assert "N = 2" in palestra.run("evaluate", SURVIVAL, "run", status=2).stderr


def test_a_file_of_the_same_name_elsewhere_is_another_game_unless_it_was_moved(palestra):
    palestra.run("train", ECHO, "--decisions", "2k")
    (palestra.folder / "v2").mkdir()
    (palestra.folder / "v2/made_up.py").write_text((palestra.folder / "made_up.py").read_text())
    other = ("train", "python:v2/made_up.py:Echo", "--decisions", "4k")
    assert "its game is in" in palestra.run(*other, status=2).stderr
    (palestra.folder / "made_up.py").unlink()
    assert palestra.json(*other)["resumed_from"] == 2048


def test_a_policy_brings_the_seating_that_it_was_trained_with(palestra):
    seating = ("--set", "rules.palestra.agent_input=false", "--set", "rules.palestra.teams=[0,1,0]")
    palestra.run("train", SURVIVAL, "--decisions", "2k", "--out", "run", *seating)
    assert len(palestra.json("match", SURVIVAL, "run", "random", "--games", 4)["win_rate_by_seat"]) == 2


def test_a_keyword_cannot_be_added_to_a_run(palestra):
    palestra.run("train", ECHO, "--decisions", "2k", "--out", "run")
    assert "no Offset" in palestra.run("train", ECHO, "--out", "run", "--set", "rules.Offset=3", status=2).stderr


def test_a_function_plays_teaches_and_is_trained_against(palestra):
    careful = "python:made_up.py:careful"
    assert palestra.json("evaluate", SURVIVAL, careful, "--games", 10)["mean_return_by_seat"] == [5, 5, 5]
    assert palestra.json("match", "kuhn", "python:made_up.py:first_legal", "random", "--games", 50)["games"] == 50
    imitating = ("--set", f"imitation.teacher={careful}", "--set", "imitation.until=1")
    assert palestra.json("train", SURVIVAL, *BRIEFLY, *imitating)["mean_return"] > 4.5
    against = ("--set", f"opponents.players={careful}", "--set", "opponents.share=1")
    palestra.run("train", SURVIVAL, "--decisions", "4k", "--out", "rival", *against)
    assert '"fixed"' in (palestra.folder / "rival/metrics.jsonl").read_text()
    assert "does not name" in palestra.run("train", SURVIVAL, "--decisions", "8k", "--out", "rival", status=2).stderr


@pytest.mark.parametrize(
    ("function", "cause"),
    [("cheat", "not legal under the mask"), ("forgetful", "'None'"), ("broken", 'raise KeyError("no plan")')],
)
def test_a_function_that_fails_ends_the_command_with_its_cause(palestra, function, cause):
    against = ("--set", f"opponents.players=python:made_up.py:{function}", "--set", "opponents.share=1")
    assert palestra.run("train", SURVIVAL, *BRIEFLY, *against, status=1).stderr.count(cause) == 1


def test_a_remote_worker_runs_only_what_its_own_command_line_allows(palestra):
    rival = "python:made_up.py:careful"
    against = ("--set", f"opponents.players={rival}", "--set", "opponents.share=0.1")
    learner = palestra.start(
        "train", SURVIVAL, *ENDLESS, "--workers", 0, "--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0", *against
    )
    joining = ("worker", "--connect", learner.says(r"workers can join at (\S+)"), "--workers", 1)
    (palestra.folder / "far").mkdir()
    (palestra.folder / "far/made_up.py").write_text(
        "open('imported', 'w').close()\n" + (palestra.folder / "made_up.py").read_text()
    )
    assert "--allow" in palestra.run(*joining, "--allow", "python:far/made_up.py:Echo", status=1).stderr
    assert not (palestra.folder / "imported").exists()
    allowed = ("--allow", "python:far/made_up.py:Survival")
    assert "careful" in palestra.run(*joining, *allowed, status=1).stderr
    palestra.start(*joining, *allowed, "--allow", rival)
    learner.keeps_training()
    assert learner.metrics()["summed_returns"] > 0


def test_two_ranks_keep_the_same_weights_and_statistics(palestra):
    command = ("train", ECHO, *BRIEFLY, "--json", "--set", "rules.Offset=500")
    ranks = [palestra.start(*command, launcher=launcher) for launcher in palestra.as_ranks(2)]
    (status, output), (other_status, _) = (rank.end(seconds=120) for rank in ranks)
    assert (status, other_status) == (0, 0), ranks[0].log()
    assert json.loads(output)["mean_return"] > 3


def test_a_served_policy_answers_an_observation_and_nothing_is_imported(palestra, monkeypatch):
    palestra.run("train", SURVIVAL, *BRIEFLY)
    monkeypatch.setenv("PALESTRA_PYTHON", "/no/such/python")
    server = Server(palestra, "walker=run")
    view = {"observation": {"observation": 0}, "mask": [0, 0, 1, 0], "agent": "walker_1"}
    reply, body = server.raw("POST", "/v1/act", json.dumps({"game": SURVIVAL, "player": "walker", "view": view}))
    assert (reply.status, json.loads(body)) == (200, {"move": "2", "action": 2, "player": "walker"})
    for request, cause in [
        ({"game": SURVIVAL, "player": "walker", "view": view | {"mask": [0, 0, 0, 0]}}, "allows no action"),
        ({"game": ECHO, "player": "walker", "view": view}, "is being served"),
    ]:
        reply, body = server.raw("POST", "/v1/act", json.dumps(request))
        assert reply.status == 422
        assert cause in body.decode()
    assert SURVIVAL in server.raw("GET", "/v1/games")[1].decode()


def test_attention_learns_a_set_and_a_run_starts_from_it_once_the_game_has_grown(palestra):
    game, more = "python:made_up.py:Units", ("--set", "rules.kinds=3")
    attention = ("--set", "network.entities=attention", "--set", "network.attention.width=16")
    assert palestra.json("train", game, "--out", "run", "--decisions", "30k", "--serial", *attention)["finished"]
    assert palestra.json("evaluate", game, "run")["mean_return"] > 0.93
    unchanged = ("--set", "ppo.learning_rate=0", "--decisions", 1)
    palestra.run("train", game, "--out", "grown", "--set", "start_from=run", *more, *unchanged)
    assert palestra.json("evaluate", game, "grown", *more)["mean_return"] > 0.88
    refusal = palestra.run("train", game, "--out", "shrunk", "--set", "start_from=grown", status=2).stderr
    assert "no longer has 'agent/noise=2'" in refusal


def test_a_recurrent_policy_of_openspiel_is_exploited_exactly(palestra):
    game = "openspiel:kuhn_poker"
    palestra.run("train", game, "--out", "run", "--decisions", "40k", "--serial", "--set", "network.core=gru")
    assert 0 < palestra.json("exploit", game, "run")["exploitability"] < 0.4  # uniform play: 0.458


def test_an_openspiel_board_gets_convolutions_and_is_served(palestra):
    game = "openspiel:connect_four"
    small = ("--set", "ppo.update=256", "--set", "rollout.parcel=256", "--set", "evaluation.games=2")
    palestra.run("train", game, "--out", "run", "--decisions", 256, *small)
    assert b"conv.0.stem" in palestra.files("run")["policy.safetensors"]
    view = {"observation": [0] * 126, "mask": [0, 0, 0, 1, 0, 0, 0], "agent": 0}
    assert Server(palestra, "mine=run").act(game=game, player="mine", view=view) == "3"


def test_forty_agents_each_have_a_memory(palestra):
    words = ("--out", "run", "--decisions", "10k", "--serial", "--set", "evaluation.games=2")
    assert palestra.json("train", "python:made_up.py:Tug", *words, "--set", "network.core=gru")["finished"]
