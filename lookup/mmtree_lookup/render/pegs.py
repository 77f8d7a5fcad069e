"""Guesses and replies as they look on the board, and the words for a node."""

import math
from collections.abc import Sequence

from ..book import Book
from ..feedback import Turn, spell_history, spell_reply
from ..palette import MARKS, Color, Palette, colors, is_tiled
from ..phrases import counted
from .shapes import BLACK, WHITE, Box, Disc, Group, LegendEntry, Shape, Text, Word, text_width
from .view import Step, is_leaf

PEG = 20
KEY_PEG = 8
MARKED_TILE = 17
# Tiles with no colour of their own follow the theme.
TILE = Color("tile", "card", "ink")
MARK_TILES = MARKS | {"-": Color("grey", "miss", "ink")}


class Pieces:
    """How one game's codes and replies are drawn. Raises ValueError for a bad palette."""

    def __init__(self, book: Book, palette: Palette = None):
        self.pegs = book.pegs
        self.is_tiled = palette is None and is_tiled(book.symbols, book.rules()["secrets"] is not None)
        self.colors = dict.fromkeys(book.symbols, TILE) if self.is_tiled else colors(book.symbols, palette)
        self.rule = book._scoring

    def code(self, code: str, x: float, y: float) -> list[Shape]:
        """A row of pegs or tiles that starts at `x`. Each has its symbol, so that colour is never the only clue."""
        fills = [self.colors[symbol] for symbol in code]
        return _row(code, fills, x, y, PEG, 12, self.is_tiled)

    def reply(self, turn: Turn, x: float, y: float, size: float, tile: int = MARKED_TILE) -> list[Shape]:
        """The key pegs of a reply, in two rows of holes; or the guess on tiles in the colours of its marks."""
        guess, reply = turn
        if self.rule.has_marks:
            return _row(guess, [MARK_TILES[mark] for mark in spell_reply(reply)], x, y, tile, size, is_square=True)
        black, white = self.rule.key_pegs(reply)
        columns = self.reply_width // KEY_PEG
        shapes: list[Shape] = [
            Box(x - 0.5, y - KEY_PEG - 0.5, self.reply_width + 1, 2 * KEY_PEG + 1, "plate", radius=4)
        ]
        for hole in range(self.pegs):
            row, column = divmod(hole, columns)
            place = x + (column + 0.5) * KEY_PEG, y + (row - 0.5 * (self.pegs > 1)) * KEY_PEG
            fill = BLACK if hole < black else WHITE
            shapes.append(Disc(*place, 1.3, "hole") if hole >= black + white else Disc(*place, 2.9, fill, BLACK))
        return shapes

    @property
    def reply_width(self) -> int:
        return self.pegs * MARKED_TILE if self.rule.has_marks else (self.pegs + 1) // 2 * KEY_PEG

    def legend(self, turns: Sequence[Turn]) -> list[LegendEntry]:
        """How to read the replies of these turns."""
        if not turns:
            return []
        if self.rule.has_marks:
            meanings = {"G": "in the right place", "Y": "elsewhere in the secret", "-": "no match"}
            return [
                LegendEntry(f"{mark} {meaning}", [Box(0, -7, 14, 14, MARK_TILES[mark].fill, radius=2)], 14)
                for mark, meaning in meanings.items()
            ]
        # The best example has key pegs of each kind.
        example = next((turn for turn in reversed(turns) if "0" not in spell_reply(turn[1]).split(",")), turns[-1])
        return [LegendEntry(f"reply: {self.rule.in_words(example[1])}", self.reply(example, 0, 0, 0), self.reply_width)]


def spelling_width(turns: Sequence[Turn]) -> int:
    return max(math.ceil(text_width(spell_reply(reply))) for _, reply in turns)


def _row(
    code: str, fills: Sequence[Color], x: float, y: float, pitch: int, size: float, is_square: bool
) -> list[Shape]:
    grounds: list[Shape] = []
    letters = []
    for place, (symbol, color) in enumerate(zip(code, fills, strict=True)):
        # A piece as pale or as dark as a card needs an edge.
        light = sum(bytes.fromhex(color.fill[1:])) if color.fill.startswith("#") else math.inf
        edge = "line" if light > 600 else "rim" if light < 200 else "none"
        middle, radius = x + (place + 0.5) * pitch, pitch / 2 - (1.5 if edge == "line" else 1)
        tile = Box(middle - radius, y - radius, 2 * radius, 2 * radius, color.fill, edge, 2)
        grounds.append(tile if is_square else Disc(middle, y, radius, color.fill, edge))
        letters.append(Text(middle, y, symbol, color.ink, size, "middle", bold=True))
    return [*grounds, Word(letters)]


def node_group(step: Step, pieces: Pieces, shapes: Sequence[Shape], x: float, y: float) -> Group:
    """The shapes of a node, with its tooltip, and its facts as attributes for scripts."""
    facts = {
        "class": "node played" if step.played else "node",
        "data-history": spell_history(step.history),
        "data-guess": step.node.guess,
        "data-remaining": str(step.node.remaining),
    }
    return Group(shapes, x, y, tooltip(step, pieces), facts)


def tooltip(step: Step, pieces: Pieces) -> str:
    node = step.node
    outlook = "it wins" if is_leaf(node) else "it could win" if node.could_be_secret else "it cannot be the secret"
    names = ", ".join(pieces.colors[symbol].name for symbol in node.guess)
    lines = [
        f"After {spell_history(step.history)}" if step.history else "First guess",
        f"Play {node.guess}" if pieces.is_tiled else f"Play {node.guess}: {names}",
        f"{counted(node.remaining, 'secret')} left; {outlook}",
    ]
    if step.more:
        lines.append(f"At most {counted(step.more, 'more guess')} after it")
    return "\n".join(lines)
