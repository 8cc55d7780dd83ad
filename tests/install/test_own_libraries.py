"""The example's game in the C library, the Python package and the npm package, each built by its own CMake."""

import ctypes
import json
import os
import shutil
import subprocess
import sys

import pytest
from installing import DEPS, EXAMPLE

pytestmark = pytest.mark.system

# The honest bot makes the lowest bid that its own cup makes true. It has no four.
VIEW = {"seat": 0, "cup": [5, 5, 1], "rival_dice": 1, "bids": ["bid 1x3"]}
MOVE = "bid 1x5"
EMSCRIPTEN = DEPS / "system/emscripten/bin"


def run(*command, **variables):
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)
    assert result.returncode == 0, result.stdout[-5000:] + result.stderr[-5000:]
    return result.stdout


@pytest.fixture(scope="module")
def libraries(prefix, tmp_path_factory):
    """Builds a target of a copy of the example, and gives the folder of the results."""
    project = shutil.copytree(prefix / EXAMPLE, tmp_path_factory.mktemp("own") / "my dice")
    tools = [f"-DCMAKE_CXX_COMPILER={DEPS}/env/bin/x86_64-conda-linux-gnu-g++", f"-DPython_EXECUTABLE={sys.executable}"]
    run("cmake", "-S", project, "-B", project / "build", "-GNinja", *tools, f"-DCMAKE_PREFIX_PATH={prefix}")

    def build(target):
        run("cmake", "--build", project / "build", "--target", target, PATH=f"{os.environ['PATH']}:{EMSCRIPTEN}")
        return project / "build/libraries/dice"

    return build


def test_the_c_library_answers_its_view(libraries):
    library = ctypes.CDLL(libraries("dice_c") / "embed/libpalestra.so")
    player, reply = ctypes.c_void_p(), ctypes.create_string_buffer(4096)
    room = (reply, ctypes.c_size_t(len(reply)))
    assert library.palestra_open(b"liars_dice", b"honest", None, ctypes.byref(player), *room) == 0, reply.value
    assert library.palestra_ask(player, json.dumps({"view": VIEW}).encode(), *room) == 0, reply.value
    library.palestra_close(player)
    assert json.loads(reply.value)["move"] == MOVE


def test_the_python_package_answers_its_view(libraries):
    program = f"import palestra; print(palestra.load('honest', 'liars_dice').act({VIEW}))"
    assert run(sys.executable, "-c", program, PYTHONPATH=str(libraries("dice_python") / "python")).strip() == MOVE


def test_the_npm_package_answers_its_view(libraries):
    package = libraries("dice_wasm") / "wasm"
    program = f"""const {{ open }} = await import({json.dumps((package / "index.js").as_uri())});
        console.log((await open("liars_dice", "honest")).act({json.dumps(VIEW)}).move);"""
    assert run(EMSCRIPTEN / "node", "--input-type=module", "--eval", program).strip() == MOVE
