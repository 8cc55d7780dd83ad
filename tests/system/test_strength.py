"""Training to strength, which takes minutes."""

import pytest
from harness import TRUCO

pytestmark = pytest.mark.long


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_truco_preset_beats_la_muerte(palestra, seed):
    run = palestra.json("train", TRUCO, "--seed", seed, timeout=3600)
    rates = {
        bot: palestra.json("match", "truco", run["policy"], bot, "--games", 4000)["win_rate"]
        for bot in ("muerte-normal", "muerte-expert", "bully")
    }
    print(f"seed {seed}: {run['decisions']} decisions in {run['seconds']:.0f} s: {rates}")
    assert run["decisions"] <= 25_000_000
    assert rates["muerte-normal"] >= 0.70
    assert rates["muerte-expert"] >= 0.62
