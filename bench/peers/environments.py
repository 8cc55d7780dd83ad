"""An environment for each peer, and one for the plot, under .deps/peers/."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEPS = Path(os.environ.get("PALESTRA_DEPS", ROOT / ".deps")).resolve()
HOME = DEPS / "peers"
REQUIREMENTS = Path(__file__).with_name("requirements")
COMPILERS = {
    "CC": str(DEPS / "env/bin/x86_64-conda-linux-gnu-gcc"),
    "CXX": str(DEPS / "env/bin/x86_64-conda-linux-gnu-g++"),
}


def say(message: str) -> None:
    print(f"peers: {message}", file=sys.stderr, flush=True)


def python(name: str) -> Path:
    return HOME / name / "bin/python"


def search_path(name: str) -> str:
    """It leaves out /usr/local, since PufferLib builds for CUDA if it finds nvcc."""
    return f"{HOME / name}/bin:/usr/bin:/bin"


def _once(stamp: Path, inputs: list[Path], action: Callable[[], None]) -> None:
    """Acts, unless that has already succeeded with the same inputs."""
    wanted = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        stamp.unlink(missing_ok=True)
        action()
        stamp.write_text(wanted)


def _create(name: str, specification: Path) -> None:
    say(f"installing {HOME / name}")
    shutil.rmtree(HOME / name, ignore_errors=True)
    micromamba = shutil.which("micromamba") or DEPS / "bin/micromamba"
    command = ["create", "--quiet", "--yes", "--no-pyc", "--prefix", str(HOME / name), "--file", str(specification)]
    subprocess.run([micromamba, *command], check=True)


def _pip(name: str, *arguments: str | Path, variables: Mapping[str, str] = {}) -> None:
    options = {"PIP_QUIET": "1", "PIP_ROOT_USER_ACTION": "ignore", **COMPILERS, **variables}
    subprocess.run([python(name), "-m", "pip", *arguments, "--no-deps"], env={**os.environ, **options}, check=True)


def _install(name: str) -> None:
    _create(name, REQUIREMENTS / "environment.yml")
    with tempfile.TemporaryDirectory() as folder:
        # PufferLib comes as source, and is built against the environment's PyTorch. NO_OCEAN leaves out its own games,
        # which download their libraries; its setup.py then reads this name without having set it.
        Path(folder, "sitecustomize.py").write_text("import builtins\nbuiltins.c_extension_paths = []\n")
        variables = {"NO_OCEAN": "1", "PYTHONPATH": folder, "PATH": search_path(name)}
        listed = REQUIREMENTS / f"{name}.txt"
        _pip(name, "install", "--no-compile", "--no-build-isolation", "--requirement", listed, variables=variables)


def install_peers(names: list[str]) -> None:
    for name in names:
        inputs = [REQUIREMENTS / "environment.yml", REQUIREMENTS / f"{name}.txt"]
        _once(HOME / name / "done", inputs, partial(_install, name))


def set_up_peers(names: list[str], wheel: Path | None) -> None:
    """Installs the peers, and Palestra's package beside each: from the wheel, or else from one that is built now."""
    install_peers(names)
    with tempfile.TemporaryDirectory() as folder:
        if names and wheel is None:
            say("building Palestra's wheel")
            tools = {"PATH": f"{os.environ['PATH']}:{DEPS}/env/bin"}
            _pip(names[0], "wheel", "--wheel-dir", folder, ROOT, variables=tools)
            [wheel] = Path(folder).glob("*.whl")
        for name in names:
            assert wheel
            _once(HOME / name / "wheel.done", [wheel], partial(_pip, name, "install", "--force-reinstall", wheel))


def set_up_plot() -> None:
    _once(HOME / "plot/done", [REQUIREMENTS / "plot.yml"], partial(_create, "plot", REQUIREMENTS / "plot.yml"))
