"""clash_scenes, as a user runs it."""

import json
import subprocess
from pathlib import Path

import pytest
from harness import BINARY, DATA

ZAP = {
    "id": "zap",
    "seconds": 1,
    "plays": [{"at": 0, "side": 0, "card": "zap", "x": 3.5, "y": 25.5}],
    "expect": [{"measure": "tower_damage", "side": 1, "of": "left", "at": 1, "value": 48, "tolerance": 0}],
}


@pytest.fixture
def play(tmp_path):
    def run(text, *flags):
        (tmp_path / "scenes.json").write_bytes(text.encode())
        command = [Path(BINARY).with_name("clash_scenes"), "scenes.json", *flags]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    return run


def scenes(*items):
    return json.dumps({"scenes": items}, indent=1)


def test_a_file_from_windows_in_capitals_gives_the_same_result(play):
    text = (DATA / "ladder-scenes.json").read_text()
    assert play("\ufeff" + text.upper().replace("\n", "\r\n")) == play(text) == (0, "56 passed, 0 failed\n")


def test_a_changed_figure_fails_its_scene_and_shows_the_result(play, tmp_path):
    (tmp_path / "mine.toml").write_text("cards.zap.blast.tower_damage = 58")
    assert play(scenes(ZAP), "--rules", "mine.toml") == (
        1,
        "FAIL zap: tower_damage of side 1's left at 1 s is 58; expected 48 within 0\n0 passed, 1 failed\n",
    )


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"card": "zapp"}, "the nearest are "),
        ({"card": "monk"}, "champions' abilities"),
        ({"x": 19}, "'x' must be a number from 0 to 18"),
        ({"at": 2}, "'at' must be a number from 0 to 1"),
    ],
)
def test_a_wrong_scene_fails_with_its_cause_and_the_rest_are_played(play, change, complaint):
    status, output = play(scenes(ZAP | {"plays": [ZAP["plays"][0] | change]}, ZAP))
    assert (status, output.splitlines()[-1]) == (1, "1 passed, 1 failed")
    assert complaint in output


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"scenes": []}', '{"scenes": ['])
def test_a_file_without_scenes_is_refused_by_name(play, text):
    status, output = play(text)
    assert status == 2
    assert output.startswith("clash_scenes: scenes.json: ")
