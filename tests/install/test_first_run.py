"""The build that a first ./run makes, which compiles the program as a few large files."""

import json
import os
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import BINARY, ROOT

DEPS = Path(os.environ.get("PALESTRA_DEPS", ROOT / ".deps"))
TOOLS = DEPS / "env/bin"


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("program-only")
    options = {
        "CMAKE_CXX_COMPILER": TOOLS / "x86_64-conda-linux-gnu-g++",
        "CMAKE_PREFIX_PATH": DEPS / "env",
        "CMAKE_BUILD_RPATH": DEPS / "env/lib",
        "CAF_ROOT": DEPS / "caf",
        "GLOO_ROOT": DEPS / "gloo",
        "PALESTRA_PROGRAM_ONLY": "ON",
        "PALESTRA_TESTS": "OFF",
    }
    defined = [f"-D{name}={value}" for name, value in options.items()]
    subprocess.run([TOOLS / "cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", *defined], check=True)
    subprocess.run([TOOLS / "ninja", "-C", folder, "generated_sources"], check=True)
    return folder


def test_no_two_sources_of_a_unit_share_a_private_name(build):
    def errors_in(unit):
        command = shlex.split(unit["command"])
        checked = [*command[: command.index("-o")], "-fsyntax-only", unit["file"]]
        return subprocess.run(checked, cwd=build, capture_output=True, text=True, check=False).stderr

    units = [one for one in json.loads((build / "compile_commands.json").read_text()) if "/Unity/" in one["file"]]
    assert units
    with ThreadPoolExecutor(2) as pool:
        assert "".join(pool.map(errors_in, units)) == ""


@pytest.mark.long
def test_it_trains_the_very_policies_that_the_whole_build_does(build, tmp_path):
    subprocess.run([TOOLS / "ninja", "-C", build, "-j2", "palestra"], check=True)
    for preset in ("truco", "truco-pairs", "mus", "leduc", "clash", "clash-ladder"):
        policies = []
        for program in (BINARY, build / "bin/palestra"):
            run = tmp_path / f"{preset}-{len(policies)}"
            subprocess.run([program, "train", preset, "--serial", "--decisions", "50k", "--out", run], check=True)
            policies.append((run / "policy.safetensors").read_bytes())
        assert policies[0] == policies[1], preset
