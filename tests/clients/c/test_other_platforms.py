"""The C library for arm64 Linux under QEMU, for Windows under Wine, and for macOS, which nothing here can run."""

import json
import os
import re
import shutil
import struct
import subprocess

import parity
import pytest
from harness import ROOT
from shipped import DEPS, FUNCTIONS, MOST_BYTES, gnu, output

ARM64, WINDOWS, MACOS = (ROOT / f"build-{name}" for name in ("arm64", "windows", "macos"))
WINE = DEPS / "system/windows/usr"
EXTENSION = {"palestra_godot_init"}
PASSED = r"\[  PASSED  \] [1-9]\d+ tests"


@pytest.fixture(scope="module")
def qemu():
    """Runs a program of the arm64 build."""
    output(ROOT / "run", "build", "arm64", "test_c_library", "explain_lines")
    tools = DEPS / "system/arm64/usr"
    libraries = next(path for path in (tools / "aarch64-linux-gnu", "/usr/aarch64-linux-gnu") if os.path.isdir(path))
    environment = {"LD_LIBRARY_PATH": str(tools / "lib/x86_64-linux-gnu")}
    # QEMU's default processor has pointer authentication, which takes most of its time to emulate.
    emulator = [tools / "bin/qemu-aarch64", "-cpu", "cortex-a72", "-L", libraries, "-U", "LD_LIBRARY_PATH"]
    return lambda name, *more, **options: output(*emulator, ARM64 / "bin" / name, *more, env=environment, **options)


@pytest.mark.system
def test_its_tests_pass_on_arm64(qemu):
    assert (ARM64 / "embed/libpalestra.so").stat().st_size < MOST_BYTES
    assert re.search(PASSED, qemu("test_c_library"))


def agreement(run, palestra, name, count):
    corpus = parity.corpus_of(palestra, name, count)
    policy = parity.CASES[name].policy or ROOT / f"policies/trained/{name.replace('-', '_')}.safetensors"
    lines = "".join(f"{one['request']['seed']} {json.dumps(one['request']['view'])}\n" for one in corpus)
    replies = run("explain_lines", policy, input=lines).splitlines()
    return parity.compare(corpus, [json.loads(reply) for reply in replies])


@pytest.mark.parametrize("name", parity.CASES)
@pytest.mark.parametrize(
    "count", [pytest.param(200, marks=pytest.mark.system), pytest.param(10_000, marks=pytest.mark.long)]
)
def test_arm64_answers_as_the_server_does(qemu, palestra, name, count):
    found = agreement(qemu, palestra, name, count)
    print(name, found)
    found.check()


@pytest.fixture(scope="module")
def windows():
    output(ROOT / "cmake/mingw-build.sh", "test_c_library")  # the name that the manual of 0.1.0 gives
    return WINDOWS


@pytest.mark.system
@pytest.mark.parametrize(
    ("file", "exports"),
    [("embed/palestra.dll", FUNCTIONS), ("godot/addons/palestra/bin/palestra_godot.dll", EXTENSION)],
)
def test_the_dlls_are_small_show_only_their_functions_and_need_only_windows(windows, file, exports):
    assert (windows / file).stat().st_size < MOST_BYTES
    headers = output(gnu("objdump"), "-p", windows / file)
    assert set(re.findall(r"^\t\[ *\d+\] .* (palestra_\w+|_\w+)$", headers, re.MULTILINE)) == exports
    needed = re.findall(r"DLL Name: (\S+)", headers)
    assert {name for name in needed if not name.startswith("api-ms-win-crt-")} == {"KERNEL32.dll"}


@pytest.fixture
def wine(tmp_path):
    """Runs a program of the Windows build. An unpacked Wine finds neither zlib nor its server by itself."""
    system = tmp_path / "drive_c/windows/system32"
    system.mkdir(parents=True)
    shutil.copy(WINE / "x86_64-w64-mingw32/lib/zlib1.dll", system)
    environment = {
        "HOME": str(tmp_path),
        "LD_LIBRARY_PATH": str(WINE / "lib/x86_64-linux-gnu"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=",  # or it offers to download .NET and a browser
        "WINEPATH": str(WINDOWS / "embed"),
        "WINEPREFIX": str(tmp_path),
    }
    programs = WINE / "lib/wine"
    subprocess.run([programs / "wineserver64", "--persistent"], env=environment, check=True)

    def run(program):
        # Not a pipe, which Wine's services would hold open.
        with (tmp_path / "output").open("w") as log:
            command = [programs / "wine64", WINDOWS / "bin" / program]
            status = subprocess.run(command, env=environment, stdout=log, stderr=log, timeout=300).returncode
        text = (tmp_path / "output").read_text()
        assert status == 0, text
        return text

    yield run
    subprocess.run([programs / "wineserver64", "--kill"], env=environment, check=True)


@pytest.mark.system
@pytest.mark.usefixtures("windows")
def test_its_tests_pass_under_wine(wine):
    assert re.search(PASSED, wine("test_c_library.exe"))


@pytest.fixture(scope="module")
def macos():
    output(ROOT / "run", "build", "macos", "palestra_c_static")
    return MACOS


def read_mach_o(file):
    """The libraries that it loads and the symbols that it defines for others, by <mach-o/loader.h> and nlist.h."""
    image = file.read_bytes()
    assert struct.unpack_from("<II", image) == (0xFEEDFACF, 0x0100000C)  # 64 bits, arm64
    libraries, symbols, at = set(), set(), 32

    def text(start):
        return image[start : image.index(0, start)].decode()

    for _ in range(struct.unpack_from("<I", image, 16)[0]):
        command, size = struct.unpack_from("<II", image, at)
        if command == 0xC:  # LC_LOAD_DYLIB
            libraries.add(text(at + struct.unpack_from("<I", image, at + 8)[0]))
        if command == 0x2:  # LC_SYMTAB
            table, count, names = struct.unpack_from("<III", image, at + 8)
            entries = struct.iter_unpack("<IB11x", image[table : table + 16 * count])
            symbols = {text(names + name) for name, kind in entries if kind == 0x0F}  # N_SECT | N_EXT
        at += size
    return libraries, symbols


@pytest.mark.system
@pytest.mark.parametrize(
    ("file", "exports"),
    [("embed/libpalestra.dylib", FUNCTIONS), ("godot/addons/palestra/bin/libpalestra_godot.dylib", EXTENSION)],
)
def test_the_dylibs_are_small_show_their_functions_and_need_only_macos(macos, file, exports):
    """Zig's linker takes no list of exports, so some of C++'s show too, such as operator new."""
    assert (macos / file).stat().st_size < MOST_BYTES
    libraries, symbols = read_mach_o(macos / file)
    assert libraries == {"/usr/lib/libSystem.B.dylib"}
    assert symbols >= {f"_{name}" for name in exports}
