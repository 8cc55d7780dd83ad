"""A window onto a match. It needs pygame, which nothing else does."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from palestra import _native
from palestra.clash.actions import HAND_SIZE, Play
from palestra.clash.facts import View
from palestra.clash.match import Match


class Window:
    """Shows views at a steady rate, and turns clicks into plays: a card, or a key from 1 to 4, and then a tile."""

    def __init__(self, rate: float) -> None:
        try:
            import pygame
        except ImportError as error:
            raise ImportError("a window needs pygame: install palestra[window]") from error
        self._pygame = pygame
        pygame.display.init()
        pygame.display.set_caption("Palestra")
        self._surface = pygame.display.set_mode(_native.FILM_SIZE)
        self._clock = pygame.time.Clock()
        self._rate = rate
        self._slot: int | None = None
        self.open = True

    def show(self, view: View) -> list[Play]:
        """Draws a view, waits for its time to pass, and returns the plays that were made meanwhile."""
        pygame = self._pygame
        if not (self.open and pygame.display.get_init()):
            return []
        pygame.surfarray.blit_array(self._surface, view.draw(self._slot).swapaxes(0, 1))
        pygame.display.flip()
        self._clock.tick(self._rate)
        return [play for event in pygame.event.get() if (play := self._handle(event))]

    def close(self) -> None:
        """Closes the window for good."""
        if self.open:
            self._pygame.display.quit()
        self.open = False

    def _handle(self, event: Any) -> Play | None:
        pygame = self._pygame
        if event.type == pygame.QUIT:
            self.close()
        elif event.type == pygame.KEYDOWN and 0 <= event.key - pygame.K_1 < HAND_SIZE:
            self._slot = event.key - pygame.K_1
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            tile, slot = _native.film_tile_at(*event.pos), self._slot
            self._slot = _native.film_slot_at(*event.pos)
            if tile is not None and slot is not None:
                return *tile, slot
        return None


class Display:
    """What an environment's `render` does in each mode. The window opens when it is first needed."""

    def __init__(self, mode: str | None) -> None:
        self._mode = mode
        self._window: Window | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Display, (self._mode,)  # a copy has no window yet

    def render(self, match: Match) -> NDArray[np.uint8] | None:
        """Seat 0's picture, returned or shown."""
        if self._mode == "human":
            # In real time, except that longer steps than the default take no longer to show.
            facts = match.arena.facts
            rate = facts.frame_rate / min(match.arena.step, facts.usual_step)
            self._window = self._window or Window(rate)
            self._window.show(match.view(0))
        return match.view(0).draw() if self._mode == "rgb_array" else None

    def close(self) -> None:
        """Closes the window, if there is one."""
        if self._window is not None:
            self._window.close()
        self._window = None
