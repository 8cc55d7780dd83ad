"""Between tiles and the pixels of a 720 x 1280 screen, in which a `State`'s boxes are given.

The option `screen_offset` in `rules` moves the arena on the screen. The ladder has no such option.
"""

from palestra import _checks, _native
from palestra.clash.actions import COLUMNS, ROWS
from palestra.clash.state import arena_of
from palestra.rules import Options


def _screen_of(rules: Options | None) -> _native.Rules:
    arena = arena_of(rules)
    return (arena_of() if arena.facts.is_ladder else arena).rules


def tile_to_pixel(tile_x: int, tile_y: int, rules: Options | None = None) -> tuple[float, float]:
    """The centre of a tile."""
    column, row = _checks.between(tile_x, "tile_x", 0, COLUMNS - 1), _checks.between(tile_y, "tile_y", 0, ROWS - 1)
    return _native.tile_to_pixel(_screen_of(rules), column, row)


def pixel_to_tile(x_pixel: float, y_pixel: float, rules: Options | None = None) -> tuple[int, int]:
    """The tile under a pixel. Raises `ValueError` outside the arena."""
    tile = _native.pixel_to_tile(_screen_of(rules), x_pixel, y_pixel)
    if tile is None:
        raise ValueError(f"the pixel ({x_pixel}, {y_pixel}) is outside the arena")
    return tile
