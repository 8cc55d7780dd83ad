import shutil
from pathlib import Path

import pytest
from harness import ROOT


@pytest.fixture(autouse=True)
def games(tmp_path):
    """Beside the program as it runs."""
    shutil.copy(Path(__file__).with_name("made_up.py"), tmp_path)
    shutil.copy(ROOT / "examples/python/nim.py", tmp_path)
