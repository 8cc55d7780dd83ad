"""What the package needs to know of a rule set, in the same words for Arena 1's engine and the ladder's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from palestra import _checks, _native
from palestra.rules import Options, written_rules

View: TypeAlias = _native.ClashView | _native.LadderView
Matches: TypeAlias = _native.ClashMatches | _native.LadderMatches

FEATURES = 2320
FRAMES_PER_STEP = 15
TICKS_PER_SECOND = _native.LADDER_TICKS_PER_SECOND
TICKS_PER_STEP = 10


@dataclass(frozen=True)
class Facts:
    """A tick of the ladder counts as a frame."""

    is_ladder: bool
    view_class: type[View]
    matches_class: type[Matches]
    step_option: str
    """The option that says how long a step is."""
    usual_step: int
    features: int
    vector_size: int
    """The features that come before the planes."""
    frame_rate: int
    regular_seconds: float
    overtime_seconds: float
    most_elixir: int
    tower_hp: Mapping[str, int]
    units: list[tuple[str, str, str, str]]
    """By number: the fields of each `Unit`."""
    cards: list[tuple[str, bool, int, list[int]]]
    """By number: the fields of each `Card`, with its units' numbers."""

    def step_in(self, options: Options) -> int:
        """The frames of a step, under all the options of a rule set of this engine."""
        step = options[self.step_option]
        return _checks.nearest_count(step * TICKS_PER_SECOND if self.is_ladder else step)


def is_ladder(options: Options | None) -> bool:
    """Whether a caller's `rule_set` is the ladder, or a file that builds on it."""
    return options is not None and _native.is_ladder(written_rules(options))


def facts_of(rules: _native.Rules, options: Mapping[str, Any]) -> Facts:
    """`options` are all those of `rules`."""
    return _of_ladder(rules, options) if rules.variant == "ladder" else _of_arena1(rules, options)


def _of_arena1(rules: _native.Rules, options: Mapping[str, Any]) -> Facts:
    cards = _native.clash_cards(rules)
    return Facts(
        is_ladder=False,
        view_class=_native.ClashView,
        matches_class=_native.ClashMatches,
        step_option="frames_per_step",
        usual_step=FRAMES_PER_STEP,
        features=FEATURES,
        vector_size=16,
        frame_rate=options["frame_rate"],
        regular_seconds=options["match_seconds"],
        overtime_seconds=options["overtime_seconds"],
        most_elixir=options["elixir"]["most"],
        tower_hp={tower: options["towers"][tower]["hp"] for tower in ("princess", "king")},
        units=[(name, "troop", target, "ground") for name, _, _, target in cards],
        cards=[(name, spell, cost, [] if spell else [number]) for number, (name, spell, cost, _) in enumerate(cards)],
    )


def _of_ladder(rules: _native.Rules, options: Mapping[str, Any]) -> Facts:
    return Facts(
        is_ladder=True,
        view_class=_native.LadderView,
        matches_class=_native.LadderMatches,
        step_option="step_seconds",
        usual_step=TICKS_PER_STEP,
        features=_native.LADDER_FEATURES,
        vector_size=_native.LADDER_VECTOR_SIZE,
        frame_rate=TICKS_PER_SECOND,
        regular_seconds=options["match"]["seconds"],
        overtime_seconds=options["match"]["overtime_seconds"],
        most_elixir=options["elixir"]["most"],
        tower_hp=dict(zip(("princess", "king"), _native.ladder_tower_hp(rules), strict=True)),
        units=_native.ladder_units(rules),
        cards=[*_native.ladder_cards(rules), ("blank", False, 0, [])],  # an empty slot has the number -1
    )
