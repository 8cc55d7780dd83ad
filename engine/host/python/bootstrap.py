"""The interpreter's whole command line. The worker's first line holds the sources of the host's modules."""

import importlib
import importlib.machinery
import json
import sys
from types import ModuleType

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("palestra: a host needs Python 3.10 or later. Name one in PALESTRA_PYTHON")


class Carried:
    """Finds and loads those modules."""

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        return importlib.machinery.ModuleSpec(name, self, is_package=True) if name in sources else None  # type: ignore[arg-type]

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(compile(sources[module.__name__], "<" + module.__name__ + ">", "exec"), vars(module))


with open(3, "rb") as requests:
    sources = json.loads(requests.readline())
    sys.meta_path.insert(0, Carried())
    importlib.import_module("palestra_host.main").serve(requests)
