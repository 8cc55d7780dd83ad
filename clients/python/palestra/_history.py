"""The lines of a run's metrics.jsonl and provenance.jsonl, which may be damaged or still being written."""

import json
import warnings
from pathlib import Path
from typing import Any, TypeAlias

from palestra._arguments import flattened

Metrics: TypeAlias = dict[str, Any]
"""A line of the history, flat: its values are numbers, text or None."""

FILE = "metrics.jsonl"

# Not every line has these: older releases did not record the times.
_OPTIONAL = {"update": ("trained_seconds", "time"), "evaluation": ("time", "chosen_at")}


def lines_of(file: Path) -> list[bytes]:
    """With their line ends. A file that is not there has none."""
    try:
        with file.open("rb") as lines:
            return list(lines)
    except FileNotFoundError:
        return []


def parse_object(line: bytes) -> dict[str, Any] | None:
    """None unless the line is a whole JSON object."""
    try:
        parsed = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return None
    return parsed if isinstance(parsed, dict) else None


def parse_metrics(line: bytes) -> Metrics | None:
    """None unless the line is whole. `{"stats": {"folds": 1}}` becomes `stats/folds`, as in TensorBoard."""
    parsed = parse_object(line)
    if parsed is None or type(parsed.get("decisions")) not in (int, float) or not parsed["decisions"] >= 0:
        return None
    metrics = {"kind": "update", "decisions": parsed["decisions"], **dict(flattened(parsed, "/"))}
    if isinstance(interval := metrics.get("ci95"), list) and len(interval) == 2:
        metrics["ci95_low"], metrics["ci95_high"] = metrics.pop("ci95")
    for key in _OPTIONAL.get(str(metrics["kind"]), ()):
        metrics.setdefault(key, None)
    return metrics


def read(file: Path, kind: str) -> list[Metrics]:
    """The whole lines of one kind. It warns of damaged ones, except a last one that may still be being written."""
    rows, damaged = [], []
    for number, line in enumerate(lines_of(file), 1):
        if (metrics := parse_metrics(line)) is None:
            if line.endswith(b"\n") and line.decode("utf-8-sig", "replace").strip():
                damaged.append(number)
        elif metrics["kind"] == kind:
            rows.append(metrics)
    if damaged:
        more = f" and {len(damaged) - 1} more" if damaged[1:] else ""
        warnings.warn(f"{file}: skipped the damaged line {damaged[0]}{more}", stacklevel=3)
    return rows
