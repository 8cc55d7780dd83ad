"""The engine, the bots and the runtime. Options, views, scenes and records cross as JSON text.

Whatever steps or reads a batch of matches releases the GIL, and takes that batch's lock. Rules, contestants
and batches can be deep-copied and pickled. A pickle holds each match's seed and actions, and loading it plays them.
"""

import enum
from collections.abc import Sequence
from typing import Any, Generic, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

_Integers: TypeAlias = NDArray[np.int64]
_Flags: TypeAlias = NDArray[np.bool_]
_Reals: TypeAlias = NDArray[np.float64]

VERSION: str
FILM_SIZE: tuple[int, int]
"""The width and height of what a view's `draw` gives."""
LADDER_TICKS_PER_SECOND: int
LADDER_FEATURES: int
LADDER_VECTOR_SIZE: int
"""The features that come before the planes."""

def games() -> list[str]: ...
def clean_record(line: str, /) -> str:
    """Checks a record's form, and writes it as Palestra would."""

class Rules:
    """A game under fixed options."""

    @staticmethod
    def read(game: str, options: str, /) -> Rules: ...
    @staticmethod
    def of_stored(game: str, options: str, /) -> Rules:
        """For options that came in a file. They may not name another."""
    @property
    def game(self) -> str: ...
    @property
    def variant(self) -> str:
        """`ladder`, or nothing."""
    @property
    def bots(self) -> list[str]: ...
    @property
    def seats(self) -> int: ...
    @property
    def inputs(self) -> int: ...
    @property
    def choices(self) -> int: ...
    @property
    def options(self) -> str: ...
    @property
    def changed_options(self) -> str: ...

class Contestant:
    """A bot or a policy, with no file left to read."""

    @staticmethod
    def find(name: bytes, rules: Rules, /) -> Contestant: ...
    @staticmethod
    def load(name: bytes, /) -> Contestant:
        """A policy file, a run's folder or a moment of it, of any game."""
    @property
    def decisions(self) -> int | None:
        """What a policy was trained on."""
    @property
    def snapshot(self) -> bytes:
        """The file that `RUN@N` led to. It is empty for any other player, and after pickling."""
    @property
    def adaptive(self) -> bool: ...
    def misfit(self, rules: Rules, /) -> str | None:
        """Why a policy cannot play those rules."""
    @property
    def game(self) -> str | None:
        """A policy's."""
    @property
    def trained_options(self) -> str | None: ...
    def unfamiliar_rules(self, rules: Rules, /) -> str: ...
    def policy_file(self) -> bytes | None: ...

class ViewPlayer:
    """A bot or a policy that answers as the server's `/v1/act` does. An outside environment has no rules."""

    def __init__(self, contestant: Contestant, rules: Rules | None) -> None: ...
    def ask(self, request: str, rules: Rules | None, spare_seed: int) -> str:
        """From and to JSON. The seed is for a request that has none."""

class ObservationPlayer:
    """A policy that answers `{"observation": ..., "mask": ..., "agent": ...}` with an action."""

    def __init__(self, contestant: Contestant, /) -> None: ...
    @property
    def spaces(self) -> str:
        """An outside environment's `agents`, as its host described them."""
    def answer(self, view: str, seed: int, state: str | None, /) -> tuple[str, str]:
        """The action, and the next recurrent state."""

_Rows: TypeAlias = tuple[NDArray[np.float32], NDArray[np.int8], _Reals, _Integers, _Integers, _Flags]

class CardMatches:
    """Matches of a card game. Each runs until a seat with no native player has a choice, or to its end.

    A row shows a match to the seat that is due, or to the agent once it is over. Its columns are the observation, the
    mask, that seat's reward since its last row, the agent's seat, the seat that is due or else -1, and whether the
    action was legal.
    """

    def __init__(
        self,
        rules: Rules,
        count: int,
        opponent: Contestant | None,
        partner: Contestant | None,
        seat: int | None,
        replace_illegal: bool,
        keep_records: bool,
    ) -> None: ...
    def seed(self, index: int, seed: int, /) -> None: ...
    def record(self, index: int, /) -> str: ...
    def deal(self, indices: _Integers, /) -> _Rows: ...
    def step(self, indices: _Integers, actions: _Integers, renewed: _Flags | None) -> _Rows:
        """If `renewed` is given, the matches in it, and any that are over, ignore their actions and are dealt again."""
    def observe(self, index: int, seat: int, /) -> NDArray[np.float32]: ...
    def legal_moves(self, index: int, /) -> dict[int, str]: ...
    def earned(self, index: int, /) -> list[float]:
        """By seat: the sum of its rewards up to its latest turn, or to the end."""

def draw_moves(record: str, /) -> NDArray[np.uint8]:
    """[384, 384, RGB]: the last 16 moves."""

def replay_cards(
    record: str, seat: int, /
) -> tuple[NDArray[np.float32], NDArray[np.int8], list[int], list[float], int | None]:
    """A seat's observations, masks and actions, what it had earned before each and at the end, and the winner."""

class Form(enum.Enum):
    """The arrays that a view of Clash gives. The ladder has only the features and the mask."""

    FEATURES = 0
    EXTENDED = 1
    IMAGE = 2
    MASK = 3

_Troop: TypeAlias = tuple[int, tuple[int, int, int, int], int, int]

class _View:
    """All that a seat knew at one moment."""

    @classmethod
    def read(cls, rules: Rules, view: str, /) -> Self: ...
    def write(self) -> str: ...
    def buildabot(self) -> str: ...
    def encode(self, form: Form, /) -> NDArray[Any]: ...
    def draw(self, chosen_slot: int | None = None) -> NDArray[np.uint8]:
        """[height, width, RGB], for people. With a slot chosen, the tiles that its card may not go on are shaded."""
    @property
    def moment(self) -> tuple[int, int]:
        """The seat and the frame."""
    def ask(self, adviser: ClashAdviser, seed: int, state: str | None) -> tuple[int, str]:
        """The action, and the next recurrent state."""
    def state_parts(self) -> tuple[list[_Troop], list[_Troop], list[float], list[int], list[int]]:
        """Allies and enemies (unit, box, column, row), the numbers, the hand, and the slots that are ready."""

class ClashView(_View):
    def policy_inputs(self) -> tuple[list[int], list[tuple[int, int]], list[int], list[list[int]]]:
        """The dense bytes, each sparse feature's index and weight, the choices' mask, and each one's mask of tiles."""

class LadderView(_View): ...

class ClashAdviser:
    """A bot or a policy, to be asked about bare views."""

    def __init__(self, rules: Rules, contestant: Contestant, /) -> None: ...

_Standing: TypeAlias = tuple[
    int, bool, int | None, tuple[float, float], tuple[bool, bool], tuple[float, float], tuple[int, int]
]
_Standings: TypeAlias = tuple[_Reals, _Flags, _Integers, _Flags, _Reals, _Integers]

_Seen = TypeVar("_Seen", bound=_View)

class _Matches(Generic[_Seen]):
    """Matches of Clash. A seat has a native player or none, and the frames between that player's decisions.

    The calls that end in `_all` are about seat 0. They give its rewards, which matches are over, the winners, whether
    its actions were legal, its elixir and its crowns.
    """

    def __init__(
        self, rules: Rules, count: int, seats: Sequence[tuple[Contestant | None, int]], keep_records: bool, /
    ) -> None: ...
    def seed(self, index: int, seed: int, /) -> None: ...
    def record(self, index: int, /) -> str: ...
    def deal(self, index: int, /) -> _Standing: ...
    def step(self, index: int, actions: tuple[int | None, int | None], steps: int, /) -> _Standing:
        """A seat with no action asks its native player, or else waits."""
    def deal_all(self, indices: _Integers, /) -> _Standings: ...
    def step_all(self, actions: _Integers, replies: _Integers | None, renewed: _Flags | None) -> _Standings: ...
    def encode_all(self, indices: _Integers, form: Form, /) -> NDArray[Any]: ...
    def view(self, index: int, seat: int, /) -> _Seen: ...
    def scene(self, index: int, seat: int, /) -> str: ...
    def refusal(self, index: int, seat: int, action: int, /) -> str | None: ...
    @staticmethod
    def replay(
        record: str, seat: int, wanted: Sequence[int], /
    ) -> tuple[dict[int, _Seen], list[int], list[float], int | None]:
        """A seat's views before the `wanted` steps, its actions, what it had earned before each and at the end, and
        the winner."""

class ClashMatches(_Matches[ClashView]): ...
class LadderMatches(_Matches[LadderView]): ...

def clash_cards(rules: Rules, /) -> list[tuple[str, bool, int, str]]:
    """By number: each card's name, whether it is a spell, its cost, and what it attacks."""

def extended_vector_size(rules: Rules, /) -> int: ...
def tile_to_pixel(rules: Rules, column: int, row: int, /) -> tuple[float, float]: ...
def pixel_to_tile(rules: Rules, x: float, y: float, /) -> tuple[int, int] | None: ...
def film_slot_at(x: int, y: int, /) -> int | None: ...
def film_tile_at(x: int, y: int, /) -> tuple[int, int] | None: ...
def is_ladder(options: str, /) -> bool:
    """Judges by the `rule_set` alone."""

def ladder_units(rules: Rules, /) -> list[tuple[str, str, str, str]]:
    """By number: each unit's name, category, target and transport."""

def ladder_cards(rules: Rules, /) -> list[tuple[str, bool, int, list[int]]]:
    """By number: each card's name, whether it is a spell, its cost, and the kinds of unit that it puts down."""

def ladder_tower_hp(rules: Rules, /) -> tuple[int, int]:
    """A princess's and a king's."""
