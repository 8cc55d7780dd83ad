"""Runs in a narrow number format, beside runs in float32."""

import itertools

import pytest
from harness import UPDATE

PRECISIONS = ("auto", "float32")


@pytest.mark.parametrize(("first", "second"), list(itertools.permutations(PRECISIONS)))
@pytest.mark.parametrize("critic", ["state", "action"])
def test_a_run_resumes_at_the_other_precision_and_its_policy_plays(palestra, first, second, critic):
    run = ("train", "tiny.toml", "--out", "run", "--serial", "--set", f"ppo.critic={critic}")
    palestra.run(*run, "--decisions", 4 * UPDATE, "--set", f"precision={first}")
    resumed = palestra.json(*run, "--decisions", 8 * UPDATE, "--set", f"precision={second}")
    assert (resumed["resumed_from"], resumed["decisions"]) == (4 * UPDATE, 8 * UPDATE)
    assert f'precision = "{second}"' in palestra.files("run")["config.toml"].decode()
    assert 0 < palestra.json("match", "truco", "run", "random", "--games", 100)["win_rate"] < 1


def test_an_unknown_precision_is_refused_with_the_known_ones(palestra):
    refusal = palestra.run("train", "tiny.toml", "--set", "precision=half", status=2).stderr
    assert all(word in refusal for word in ("precision", *PRECISIONS))
