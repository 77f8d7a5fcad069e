"""Guesses and replies as they look on the board, and the words for a node."""

import math
from collections.abc import Sequence

from ..book import Book
from ..feedback import Reply, Turn, spell_history, spell_reply
from ..palette import MARKS, TILE, Color, Palette, colors, is_tiled
from ..plurals import counted
from .distribution import is_leaf
from .shapes import BORDER, INK, LINE, WHITE, Box, Disc, Group, Shape, Text, Word, text_width
from .view import Step

PEG = 20
KEY_PEG = 8
MARKED_TILE = 17


class Board:
    """How one game's codes and replies are drawn. Raises ValueError for a bad palette."""

    def __init__(self, book: Book, palette: Palette = None):
        self.pegs = book.pegs
        self.is_tiled = palette is None and is_tiled(book.symbols, book.rules()["secrets"] is not None)
        self.colors = dict.fromkeys(book.symbols, TILE) if self.is_tiled else colors(book.symbols, palette)
        self.rule = book._scoring

    def code(self, code: str, x: float, y: float) -> list[Shape]:
        """A row of pegs or tiles that starts at `x`. Each has its symbol, so that colour is never the only clue."""
        fills = [self.colors[symbol] for symbol in code]
        return _row(code, fills, x, y, PEG, self.is_tiled)

    def reply(self, turn: Turn, x: float, y: float) -> list[Shape]:
        """The key pegs of a reply, in two rows of holes; or the guess on tiles in the colours of its marks."""
        guess, reply = turn
        if self.rule.has_marks:
            return _row(guess, [MARKS[mark] for mark in spell_reply(reply)], x, y, MARKED_TILE, is_square=True)
        black, white = self.rule.key_pegs(reply)
        columns = self.reply_width // KEY_PEG
        shapes: list[Shape] = []
        for hole in range(self.pegs):
            row, column = divmod(hole, columns)
            place = x + (column + 0.5) * KEY_PEG, y + (row - 0.5 * (self.pegs > 1)) * KEY_PEG
            fill = INK if hole < black else WHITE
            shapes.append(Disc(*place, 1.3, BORDER) if hole >= black + white else Disc(*place, 2.9, fill, INK))
        return shapes

    @property
    def reply_width(self) -> int:
        return self.pegs * MARKED_TILE if self.rule.has_marks else (self.pegs + 1) // 2 * KEY_PEG


def spelling_width(replies: Sequence[Reply]) -> int:
    """The room that the widest of these replies needs, with a margin on each side."""
    return max(26, *(math.ceil(text_width(spell_reply(reply))) + 6 for reply in replies))


def _row(code: str, fills: Sequence[Color], x: float, y: float, pitch: int, is_square: bool) -> list[Shape]:
    grounds: list[Shape] = []
    letters = []
    for place, (symbol, color) in enumerate(zip(code, fills, strict=True)):
        middle, is_pale = x + (place + 0.5) * pitch, sum(bytes.fromhex(color.fill[1:])) > 600
        radius, edge = pitch / 2 - 1 - is_pale / 2, LINE if is_pale else "none"
        tile = Box(middle - radius, y - radius, 2 * radius, 2 * radius, color.fill, edge, 2)
        grounds.append(tile if is_square else Disc(middle, y, radius, color.fill, edge))
        letters.append(Text(middle, y, symbol, color.ink, pitch * 3 // 5, "middle", bold=True))
    return [*grounds, Word(letters)]


def node_group(step: Step, board: Board, shapes: Sequence[Shape], x: float, y: float) -> Group:
    """The shapes of a node, with its tooltip, and its facts as attributes for scripts."""
    facts = {
        "class": "node played" if step.played else "node",
        "data-history": spell_history(step.history),
        "data-guess": step.node.guess,
        "data-remaining": str(step.node.remaining),
    }
    return Group(shapes, x, y, tooltip(step, board), facts)


def tooltip(step: Step, board: Board) -> str:
    node = step.node
    outlook = "it wins" if is_leaf(node) else "it could win" if node.could_be_secret else "it cannot be the secret"
    names = ", ".join(board.colors[symbol].name for symbol in node.guess)
    lines = [
        f"After {spell_history(step.history)}" if step.history else "First guess",
        f"Play {node.guess}" + f": {names}" * (not board.is_tiled),
        f"{counted(node.remaining, 'secret')} left; {outlook}",
    ]
    if step.more:
        lines.append(f"At most {counted(step.more, 'more guess')} after it")
    return "\n".join(lines)
