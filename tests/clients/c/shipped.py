"""What holds for the C library on every platform."""

import os
import re
import subprocess
from pathlib import Path

from harness import ROOT

DEPS = Path(os.environ.get("PALESTRA_DEPS", ROOT / ".deps"))
FUNCTIONS = set(re.findall(r"^\w+ (palestra_\w+)\(", (ROOT / "clients/c/palestra.h").read_text(), re.MULTILINE))
MOST_BYTES = 3_000_000


def output(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-5000:] + result.stderr[-5000:]
    return result.stdout


def gnu(tool):
    return DEPS / f"env/bin/x86_64-conda-linux-gnu-{tool}"
