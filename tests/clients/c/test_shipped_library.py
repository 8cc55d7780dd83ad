"""The C library as a game gets it: its size, what it shows and needs, and its static form."""

import os
import re
from pathlib import Path

import pytest
from harness import BINARY, ROOT
from shipped import FUNCTIONS, MOST_BYTES, gnu, output

EMBED = Path(BINARY).parents[1] / "embed"
LEGAL = {"6b", "5b", "2o", "envido", "real_envido", "falta_envido", "truco", "mazo"}

pytestmark = pytest.mark.skipif(bool(os.environ.get("PALESTRA_SANITIZER")), reason="a sanitized library never ships")


def test_it_is_small_shows_only_its_functions_and_needs_only_the_c_runtime():
    library = EMBED / "libpalestra.so"
    assert library.stat().st_size < MOST_BYTES
    assert set(output(gnu("nm"), "--dynamic", "--defined-only", "--just-symbols", library).split()) == FUNCTIONS
    needed = set(re.findall(r"NEEDED +(\S+)", output(gnu("objdump"), "-p", library)))
    assert needed - {"libm.so.6", "ld-linux-x86-64.so.2"} == {"libc.so.6"}


def run_example(folder, number, *libraries):
    """What one of the manual's programs prints."""
    example = re.findall(r"```c\n(.*?)```", (ROOT / "docs/embedding.md").read_text(), re.DOTALL)[number]
    (folder / "example.c").write_text(example)
    flags = ["-std=c99", "-pedantic", "-Wall", "-Werror", f"-I{EMBED}"]
    shared = [f"-L{EMBED}", f"-Wl,-rpath,{EMBED}", "-lpalestra"]
    output(gnu("gcc"), *flags, "example.c", *(libraries or shared), "-o", "example", cwd=folder)
    return output(folder / "example").strip()


def test_the_manuals_example_compiles_as_c_and_prints_a_legal_move(tmp_path):
    assert run_example(tmp_path, 0) in LEGAL


def test_the_manuals_match_is_played_to_its_end(tmp_path):
    assert '"over":true' in run_example(tmp_path, 1)


def test_the_static_library_is_whole_and_defines_nothing_twice(tmp_path):
    everything = ["-Wl,--whole-archive", EMBED / "static/libpalestra.a", "-Wl,--no-whole-archive"]
    assert run_example(tmp_path, 0, *everything, "-lstdc++", "-lm") in LEGAL
