"""The defaults reach the figures of docs/strength.md."""

import pytest

pytestmark = [pytest.mark.long, pytest.mark.parametrize("seed", [1, 2, 3])]


def train(palestra, game, seed, *length):
    palestra.run("train", game, "--out", "run", "--seed", seed, *length, timeout=1800)


@pytest.mark.parametrize(
    ("game", "decisions", "least"),
    [("CartPole-v1", "300k", 475), ("Acrobot-v1", "1M", -90), ("Pendulum-v1", "1M", -200)],
)
def test_classic_control(palestra, seed, game, decisions, least):
    train(palestra, f"gymnasium:{game}", seed, "--decisions", decisions)
    mean_return = palestra.json("evaluate", f"gymnasium:{game}", "run", "--games", 300)["mean_return"]
    print(f"{game}, seed {seed}: {mean_return:.1f}")
    assert mean_return >= least


def test_connect_four(palestra, seed):
    game = "pettingzoo:classic/connect_four-v3"
    train(palestra, game, seed, "--decisions", "3M", "--set", "network.images=mlp")
    win_rate = palestra.json("match", game, "run", "random", "--games", 2000)["win_rate"]
    print(f"Connect Four, seed {seed}: {win_rate:.3f}")
    assert win_rate >= 0.98


@pytest.mark.parametrize(("game", "decisions", "most"), [("leduc_poker", "10M", 0.1), ("liars_dice", "5M", 0.08)])
def test_games_with_secrets(palestra, seed, game, decisions, most):
    train(palestra, f"openspiel:{game}", seed, "--decisions", decisions)
    exploitability = palestra.json("exploit", f"openspiel:{game}", "run")["exploitability"]
    print(f"{game}, seed {seed}: {exploitability:.3f}")
    assert exploitability <= most


@pytest.mark.parametrize("name", ["simple_speaker_listener-v4", "simple_spread-v4"])
def test_many_agents(palestra, seed, name):
    game = f"pettingzoo:mpe2:mpe/{name}"
    train(palestra, game, seed, "--decisions", "300k")
    trained, random = (palestra.json("evaluate", game, player, "--games", 300) for player in ("run", "random"))
    print(f"{name}, seed {seed}: {trained['mean_return']:.1f} against {random['mean_return']:.1f}")
    assert trained["ci95"][0] > random["ci95"][1]


def test_only_a_gru_repeats_an_earlier_card(palestra, seed):
    game, returns = "gymnasium:popgym:popgym-RepeatPreviousEasy-v0", {}
    for core in ("gru", "none"):
        options = ("--seed", seed, "--decisions", "3M", "--set", f"network.core={core}")
        palestra.run("train", game, "--out", core, *options, timeout=1800)
        returns[core] = palestra.json("evaluate", game, core)["mean_return"]
    print(f"RepeatPreviousEasy, seed {seed}: {returns}")
    assert returns["gru"] >= 0.9
    assert returns["none"] < 0


def test_convolutions_beat_a_perceptron_at_connect_four(palestra, seed):
    game = "pettingzoo:classic/connect_four-v3"
    for images in ("conv", "mlp"):
        options = ("--seed", seed, "--decisions", "1200k", "--set", f"network.images={images}")
        palestra.run("train", game, "--out", images, *options, timeout=1800)
    win_rate = palestra.json("match", game, "conv", "mlp", "--games", 2000)["win_rate"]
    print(f"Connect Four, seed {seed}: convolutions win {win_rate:.3f}")
    assert win_rate >= 0.6
