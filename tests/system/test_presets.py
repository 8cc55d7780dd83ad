"""Presets by name, and the command that shows a configuration."""

import tomllib

import pytest
from harness import ROOT, TINY


@pytest.mark.parametrize("file", sorted(ROOT.glob("config/*.toml")), ids=lambda path: path.stem)
def test_each_file_of_config_is_a_preset_in_any_letter_case(palestra, file):
    assert palestra.json("config", file.stem.title()) == palestra.json("config", file)


def test_a_file_hides_a_preset_and_a_folder_does_not(palestra):
    (palestra.folder / "mus").write_text(TINY)
    (palestra.folder / "kuhn").mkdir()
    assert [palestra.json("config", name)["game"] for name in ("mus", "kuhn")] == ["truco", "kuhn"]


def test_a_word_that_names_nothing_is_refused_with_the_presets(palestra):
    assert "'trcuo' is not a file, or a preset (bench, clash," in palestra.run("train", "trcuo", status=2).stderr
    assert "No such file" in palestra.run("train", "truco.toml", status=2).stderr


@pytest.mark.parametrize("preset", ["truco", "clash"])
def test_what_config_prints_is_the_same_configuration(palestra, preset):
    printed = palestra.run("config", preset, "--set", "ppo.lambda=0.3", "--for", "5m").stdout
    (palestra.folder / "mine.toml").write_text(printed)
    options = palestra.json("config", "mine.toml")
    assert options == tomllib.loads(printed)
    assert (options["ppo"]["lambda"], options["time"], options["decisions"]) == (0.3, "5m", 0)
    assert "'ppo.lambda' must be" in palestra.run("config", preset, "--set", "ppo.lambda=99", status=2).stderr


def test_a_game_that_is_solved_exactly_takes_no_playoff(palestra):
    palestra.run("config", "kuhn", "--set", "league.playoff=0")
    assert "solved exactly" in palestra.run("config", "kuhn", "--set", "league.playoff=10", status=2).stderr
