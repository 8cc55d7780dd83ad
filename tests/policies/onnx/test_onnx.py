"""Exported policies, in onnxruntime."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from harness import BINARY, DATA

TYPES = {"tensor(float)": np.float32, "tensor(bool)": np.bool_, "tensor(int64)": np.int64}
CHAMPIONS = [game + level for game in ("truco", "mus", "clash") for level in ("", "-easy")]
LAYERS = ["gru", "troops", "set", "board", "picture", "choice-0", "choice-1", "fields-0", "fields-1"]


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("onnx")
    subprocess.run([Path(BINARY).with_name("onnx_cases"), folder], check=True)
    return folder


def load(file):
    onnx.checker.check_model(file, full_check=True)
    return onnxruntime.InferenceSession(file)


def run(session, inputs):
    assert {one.name for one in session.get_inputs()} == set(inputs)
    typed = {one.name: np.array(inputs[one.name], TYPES[one.type]) for one in session.get_inputs()}
    return {one.name: output for one, output in zip(session.get_outputs(), session.run(None, typed), strict=True)}


def stacked(rows):
    """Lists of features differ in length."""
    longest = max(map(len, rows))
    return [row + [0] * (longest - len(row)) for row in rows]


@pytest.mark.parametrize("name", CHAMPIONS + LAYERS)
def test_a_model_gives_our_own_outputs(cases, name):
    session = load(cases / f"{name}.onnx")
    rows = json.loads((cases / f"{name}.json").read_text())
    for batch in (rows, rows[:1]):
        outputs = run(session, {key: stacked([row["inputs"][key] for row in batch]) for key in rows[0]["inputs"]})
        assert set(outputs) == set(rows[0]["outputs"])
        for key, output in outputs.items():
            np.testing.assert_allclose(output, [row["outputs"][key] for row in batch], rtol=0, atol=1e-4, err_msg=key)


def test_the_file_says_what_it_plays(palestra):
    ports = palestra.json("export", "champion:hard", "--game", "truco", "--onnx", "truco.onnx")
    session = load(palestra.folder / "truco.onnx")
    for side, actual in (("inputs", session.get_inputs()), ("outputs", session.get_outputs())):
        assert [(one["name"], one["shape"]) for one in ports[side]] == [(one.name, one.shape) for one in actual]
    assert [(one["name"], one["type"]) for one in ports["inputs"]] == [("observation", "float32"), ("mask", "bool")]
    about = session.get_modelmeta().custom_metadata_map
    assert (about["game"], about["level"], json.loads(about["rules"])["target"]) == ("truco", "hard", 15)
    moves = json.loads(about["moves"])
    assert len(set(moves)) == ports["outputs"][0]["shape"][1]
    assert {"card 0", "truco"} < set(moves)


def test_an_observation_keeps_its_environments_shape(palestra):
    palestra.run("export", DATA / "layers-1/connect_four.safetensors", "--onnx", "board.onnx", "--agent", "player_1")
    mask = [[0, 1, 1, 1, 1, 1, 0]]
    outputs = run(load(palestra.folder / "board.onnx"), {"observation": np.zeros((1, 6, 7, 2)), "mask": mask})
    assert (outputs["probabilities"] > 0).tolist() == np.array(mask, bool).tolist()
    assert outputs["probabilities"].sum() == pytest.approx(1)


def test_only_an_earlier_export_is_overwritten(palestra):
    shutil.copy(DATA / "outside-1/pendulum.safetensors", palestra.folder / "mine")
    for _ in range(2):
        palestra.run("export", "mine", "--onnx", "mine.onnx")
    assert "would overwrite mine" in palestra.run("export", "mine", "--onnx", "mine", status=2).stderr
    assert (palestra.folder / "mine").read_bytes() == (DATA / "outside-1/pendulum.safetensors").read_bytes()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["champion"], "name its game"),
        (["bully", "--game", "truco"], "is a bot"),
        (["champion", "--game", "truco", "--agent", "0"], "every seat of truco"),
        ([DATA / "outside-1/kuhn_poker.safetensors", "--agent", "nobody"], "player_0, player_1"),
    ],
)
def test_what_cannot_be_exported_is_refused(palestra, words, cause):
    assert cause in palestra.run("export", *words, "--onnx", "model.onnx", status=2).stderr
    assert not (palestra.folder / "model.onnx").exists()
