"""From the arguments of an engine or an environment to Clash's options."""

import math
import numbers
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from palestra import _checks
from palestra.clash.facts import FRAMES_PER_STEP, TICKS_PER_SECOND, TICKS_PER_STEP, is_ladder
from palestra.clash.state import State, arena_of
from palestra.rules import Options, as_options

RewardFunction: TypeAlias = Callable[[State, State, dict[str, Any]], float]
"""Takes the states before and after a step, and the step's `info`."""

RewardShaping: TypeAlias = str | Mapping[str, Any] | RewardFunction
"""`sparse`, `dense`, the options under `rewards`, or a function."""

Deck: TypeAlias = Sequence[str]
"""Eight cards' names. On the ladder it may also be a deck's name, or `random`."""

FPS = 30
TIME_LIMIT = 180.0
MOST_FRAMES_PER_STEP = 10_000
LADDER_MOST_SPEED = 20
LADDER_SHAPING = 0.03
"""What `dense` pays on the ladder for each elixir of lead."""


def speed(multiplier: float) -> float:
    """Checks a `speed_multiplier`."""
    return _checks.positive(multiplier, "speed_multiplier", MOST_FRAMES_PER_STEP // FRAMES_PER_STEP)


def is_set(key: str, options: Options) -> bool:
    """Keys are in any letter case."""
    return key in (str(each).lower() for each in options)


def combine(rules: Options | None, added: Mapping[str, Any]) -> dict[str, Any]:
    """Adds the options that arguments stand for. Giving one both ways is an error."""
    options = as_options(rules)
    if twice := sorted(key for key in added if is_set(key, options)):
        raise ValueError(f"'{twice[0]}' is set twice: by an argument, and in rules")
    return {**options, **added}


def match_options(
    rules: Options | None, decks: tuple[Deck | None, Deck | None], fps: int, time_limit: float
) -> dict[str, Any]:
    """The options of a match. An argument at its default leaves the option to `rules` and the rule set."""
    on_ladder = is_ladder(rules)
    added: dict[str, Any] = {}
    for seat, deck in enumerate(decks):
        if isinstance(deck, str) and not on_ladder:
            raise _checks.wrong_type("a deck", "a list of eight cards' names", deck)
        if deck is not None:
            added[f"seat{seat}.deck" if on_ladder else f"decks.seat{seat}"] = deck
    if _checks.between(fps, "fps", 5, 240) != FPS:
        if not on_ladder:
            added["frame_rate"] = fps
        elif fps != TICKS_PER_SECOND:
            raise ValueError(f"fps cannot be {fps} on the ladder, which always has {TICKS_PER_SECOND} ticks a second")
    if _checks.positive(time_limit, "time_limit", 3600) != TIME_LIMIT:
        added["match.seconds" if on_ladder else "match_seconds"] = time_limit
    return combine(rules, added)


def env_options(
    rules: Options | None,
    decks: tuple[Deck | None, Deck | None],
    reward_shaping: RewardShaping,
    time_limit: float,
    fps: int,
    speed_multiplier: float,
) -> dict[str, Any]:
    """The options of an environment, whose second deck is by default its first, except on the ladder."""
    on_ladder = is_ladder(rules)
    added: dict[str, Any] = {}
    if isinstance(reward_shaping, Mapping):
        added["rewards"] = reward_shaping
    elif (
        not callable(reward_shaping) and _checks.word(reward_shaping, "reward_shaping", ("sparse", "dense")) == "dense"
    ):
        added |= {"rewards.shaping": LADDER_SHAPING} if on_ladder else {"rewards.mode": "dense"}
    if on_ladder:
        if _checks.positive(speed_multiplier, "speed_multiplier", LADDER_MOST_SPEED) != 1:
            added["step_seconds"] = _checks.nearest_count(TICKS_PER_STEP * speed_multiplier) / TICKS_PER_SECOND
        return match_options(combine(rules, added), decks, fps, time_limit)
    if speed(speed_multiplier) != 1:
        added["frames_per_step"] = _checks.nearest_count(FRAMES_PER_STEP * speed_multiplier)
    first, second = decks
    chosen = match_options(combine(rules, added), (first, first if second is None else second), fps, time_limit)
    if not is_set("frames_per_step", chosen):  # spelt out, since an engine has another default
        chosen["frames_per_step"] = arena_of(chosen).options["frames_per_step"]
    return chosen


def checked_reward(reward: Any) -> float:
    """What a reward function returned."""
    if not isinstance(reward, numbers.Real):
        raise _checks.wrong_type("a reward", "a number", reward)
    if not math.isfinite(reward):
        raise ValueError(f"a reward must be finite, not {reward}")
    return float(reward)
