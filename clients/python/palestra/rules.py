"""Games, their options, and the bots and policies that play them."""

import json
import os
import warnings
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from palestra import _checks, _native

Options: TypeAlias = Mapping[str, Any]
"""A game's options, as its page lists them. A section is a nested mapping, or a dotted key."""

PlayerName: TypeAlias = str | os.PathLike[str]
"""A bot, `champion`, a policy file, a run's folder, a moment of one (`RUN@10M`), or a TOML file that tunes a bot.
`:LEVEL` and `:STYLE` may follow a policy."""


def games() -> list[str]:
    """The names of the games."""
    return _native.games()


def bots(game: str, rules: Options | None = None) -> list[str]:
    """The names of a game's bots, which in Clash depend on the rule set."""
    return read_rules(game, rules).bots


def policy_file(game: str, player: PlayerName = "champion", rules: Options | None = None) -> bytes:
    """The bytes of a policy's safetensors file, once it is known to be whole and to fit the game."""
    file = find_player(player, read_rules(game, rules)).policy_file()
    if file is None:
        raise ValueError(f"{player!r} is a bot, and has no weights")
    return file


def game_named(game: object) -> str:
    """A game's name, in lower case."""
    return _checks.word(game, "game", games())


def plain(value: object) -> Any:
    """For `json.dumps`: paths and NumPy's values as Python's own."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise _checks.wrong_type("a value", "a number, text, a truth value, a list or a mapping", value)


def as_options(options: object) -> dict[str, Any]:
    """A copy of the options that a caller gave, if any."""
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise _checks.wrong_type("rules", "a mapping of options", options)
    return dict(options)


def written_rules(options: Options | None) -> str:
    """The options that a caller gave, in JSON."""
    try:
        return json.dumps(as_options(options), default=plain, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"rules: {error}") from error


def read_rules(game: str, options: Options | None = None) -> _native.Rules:
    """Checks a game's options, and names the one at fault."""
    text = written_rules(options)
    return _native.Rules.read(game_named(game), text)


def find_player(name: PlayerName, rules: _native.Rules) -> _native.Contestant:
    """Finds a player as the command line does."""
    path = os.fsencode(name)
    if not path or b"\0" in path:
        raise ValueError(f"{name!r} names no player")
    return _native.Contestant.find(path, rules)


def warn_of_other_rules(name: PlayerName, player: _native.Contestant, rules: _native.Rules) -> None:
    """A policy plays any rules that it fits, but may play them badly."""
    if differences := player.unfamiliar_rules(rules):
        warnings.warn(f"{name} was trained for other rules: {differences}", stacklevel=2)
