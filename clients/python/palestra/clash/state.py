"""What one seat sees of a match, in the shapes that ClashRoyaleBuildABot gives its bots."""

import dataclasses
import functools
import json
from collections.abc import Mapping, Sequence
from dataclasses import InitVar, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palestra import _checks, _native
from palestra.clash.facts import Matches, View, facts_of
from palestra.rules import Options, plain, read_rules, written_rules


@dataclass
class Position:
    """Where a troop stands. `bbox` is left, top, right and bottom on a 720 x 1280 screen; `conf` is always 1."""

    bbox: tuple[int, int, int, int]
    conf: float
    tile_x: int
    tile_y: int


@dataclass(frozen=True)
class Unit:
    """A kind of troop or building. `target` is `all`, `ground`, `buildings` or `none`."""

    name: str
    category: str
    target: str
    transport: str


@dataclass
class UnitDetection:
    """One troop in the arena."""

    unit: Unit
    position: Position


@dataclass
class Numbers:
    """Elixir, hit points, and the seconds left in the period. Left and right are the viewer's."""

    elixir: float
    enemy_elixir: float
    left_princess_hp: float
    right_princess_hp: float
    king_hp: float
    left_enemy_princess_hp: float
    right_enemy_princess_hp: float
    enemy_king_hp: float
    time_remaining: float


@dataclass
class Card:
    """A card in the hand. A spell has no units. On the ladder, a slot that waits for its card holds `blank`."""

    name: str
    is_spell: bool
    cost: int
    units: list[Unit]


@dataclass
class State:
    """One seat's view, with its king at row 0. `ready` lists the hand slots that it can afford.

    A state that comes from the engine also holds, out of sight, all that its seat may know. Encoders and native
    players read that until a field is changed, and from then on only the fields.
    """

    allies: list[UnitDetection]
    enemies: list[UnitDetection]
    numbers: Numbers
    cards: tuple[Card, Card, Card, Card]
    ready: list[int]
    screen: str = "battle"

    _source: InitVar["Source | None"] = None  # No field, so `asdict` and `==` ignore it; `replace` passes it on.

    def __post_init__(self, _source: "Source | None") -> None:
        vars(self)["_source"] = _source

    def action_mask(self) -> NDArray[np.bool_]:
        """True where one of the 2305 actions is legal."""
        return source_of(self).view.encode(_native.Form.MASK).astype(np.bool_)

    def policy_inputs(self) -> dict[str, NDArray[Any]]:
        """The inputs of a policy that was exported to ONNX, as a batch of one."""
        view = source_of(self).view
        if not isinstance(view, _native.ClashView):
            raise ValueError("policy_inputs() is not for the ladder, whose policies play through palestra.load")
        dense, features, mask, tiles = view.policy_inputs()
        indices, weights = np.array(features, np.int64).reshape(-1, 2).T
        return {
            "observation": np.array([dense], np.float32) / 255,
            "feature_indices": np.array([indices]),
            "feature_weights": np.array([weights], np.float32) / 255,
            "mask": np.array([mask], np.bool_),
            "target_mask": np.array([tiles], np.bool_),
        }

    def to_buildabot(self) -> dict[str, Any]:
        """What `dataclasses.asdict` gives for BuildABot's own `State`, in which the next card comes first."""
        return buildabot_of(source_of(self).view)

    def to_view(self) -> dict[str, Any]:
        """All that the seat may know, as the server and the C library take it, without the `rules`."""
        return dict(json.loads(source_of(self).view.write()))

    @staticmethod
    def from_view(view: Mapping[str, Any], rules: "Options | Arena | None" = None) -> "State":
        """Reads a view or a BuildABot state, under its own `rules` if it has any, or else under these."""
        if not isinstance(view, Mapping):
            raise _checks.wrong_type("view", "a view or a BuildABot state, as a mapping", view)
        if "rules" in view:
            rules = stored_arena(written_rules(view["rules"]))
        arena = rules if isinstance(rules, Arena) else arena_of(rules)
        return arena.state(arena.read_view(view))

    @classmethod
    def from_dict(cls, state: Any) -> "State":
        """The reverse of `dataclasses.asdict`."""
        try:
            allies, enemies = ([_detection(**each) for each in state[side]] for side in ("allies", "enemies"))
            first, second, third, fourth = (_card(**each) for each in state["cards"])
            numbers = Numbers(**state["numbers"])
            return cls(allies, enemies, numbers, (first, second, third, fourth), list(state["ready"]), state["screen"])
        except (LookupError, TypeError, ValueError) as error:
            raise ValueError(f"not a State: {error!r}") from error


def buildabot_of(view: View) -> dict[str, Any]:
    """The BuildABot state that a view shows."""
    return dict(json.loads(view.buildabot(), object_hook=_boxes_as_tuples))


def _boxes_as_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if key in ("bbox", "ltrb") else value for key, value in fields.items()}


def _detection(unit: Any, position: Any) -> UnitDetection:
    return UnitDetection(Unit(**unit), Position(**{**position, "bbox": tuple(position["bbox"])}))


def _card(units: Any, **rest: Any) -> Card:
    return Card(units=[Unit(**unit) for unit in units], **rest)


class Arena:
    """Clash under fixed rules: it turns the engine's views into states."""

    def __init__(self, rules: _native.Rules) -> None:
        self.rules = rules
        self.options: dict[str, Any] = json.loads(rules.options)
        self.changed_options = rules.changed_options
        self.facts = facts = facts_of(rules, self.options)
        self.step = facts.step_in(self.options)
        """In frames."""
        steps, rest = divmod(facts.frame_rate, self.step)
        self.steps_per_second: float = facts.frame_rate / self.step if rest else steps
        self._cards = facts.cards
        self._units = [Unit(*fields) for fields in facts.units]

    def __reduce__(self) -> tuple[Any, ...]:
        return stored_arena, (self.changed_options,)

    def __deepcopy__(self, memo: object) -> "Arena":
        return self  # it never changes

    def matches(
        self, count: int, seats: Sequence[tuple[_native.Contestant | None, int]], keep_records: bool
    ) -> Matches:
        """A batch of matches, none of them dealt."""
        return self.facts.matches_class(self.rules, count, seats, keep_records)

    def read_view(self, view: Mapping[str, Any] | str) -> View:
        """Reads a view or a BuildABot state, which may be in JSON."""
        return self.facts.view_class.read(
            self.rules, view if isinstance(view, str) else json.dumps(view, default=plain)
        )

    def state(self, view: View) -> State:
        """The state that a view shows."""
        allies, enemies, numbers, (first, second, third, fourth), ready = view.state_parts()
        units, card = self._units, self._card
        return State(
            [UnitDetection(units[kind], Position(box, 1.0, x, y)) for kind, box, x, y in allies],
            [UnitDetection(units[kind], Position(box, 1.0, x, y)) for kind, box, x, y in enemies],
            Numbers(*numbers),
            (card(first), card(second), card(third), card(fourth)),
            ready,
            _source=Source(self, view),
        )

    def _card(self, number: int) -> Card:
        name, is_spell, cost, units = self._cards[number]
        return Card(name, is_spell, cost, [self._units[unit] for unit in units])

    def guess_view(self, state: State) -> View:
        """A view for a state that no engine made: its troops are unhurt, and it is not yet overtime."""
        given = dataclasses.asdict(state)
        numbers, facts = state.numbers, self.facts
        hand = [card.name for card in state.cards]
        seat, deck = (0, []) if facts.is_ladder else self._seat_of(state)
        following = next((name for name in deck if name not in hand), "blank")
        full = facts.tower_hp["princess"]
        detected = {
            "seat": seat,
            "allies": given["allies"],
            "enemies": given["enemies"],
            "cards": [{"name": name} for name in [following, *hand]],
            "seconds": max(0, facts.regular_seconds - numbers.time_remaining),
            "numbers": {
                "elixir": numbers.elixir,
                "left_ally_princess_hp": numbers.left_princess_hp / full,
                "right_ally_princess_hp": numbers.right_princess_hp / full,
                "left_enemy_princess_hp": numbers.left_enemy_princess_hp / full,
                "right_enemy_princess_hp": numbers.right_enemy_princess_hp / full,
            },
        }
        view = json.loads(self.read_view(detected).write())
        # BuildABot's form has no place for these.
        view["towers"][2], view["towers"][5] = ({"hp": round(hp)} for hp in (numbers.king_hp, numbers.enemy_king_hp))
        if facts.is_ladder:
            for left, right, king in (view["towers"][:3], view["towers"][3:]):
                if king["hp"] < facts.tower_hp["king"] or 0 in (left["hp"], right["hp"]):
                    king["active_in"] = 0
        elif not self.options["hide_enemy_elixir"]:
            drops_each = _checks.nearest_count(self.options["elixir"]["seconds_each"] * self.options["frame_rate"])
            view["enemy_elixir_drops"] = round(numbers.enemy_elixir * drops_each)
        return self.read_view(view)

    def _seat_of(self, state: State) -> tuple[int, list[str]]:
        """The first seat under whose decks a state could arise, and its own deck."""
        decks = [[name.strip().lower() for name in self.options["decks"][key]] for key in ("seat0", "seat1")]
        own = {card.name for card in state.cards} | {troop.unit.name for troop in state.allies}
        others = {troop.unit.name for troop in state.enemies}
        strays = [own.difference(decks[seat]) | others.difference(decks[1 - seat]) for seat in (0, 1)]
        if all(strays):
            raise ValueError(f"the state has {min(map(repr, strays[0]))}, which is not in its owner's deck")
        seat = 1 if strays[0] else 0
        return seat, decks[seat]


@functools.lru_cache(maxsize=64)
def stored_arena(changed_options: str) -> Arena:
    """The arena of some options in JSON, which name no file."""
    return Arena(_native.Rules.of_stored("clash", changed_options))


def arena_of(options: Options | None = None) -> Arena:
    """The arena of the options that a caller gave, if any."""
    return stored_arena("{}") if options is None else Arena(read_rules("clash", options))


class Source:
    """The view behind a state. Between processes it travels as text, which is read only if somebody needs it."""

    __slots__ = ("_view", "arena")

    def __init__(self, arena: Arena, view: View | str) -> None:
        self.arena = arena
        self._view = view

    def __reduce__(self) -> tuple[Any, ...]:
        return Source, (self.arena, self.text)

    def __deepcopy__(self, memo: object) -> "Source":
        return self  # it never changes

    @property
    def text(self) -> str:
        """The view in JSON."""
        return self._view if isinstance(self._view, str) else self._view.write()

    @property
    def view(self) -> View:
        """All that the seat may know."""
        if isinstance(self._view, str):
            self._view = self.arena.read_view(self._view)
        return self._view


def source_of(state: State, arena: Arena | None = None) -> Source:
    """The view behind a state, or a guess from its fields if they have been changed or were made by hand.

    One that was made by hand is taken to be under `arena`'s rules, or the defaults.
    """
    if not isinstance(state, State):
        raise _checks.wrong_type("state", "a State", state)
    source: Source | None = vars(state).get("_source")
    if source is not None and state == source.arena.state(source.view):
        return source
    arena = source.arena if source is not None else arena or arena_of()
    return Source(arena, arena.guess_view(state))


def write_state(state: State) -> dict[str, Any]:
    """A state's fields and, if the engine made it, its `view`, which holds its `rules`."""
    written = dataclasses.asdict(state)
    if (source := vars(state).get("_source")) is not None:
        written["view"] = {**json.loads(source.text), "rules": json.loads(source.arena.changed_options)}
    return written


def read_state(written: Any) -> State:
    """The reverse of `write_state`."""
    state = State.from_dict(written)
    if (view := written.get("view")) is not None:
        if not isinstance(view, dict):
            raise _checks.wrong_type("a state's 'view'", "a mapping", view)
        arena = stored_arena(json.dumps(view.get("rules", {})))
        vars(state)["_source"] = Source(arena, arena.read_view(view))
    return state
