"""Python's values as the command line's words. The program checks what they mean."""

import datetime
import json
import numbers
import os
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from palestra import _checks

Count = int | float | str
"""A whole number, which may be written `2e6` or `"2M"`."""

Duration = float | str | datetime.timedelta
"""Seconds, or text with a unit, such as `"10m"`."""


def flattened(nested: Mapping[str, Any], separator: str) -> Iterator[tuple[str, Any]]:
    """The leaves of nested mappings, each under its keys joined together."""
    for key, value in nested.items():
        if not isinstance(key, str):
            raise _checks.wrong_type("an option's name", "text", key)
        if isinstance(value, Mapping):
            yield from ((key + separator + inner, leaf) for inner, leaf in flattened(value, separator))
        else:
            yield key, value


def assignments(options: object, name: str) -> list[str]:
    """A `--set` for each option of a nested or dotted mapping."""
    if options is None:
        return []
    if not isinstance(options, Mapping):
        raise _checks.wrong_type(name, "a mapping of options", options)
    flags: dict[str, str] = {}
    for key, value in flattened(options, "."):
        if "=" in key or not key.strip():
            raise ValueError(f"{key!r} is not an option's name")
        if (same := key.strip().lower()) in flags:
            raise ValueError(f"{key!r} is given twice")
        flags[same] = f"--set={key}={_toml(value, key)}"
    return list(flags.values())


def _toml(value: Any, key: str) -> str:
    """Text is always quoted, or `--set` would read "true" and "010" as other types."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, numbers.Integral):
        return str(_checks.between(value, key, -(2**63), 2**63 - 1))
    if isinstance(value, numbers.Real):
        return repr(float(value))
    if isinstance(value, list | tuple):
        return f"[{', '.join(_toml(item, key) for item in value)}]"
    if isinstance(value, datetime.timedelta):
        value = duration(value, key)
    if isinstance(value, str | os.PathLike):
        # JSON's escapes are TOML's too, except that TOML needs one for DEL and has no surrogate pairs.
        return json.dumps(word(value, key), ensure_ascii=False).replace("\x7f", "\\u007f")
    raise _checks.wrong_type(key, "a number, text, a truth value or a list of them", value)


def word(value: object, name: str) -> str:
    """Text as it is. A path is made absolute, so that it cannot pass for a preset or a bot."""
    if isinstance(value, str):
        return value
    if isinstance(value, os.PathLike):
        return str(_checks.path(value).absolute())
    raise _checks.wrong_type(name, "a name or a path", value)


def count(value: Count, name: str) -> str:
    """A count, as flags take it."""
    if isinstance(value, str):
        return value
    return str(int(value) if isinstance(value, float) and value.is_integer() else _checks.integer(value, name))


def counts(**values: Count | None) -> list[str]:
    """A flag for each count that is given."""
    return [f"--{name}={count(value, name)}" for name, value in values.items() if value is not None]


def duration(value: Duration, name: str) -> str:
    """A time with its unit."""
    if isinstance(value, str):
        return value
    seconds = value.total_seconds() if isinstance(value, datetime.timedelta) else value
    return f"{_checks.positive(seconds, name, 10**9):f}s"
