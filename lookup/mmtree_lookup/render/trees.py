"""Choose a view of a tree, and make a Picture of it."""

import math
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from ..book import Book, read_turns
from ..core import BadTree
from ..feedback import spell_code, spell_history, upper
from ..palette import Palette
from ..plurals import counted
from ..titles import title_for
from .cards import cards_legend, draw_cards
from .graph import dot_lines
from .overview import draw_overview, overview_legend
from .pegs import PEG, Board
from .picture import Page, Picture, legend_entry
from .shapes import Drawing, shortened
from .sheet import draw_sheet
from .view import Step, show_game, show_levels

if TYPE_CHECKING:
    from ..book import History

MAX_NODES = 6000
CUT_SHORT = "The search for this tree was cut short."


class _Unset(int):
    """The default depth is 2, except on a sheet, which must tell it from a 2 that was asked for."""


UNSET = _Unset(2)


def draw(
    book: Book,
    history: "History" = (),
    *,
    depth: int | Literal["all"] = UNSET,
    secret: str | None = None,
    overview: bool = False,
    sheet: bool = False,
    palette: Palette = None,
    title: str | None = None,
    max_nodes: int = MAX_NODES,
) -> Picture:
    """Draw the tree from where `history` ends: `depth` levels, the game against a `secret`, or an `overview`.

    A `sheet` is one page to play from, as deep as fits unless a `depth` is given.
    A history that ends in a win is drawn as that game. The compiler's Tree will do in place of its book.

        draw(book, [("1122", (1, 0))], depth=3).save("after-1122.svg")

    Raises TooLarge for a view past `max_nodes` or the page, ValueError for a bad argument, and what `Book.node` raises.
    """
    if hasattr(book, "book"):
        book, title = book.book, title or getattr(book, "name", None)
    if not isinstance(book, Book):
        raise ValueError(
            f"`book` is a Book or a Tree, as `mmtree_lookup.open` or `mmtree.load` gives, not {book!r:.80}"
        )
    if depth != "all" and not (hasattr(depth, "__index__") and depth >= 1):
        raise ValueError(f"the depth is a whole number from 1 up, or 'all', not {depth!r}")
    if not (hasattr(max_nodes, "__index__") or isinstance(max_nodes, float)):
        raise ValueError(f"`max_nodes` is a number, not {max_nodes!r:.80}")
    if bool(depth != 2 or sheet) + (secret is not None) + bool(overview) > 1:
        view = "sheet" if sheet else "depth"
        raise ValueError(f"a {view}, a secret and the overview are different views: choose one")
    board, replies = Board(book, palette), book._scoring.replies
    turns = tuple(
        (_own_case(code, book), replies[book._reply_index(code, reply)]) for code, reply in read_turns(history)
    )
    secret = None if secret is None else _own_case(spell_code(secret), book)
    node = book.node(turns)
    if node is None:
        if secret not in (None, turns[-1][0]):
            raise ValueError(f"the history is won by {turns[-1][0]}, so the secret is not {secret}: drop one of them")
        node, secret, overview, turns = book.root(), turns[-1][0], False, ()
    root = Step(node, turns)
    heading = title_for(book, str(title or "Mastermind strategy"))
    warning = _warning(book)
    if warning and "cut short" not in heading:
        heading += " (cut short)"
    secrets = counted(node.remaining, "secret")
    start = f"{secrets} left after {spell_history(turns)}" if turns else secrets
    names = [] if palette is None else _color_names(board)
    if overview:
        icicle, legend = draw_overview(root, board), [overview_legend(root), names, warning]
        return Picture(heading, f"{start}: the shape of every game", lambda: icicle, legend)
    if secret:
        show_game(root, secret, book.feedback, max_nodes)
        guesses = counted(len(turns) + len(list(root.levels())), "guess")
        subtitle = f"{start}: {secret} is found in {guesses}"
    elif sheet:
        levels = None if depth is UNSET else math.inf if depth == "all" else depth
        notes = [f"{shortened(start, 1000, 1)}.", *[CUT_SHORT] * bool(warning), *[_color_key(board)] * bool(names)]
        page = draw_sheet(root, book._scoring, levels, heading, " ".join(notes), max_nodes)
        return Page(heading, start, lambda: page, [])
    else:
        show_levels(root, None if depth == "all" else depth, max_nodes)
        subtitle = start + _worst_case(root)
    return Picture(
        heading,
        subtitle,
        lambda: draw_cards(root, board),
        [cards_legend(root, board), names, warning],
        lambda: dot_lines(root, lambda step: step.children, board, heading),
    )


def _warning(book: Book) -> list[Drawing]:
    """A line for the legend, since a long title loses its end."""
    # Damage to a part of the file that is not drawn does not spoil the picture.
    with suppress(BadTree):
        if book.about.get("finished") is False:
            return [legend_entry([], -6, CUT_SHORT)]
    return []


def _own_case(code: str, book: Book) -> str:
    symbols = {upper(symbol, book.symbols): symbol for symbol in book.symbols}
    capitals = upper(code, book.symbols)
    if len(capitals) != book.pegs or not set(capitals) <= symbols.keys():
        raise ValueError(f"{code!r} is no code of this tree: write {book.pegs} of the symbols {book.symbols}")
    return "".join(symbols[symbol] for symbol in capitals)


def _worst_case(root: Step) -> str:
    steps = [step for level in root.levels() for step in level]
    if any(step.is_cut and not step.more for step in steps):
        return ""
    return f", found by guess {max(len(step.history) + 1 + (step.more or 0) for step in steps)} at the latest"


def _color_key(board: Board) -> str:
    return ", ".join(f"{symbol} is {shortened(color.name, 200, 11)}" for symbol, color in board.colors.items()) + "."


def _color_names(board: Board) -> list[Drawing]:
    return [
        legend_entry(board.code(symbol, 0, 0), PEG - 2, shortened(color.name, 200, 11))
        for symbol, color in board.colors.items()
    ]
