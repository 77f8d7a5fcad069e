"""Programs that import the palette from here keep working."""

from ..palette import MARKS, TILE, Color, colors, is_tiled

__all__ = ["MARKS", "TILE", "Color", "colors", "is_tiled"]
