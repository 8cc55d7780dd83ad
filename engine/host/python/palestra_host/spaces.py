"""Gymnasium's spaces as the protocol describes them, and their values as flat rows of numbers."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palestra_host.errors import Invalid, Refusal

Space = dict[str, Any]
Row = NDArray[np.float32]

MASK_KEY = "action_mask"
MOST_INTEGER_ACTIONS = 256


def _is(space: object, kind: str) -> bool:
    """By name, so that a host never imports a library that the game does not."""
    return any(base.__name__ == kind for base in type(space).__mro__)


def _discrete(space: Any, sizes: Any, starts: Any) -> Space:
    shape = [int(length) for length in space.shape]
    return {
        "type": "discrete",
        "shape": shape,
        "dtype": str(space.dtype),
        "sizes": np.broadcast_to(sizes, shape).astype(np.int64).ravel().tolist(),
        "starts": np.broadcast_to(starts, shape).astype(np.int64).ravel().tolist(),
    }


def _box(space: Any, kind: str = "box") -> Space:
    return {"type": kind, "shape": [int(length) for length in space.shape], "dtype": str(space.dtype)}


def observation_space(space: Any, outermost: bool = True) -> Space:
    if _is(space, "Box"):
        return _box(space, "pixels" if space.dtype == np.uint8 and np.all(space.high == 255) else "box")
    if _is(space, "MultiBinary"):
        return _box(space)
    if _is(space, "Discrete"):
        return _discrete(space, space.n, getattr(space, "start", 0))
    if _is(space, "MultiDiscrete"):
        return _discrete(space, space.nvec, getattr(space, "start", 0))
    if _is(space, "Tuple"):
        return {"type": "tuple", "items": [observation_space(item, False) for item in space.spaces]}
    if _is(space, "Dict") and all(isinstance(key, str) for key in space.spaces):
        items = {
            key: {"type": "mask"} if outermost and key == MASK_KEY else observation_space(item, False)
            for key, item in space.spaces.items()
        }
        return {"type": "dict", "items": items}
    raise Refusal(
        f"the observation space {str(space)[:200]} is not supported. Wrap the environment so that it gives a Box, "
        "Discrete, MultiDiscrete or MultiBinary, or a Tuple of them, or a Dict of them with text for keys"
    )


def action_space(space: Any) -> Space:
    if _is(space, "Discrete") or _is(space, "MultiDiscrete"):
        return observation_space(space)
    if _is(space, "MultiBinary"):
        return _discrete(space, 2, 0)
    if _is(space, "Box") and space.dtype.kind == "f":
        low, high = ([x if math.isfinite(x) else None for x in end.ravel().tolist()] for end in (space.low, space.high))
        return {**_box(space), "low": low, "high": high}
    if _is(space, "Box") and np.all((sizes := space.high.astype(float) - space.low + 1) <= MOST_INTEGER_ACTIONS):
        return _discrete(space, sizes, space.low)
    raise Refusal(
        f"the action space {str(space)[:200]} is not supported. Wrap the environment so that it takes a Discrete, "
        f"a MultiDiscrete, or a Box of floats or of at most {MOST_INTEGER_ACTIONS} whole numbers each"
    )


def _items(space: Space) -> Iterator[tuple[Any, Space]]:
    """In the order of their values in a row."""
    items = space["items"]
    return iter(sorted(items.items())) if space["type"] == "dict" else enumerate(items)


def size_of(space: Space) -> int:
    if "items" in space:
        return sum(size_of(item) for _, item in _items(space))
    return 0 if space["type"] == "mask" else math.prod(space["shape"])


def observation_writer(space: Space, row: Row, name: str = "the observation") -> Callable[[Any], None]:
    """A function that checks an observation's shape, and copies it to the start of the row."""
    if "items" in space:
        return _composite_writer(space, row, name)
    shape = tuple(space["shape"])
    place = row[: math.prod(shape)].reshape(shape)

    def write(value: Any) -> None:
        try:
            if type(value) is not np.ndarray:
                value = np.asarray(value)
            if value.shape != shape and (value.size != 1 or place.size != 1):
                raise Invalid(f"{name} has the shape {value.shape}, and its space has {shape}")
            if value.dtype.kind not in "fiub":
                raise TypeError
            place[...] = value if value.shape == shape else value.item()
        except (TypeError, ValueError):
            raise Invalid(f"{name} is not numbers of the shape {shape}: {str(value)[:100]}") from None

    return write


def _composite_writer(space: Space, row: Row, name: str) -> Callable[[Any], None]:
    writers = []
    for key, item in _items(space):
        if item["type"] != "mask":
            writers.append((key, observation_writer(item, row, f"{name}[{key!r}]")))
            row = row[size_of(item) :]

    def write(value: Any) -> None:
        for key, write_item in writers:
            try:
                item = value[key]
            except (LookupError, TypeError):
                raise Invalid(f"{name} has no item {key!r}, and its space has") from None
            write_item(item)

    return write


def write_mask(mask: Any, place: NDArray[np.bool_]) -> None:
    """A MultiDiscrete's is one mask for each of its parts, in a sequence or end to end."""
    try:
        flat = mask.ravel() if type(mask) is np.ndarray else np.concatenate([np.ravel(part) for part in mask])
        if flat.dtype.kind not in "fiub":
            raise TypeError
    except (TypeError, ValueError):
        raise Invalid(f"the action mask is not an array of 0 and 1: {str(mask)[:100]}") from None
    if flat.size != place.size:
        raise Invalid(f"the action mask has {flat.size} entries, and the action space needs {place.size}")
    place[...] = flat


def action_reader(space: Space, row: Row) -> Callable[[], Any]:
    """A function that gives the action at the start of the row, as the environment takes it."""
    if space["type"] == "discrete" and not space["shape"]:
        return lambda: int(row.item(0))
    place, dtype = row[: size_of(space)].reshape(space["shape"]), np.dtype(space["dtype"])
    if space["type"] == "discrete" or dtype != np.float64:
        return lambda: place.astype(dtype)
    # A bound that was rounded to float32 may lie beyond itself. None becomes NaN, which these two ignore.
    low, high = (np.array(space[end], dtype).reshape(space["shape"]) for end in ("low", "high"))
    return lambda: np.asarray(np.fmin(np.fmax(place.astype(dtype), low), high))


def rebuild(space: Space, row: Row, mask: Any) -> Any:
    """The observation that a row was written from."""
    if space["type"] == "mask":
        return mask
    if "items" not in space:
        return row[: size_of(space)].reshape(space["shape"]).astype(space.get("dtype", "float32"))[()]
    items = {}
    for key, item in _items(space):
        items[key] = rebuild(item, row, mask)
        row = row[size_of(item) :]
    return items if space["type"] == "dict" else tuple(items.values())
