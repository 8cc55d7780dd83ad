"""The forms in which an agent may see a match, and their Gymnasium spaces."""

import dataclasses
import json
import string
from collections.abc import Callable
from enum import Enum
from typing import Any

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray

from palestra import _checks, _native
from palestra._native import Form
from palestra.clash.actions import COLUMNS, HAND_SIZE, ROWS
from palestra.clash.documents import DocumentSpace
from palestra.clash.facts import View
from palestra.clash.state import Arena, Numbers, State, arena_of, buildabot_of, source_of
from palestra.rules import Options

IMAGE_SHAPE = (128, 128, 3)


class ObservationType(Enum):
    """What an observation is. The page on Clash lays out the vectors and the image."""

    STATE_DICT = "state_dict"
    """The `State`, as nested dictionaries and tuples."""
    FEATURE_VECTOR = "feature_vector"
    """Values from 0 to 1: 2320 of them, or 12,777 on the ladder."""
    IMAGE = "image"
    """128 x 128 x 3 bytes."""
    HYBRID = "hybrid"
    """A dictionary of the `features` and the `image`."""
    EXTENDED_VECTOR = "extended_vector"
    """The feature vector, and then the clock, the next card and the troops' hit points."""
    PLANES = "planes"
    """The feature vector, as a dictionary of a short `vector` and of `planes` over the tiles."""
    VIEW = "view"
    """What `State.to_view` gives."""
    BUILDABOT = "buildabot"
    """What `State.to_buildabot` gives."""


DOCUMENTS = (ObservationType.VIEW, ObservationType.BUILDABOT)
_NOT_ARRAYS = (ObservationType.STATE_DICT, *DOCUMENTS)
_ONLY_OF_ARENA1 = (ObservationType.IMAGE, ObservationType.HYBRID, ObservationType.EXTENDED_VECTOR)

_FORMS = {
    ObservationType.FEATURE_VECTOR: Form.FEATURES,
    ObservationType.EXTENDED_VECTOR: Form.EXTENDED,
    ObservationType.IMAGE: Form.IMAGE,
}


def observation_type(value: ObservationType | str) -> ObservationType:
    """A type, or its name."""
    if isinstance(value, ObservationType):
        return value
    return ObservationType(_checks.word(value, "obs_type", [each.value for each in ObservationType]))


def _expect_offered(obs_type: ObservationType, arena: Arena) -> None:
    if arena.facts.is_ladder and obs_type in _ONLY_OF_ARENA1:
        offered = ", ".join(each.value for each in ObservationType if each not in _ONLY_OF_ARENA1)
        raise ValueError(f"on the ladder, obs_type must be one of {offered}, not {obs_type.value!r}")


def arrays(obs_type: ObservationType, encode: Callable[[Form], Any], arena: Arena) -> Any:
    """An observation of a type that is made of arrays, for one view or for a batch."""
    if obs_type is ObservationType.HYBRID:
        return {"features": encode(Form.FEATURES), "image": encode(Form.IMAGE)}
    if obs_type is ObservationType.PLANES:
        vector, planes = np.split(encode(Form.FEATURES), [arena.facts.vector_size], axis=-1)
        return {"vector": vector, "planes": planes.reshape(*planes.shape[:-1], -1, ROWS, COLUMNS)}
    return encode(_FORMS[obs_type])


def _observe(obs_type: ObservationType, view: View, arena: Arena) -> Any:
    if obs_type not in _NOT_ARRAYS:
        return arrays(obs_type, view.encode, arena)
    if obs_type is ObservationType.STATE_DICT:
        return _state_dict(arena.state(view))
    return json.loads(view.write()) if obs_type is ObservationType.VIEW else buildabot_of(view)


class ObservationEncoder:
    """Turns states into observations of one type.

    Args:
        obs_type: The type, or its name.
        rules: Clash's options, which size the space and give meaning to a state that was made by hand.
    """

    def __init__(
        self, obs_type: ObservationType | str = ObservationType.FEATURE_VECTOR, rules: Options | Arena | None = None
    ) -> None:
        self.obs_type = observation_type(obs_type)
        self._arena = rules if isinstance(rules, Arena) else arena_of(rules)
        _expect_offered(self.obs_type, self._arena)
        self.gives_arrays = self.obs_type not in _NOT_ARRAYS

    def encode(self, state: State) -> Any:
        """The observation that a state gives."""
        if self.obs_type is ObservationType.STATE_DICT:
            return _state_dict(state)
        source = source_of(state, self._arena)
        _expect_offered(self.obs_type, source.arena)
        return _observe(self.obs_type, source.view, source.arena)

    def encode_view(self, view: View) -> Any:
        """The same for a view under the encoder's rules, with no state to check for edits."""
        return _observe(self.obs_type, view, self._arena)

    def space(self) -> Space[Any]:
        """A new space that holds every observation."""
        if self.obs_type is ObservationType.STATE_DICT:
            return _state_space(self._arena)
        if self.obs_type in DOCUMENTS:
            return DocumentSpace(self._arena, self.obs_type is ObservationType.BUILDABOT)
        highs = arrays(self.obs_type, self._highs_of, self._arena)
        return spaces.Dict({key: _box(high) for key, high in highs.items()}) if isinstance(highs, dict) else _box(highs)

    def _highs_of(self, form: Form) -> NDArray[Any]:
        if form is Form.IMAGE:
            return np.full(IMAGE_SHAPE, 255, np.uint8)
        arena = self._arena
        size = arena.facts.features if form is Form.FEATURES else _native.extended_vector_size(arena.rules)
        return np.ones(size, np.float32)


def _box(high: NDArray[Any]) -> spaces.Box:
    return spaces.Box(np.zeros_like(high), high, dtype=high.dtype.type)


def _state_dict(state: State) -> dict[str, Any]:
    if not isinstance(state, State):
        raise _checks.wrong_type("state", "a State", state)
    troops = {
        side: tuple(
            {
                "unit": dict(vars(troop.unit)),
                "position": {
                    **vars(troop.position),
                    "bbox": np.array(troop.position.bbox, np.int32),
                    "conf": np.array(troop.position.conf, np.float32),
                },
            }
            for troop in getattr(state, side)
        )
        for side in ("allies", "enemies")
    }
    return {
        **troops,
        "numbers": {name: np.array(value, np.float32) for name, value in vars(state.numbers).items()},
        "cards": tuple({**vars(card), "units": tuple(dict(vars(each)) for each in card.units)} for card in state.cards),
        "ready": tuple(state.ready),
        "screen": state.screen,
    }


def _state_space(arena: Arena) -> spaces.Dict:
    facts = arena.facts
    longest = max(len("buildings"), *(len(kind[0]) for kinds in (facts.cards, facts.units) for kind in kinds))

    def text() -> spaces.Text:
        return spaces.Text(longest, charset=string.ascii_lowercase + string.digits + "_-")

    def number(most: float) -> spaces.Box:
        return spaces.Box(0, most, (), np.float32)

    def unit() -> spaces.Dict:
        return spaces.Dict(name=text(), category=text(), target=text(), transport=text())

    def troops() -> spaces.Sequence:
        position = spaces.Dict(
            bbox=spaces.Box(-2048, 2048, (4,), np.int32),
            conf=number(1),
            tile_x=spaces.Discrete(COLUMNS),
            tile_y=spaces.Discrete(ROWS),
        )
        return spaces.Sequence(spaces.Dict(unit=unit(), position=position))

    def card() -> spaces.Dict:
        cost = spaces.Discrete(max(facts.most_elixir, *(cost for _, _, cost, _ in facts.cards)) + 1)
        return spaces.Dict(name=text(), is_spell=spaces.Discrete(2), cost=cost, units=spaces.Sequence(unit()))

    def most(name: str) -> float:
        if name.endswith("_hp"):
            return float(facts.tower_hp[name.split("_")[-2]])
        if name.endswith("elixir"):
            return float(facts.most_elixir)
        return float(max(facts.regular_seconds, facts.overtime_seconds) + 1)  # periods are whole frames

    return spaces.Dict(
        allies=troops(),
        enemies=troops(),
        numbers=spaces.Dict({field.name: number(most(field.name)) for field in dataclasses.fields(Numbers)}),
        cards=spaces.Tuple(card() for _ in range(HAND_SIZE)),
        ready=spaces.Sequence(spaces.Discrete(HAND_SIZE)),
        screen=text(),
    )
