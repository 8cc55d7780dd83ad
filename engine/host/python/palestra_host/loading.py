"""From a name to the user's code. Nothing here needs NumPy, so a lack of that too gets a clear refusal."""

import difflib
import importlib
import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from palestra_host.errors import Refusal

PACKAGES = {"pyspiel": "open-spiel", "pygame": "pygame-ce"}


def missing_package(error: BaseException | None) -> Refusal | None:
    """If a failed import is behind the error."""
    hint = "" if isinstance(error, ModuleNotFoundError) else f". The library says: {error}"
    while error is not None and not isinstance(error, ModuleNotFoundError):
        error = error.__cause__
    if error is None or not error.name:
        return None
    package = error.name.split(".")[0]
    if package in sys.modules and package != error.name:
        return Refusal(f"there is no module {error.name!r}")
    return Refusal(
        f"{sys.executable} has no module {package!r}. Install its package, as with "
        f"`{sys.executable} -m pip install {PACKAGES.get(package, package)}`, "
        "or name an interpreter that has it in PALESTRA_PYTHON" + hint
    )


def _unknown(name: str, library: str, known: Iterable[str]) -> Refusal:
    by_lower_case = {other.lower(): other for other in known}
    near = difflib.get_close_matches(name.lower(), by_lower_case, 1, 0)
    return Refusal(f"{library} has no {name!r}" + (f"; did you mean {by_lower_case[near[0]]!r}?" if near else ""))


def _module(name: str) -> Any:
    if not name.lower().endswith(".py"):
        return importlib.import_module(name)
    if not os.path.isfile(name):
        raise Refusal(f"there is no file {name}")
    sys.path.insert(0, os.path.dirname(os.path.abspath(name)))
    stem = os.path.basename(name)[:-3]
    stem = "_" + stem if stem in sys.modules else stem
    spec = importlib.util.spec_from_loader(stem, importlib.machinery.SourceFileLoader(stem, name))
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def function_named(name: str) -> Callable[..., Any]:
    """MODULE:FUNCTION, where the module may be a file."""
    module_name, _, function_name = name.rpartition(":")
    module = _module(module_name)
    function = getattr(module, function_name, None)
    if not callable(function):
        raise _unknown(function_name, module_name, (key for key, value in vars(module).items() if callable(value)))
    return function  # type: ignore[no-any-return]


def _after_import(name: str) -> str:
    """In MODULE:ID, importing the module registers the id."""
    module, _, identifier = name.rpartition(":")
    if module:
        _module(module)
    return identifier


def _gymnasium(name: str, options: dict[str, Any]) -> Callable[[], Any]:
    gymnasium = importlib.import_module("gymnasium")
    name = _after_import(name)
    if not any(name in (known, known.rpartition("-v")[0]) for known in gymnasium.registry):
        raise _unknown(name, "Gymnasium", gymnasium.registry)
    # The worker checks what the checker would, and names the agent and the step.
    return partial(gymnasium.make, name, **{"disable_env_checker": True, **options})


def _pettingzoo(name: str, options: dict[str, Any]) -> Callable[[], Any]:
    pettingzoo = importlib.import_module("pettingzoo")
    if not hasattr(pettingzoo, "make"):
        raise Refusal("this PettingZoo has no registry. Upgrade it to 1.28, or write python:MODULE:parallel_env")
    name = _after_import(name)
    errors = importlib.import_module("pettingzoo.env_registry.exceptions")
    for interface in ("parallel", "aec"):
        try:
            return partial(pettingzoo.make, interface, pettingzoo.spec(interface, name), **options)
        except errors.PettingZooRegistryError:
            continue
    raise _unknown(name, "PettingZoo", [*pettingzoo.aec_registry, *pettingzoo.parallel_registry])


def _openspiel(name: str, options: dict[str, Any]) -> Callable[[], Any]:
    pyspiel = importlib.import_module("pyspiel")
    if name.startswith("python_"):
        importlib.import_module("open_spiel.python.games")
    short_name = name.partition("(")[0]
    if short_name not in pyspiel.registered_names():
        raise _unknown(short_name, "OpenSpiel", pyspiel.registered_names())
    try:
        parameters = pyspiel.game_parameters_from_string(name)
        # What a worker allowed by name, no option may change.
        if repeated := parameters.keys() & options.keys():
            raise Refusal(f"the rule {min(repeated)!r} is fixed by the game's name")
        parameters |= options
        game = pyspiel.load_game(parameters.pop("name"), parameters)
    except pyspiel.SpielError as error:
        raise Refusal(str(error).strip()) from None
    return lambda: game


def factory_of(kind: str, name: str, options: dict[str, Any]) -> Callable[[], Any]:
    if kind == "python":
        return partial(function_named(name), **options)
    return {"gymnasium": _gymnasium, "pettingzoo": _pettingzoo, "openspiel": _openspiel}[kind](name, options)
