"""Views and BuildABot states as a Gymnasium space."""

import json
from typing import Any

from gymnasium import Space

from palestra.clash.state import Arena, buildabot_of


class DocumentSpace(Space[dict[str, Any]]):
    """The views, or else the BuildABot states, that the engine accepts under some rules."""

    def __init__(self, arena: Arena, buildabot: bool) -> None:
        super().__init__()
        self._arena = arena
        self.buildabot = buildabot

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DocumentSpace) and self._key() == other._key()

    def __repr__(self) -> str:
        return f"DocumentSpace({'buildabot' if self.buildabot else 'view'})"

    @property
    def is_np_flattenable(self) -> bool:
        """It has no fixed shape."""
        return False

    def contains(self, x: Any) -> bool:
        """Whether the engine reads it."""
        if not isinstance(x, dict) or ("allies" in x) != self.buildabot:
            return False
        try:
            self._arena.read_view(x)
        except (TypeError, ValueError):
            return False
        return True

    def sample(self, mask: Any = None, probability: Any = None) -> dict[str, Any]:
        """The start of a random match."""
        matches = self._arena.matches(1, [(None, 1)] * 2, keep_records=False)
        matches.seed(0, int(self.np_random.integers(2**63)))
        matches.deal(0)
        view = matches.view(0, 0)
        return buildabot_of(view) if self.buildabot else dict(json.loads(view.write()))

    def _key(self) -> tuple[str, bool]:
        return self._arena.changed_options, self.buildabot
