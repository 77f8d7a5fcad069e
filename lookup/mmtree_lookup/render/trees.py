"""Choose a view of a tree, and make a Picture of it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from ..book import Book, read_turns
from ..core import BadTree, OffTree
from ..errors import BadInput, check_count
from ..feedback import spell_code, spell_history, upper
from ..palette import Palette
from ..phrases import counted, title_for
from .cards import draw_board, draw_cards
from .graph import dot_lines
from .overview import draw_overview
from .pegs import PEG, Pieces
from .picture import Picture
from .shapes import LegendEntry, shortened
from .sheet import WIDTH, draw_sheet
from .style import UNITS, Style, Theme
from .view import MAX_REPLIES, Count, Step, TooLarge, measure_cuts, show_game, show_levels

if TYPE_CHECKING:
    from ..book import History

MAX_NODES = 6000
CUT_SHORT = "The search for this tree was cut short."


def draw(
    book: Book,
    history: "History" = (),
    *,
    depth: Count = None,
    secret: str | None = None,
    overview: bool = False,
    sheet: bool = False,
    top: Count = None,
    fit: str | None = None,
    bare: bool = False,
    theme: Theme = "light",
    palette: Palette = None,
    title: str | None = None,
    max_nodes: int = MAX_NODES,
) -> Picture:
    """Draw the tree from where `history` ends: two levels or `depth`, the game against a `secret`, or an `overview`.

    A `sheet` is one page to play from, as deep as fits unless a `depth` is given. Other views can `fit` a width such
    as "85mm", or be `bare` of heading and frame. `top` keeps so many of each node's largest branches.
    A history that ends in a win is drawn as that game. The compiler's Tree will do in place of its book.

        draw(book, [("1122", (1, 0))], depth=3).save("after-1122.svg")

    Raises TooLarge for a view past `max_nodes`, `fit` or the page, ValueError for a bad argument, and what
    `Book.node` raises.
    """
    title = getattr(book, "name", "Mastermind strategy") if title is None else title
    book = getattr(book, "book", book)
    if not isinstance(book, Book):
        raise BadInput(f"`book` is a Book or a Tree, as `mmtree_lookup.open` or `mmtree.load` gives, not {book!r:.80}")
    check_count("depth", depth, least=1)
    check_count("top", top, least=0)
    if not (hasattr(max_nodes, "__index__") or isinstance(max_nodes, float)):
        raise BadInput(f"`max_nodes` is a number, not {max_nodes!r:.80}")
    if bool(depth not in (None, 2) or sheet) + (secret is not None) + bool(overview) > 1:
        raise BadInput(f"`{'sheet' if sheet else 'depth'}`, `secret` and `overview` are different views: choose one")
    if (overview or sheet) and top is not None:
        raise BadInput(f"`{'sheet' if sheet else 'overview'}` draws every branch: leave out `top`")
    if sheet and (fit is not None or bare):
        raise BadInput(f"`sheet` is a whole page, with its heading: leave out `{'bare' if bare else 'fit'}`")
    style, pieces, replies = Style.of(fit, bare, theme), Pieces(book, palette), book._scoring.replies
    turns = tuple(
        (_own_case(code, book), replies[book._reply_index(code, reply)]) for code, reply in read_turns(history)
    )
    secret = None if secret is None else _own_case(spell_code(secret), book)
    try:
        node = book.node(turns)
    except OffTree as error:
        raise OffTree(f"{error}: a picture can start only where the tree's own guesses lead") from None
    if node is None:
        if secret not in (None, turns[-1][0]):
            raise BadInput(f"the history is won by {turns[-1][0]}, so the secret is not {secret}: drop one of them")
        node, secret, overview, sheet, turns = book.root(), turns[-1][0], False, False, ()
    # A long title loses its end, and a bare picture has none, so the legend says this too.
    heading, warning = title_for(book, str(title)), [CUT_SHORT] if _is_cut_short(book) else []
    if warning and heading and "cut short" not in heading:
        heading += " (cut short)"
    secrets = counted(node.remaining, "secret")
    start = f"{secrets} left after {spell_history(turns)}" if turns else secrets
    names = {} if palette is None else {key: shortened(color.name, 200, 11) for key, color in pieces.colors.items()}
    if sheet:
        key = [", ".join(f"{symbol} is {name}" for symbol, name in names.items()) + "."] if names else []
        notes = " ".join([f"{shortened(start, 1000, 1)}.", *warning, *key])
        page = draw_sheet(Step(node, turns), pieces.rule, depth, heading, notes, max_nodes)
        return Picture(
            heading, start, replace(style, fit=WIDTH * UNITS["pt"], unit="pt", is_sheet=True), lambda _: page
        )
    colors = [LegendEntry(name, pieces.code(symbol, 0, 0), PEG - 2) for symbol, name in names.items()]
    legend = [colors, [LegendEntry(line) for line in warning]]
    if overview:
        icicle = partial(draw_overview, Step(node, turns), pieces)
        return Picture(heading, f"{start}: the shape of every game", style, icicle, legend)

    def cards(depth: Count, top: Count) -> Picture:
        root = Step(node, turns)
        subtitle = start + (_game(root, secret, book, top, max_nodes) if secret else _tree(root, depth, top, max_nodes))
        view = partial(draw_board if secret and top == 0 else draw_cards, root, pieces)
        label = " ".join(warning) if bare or not heading else heading
        graph = partial(dot_lines, root, lambda step: step.children, pieces, style, label)
        return Picture(heading, subtitle, style, view, legend, graph)

    try:
        return cards(depth or 2, top)
    except TooLarge as error:
        if not style.fit:
            raise
        deepest = None if secret else _greatest(lambda each: cards(each, top), count(1))
        most = _greatest(partial(cards, depth or 2), range(0 if secret else 1, MAX_REPLIES + 1))
        if not (ways := [f"`{name}={each}`" for name, each in (("depth", deepest), ("top", most)) if each is not None]):
            raise
        message = f"this view does not fit {style.spell(style.fit)} in type of 7 pt: use {' or '.join(ways)}"
        raise TooLarge(message, limit=error.limit, depth=deepest) from None


def _tree(root: Step, depth: Count, top: Count, max_nodes: int) -> str:
    """Show the levels, and say how long their games are."""
    if not show_levels(root, depth, top, max_nodes):
        levels = len(list(root.levels()))
        remedy = f"use `depth={levels}`, a longer history, `secret=CODE` or `overview`"
        raise TooLarge(
            f"this view has more nodes than the limit of {max_nodes:,}: {remedy}", limit=max_nodes, depth=levels
        )
    worst = measure_cuts(root)
    return f", found by guess {worst} at the latest" if worst else ""


def _game(root: Step, secret: str, book: Book, top: Count, max_nodes: int) -> str:
    """Show the game, and say how long it is."""
    show_game(root, secret, book.feedback, top)
    if (nodes := sum(map(len, root.levels()))) > max_nodes:
        message = f"this game has {nodes:,} nodes, past the limit of {max_nodes:,}: use a smaller `top`, or a history"
        raise TooLarge(message, limit=max_nodes)
    measure_cuts(root)
    return f": {secret} is found in {counted(len(root.history) + len(list(root.levels())), 'guess')}"


def _greatest(attempt: Callable[[int], Picture], choices: Iterable[int]) -> int | None:
    """The last of the choices before one that is too large."""
    greatest = None
    with suppress(TooLarge):
        for choice in choices:
            attempt(choice)
            greatest = choice
    return greatest


def _is_cut_short(book: Book) -> bool:
    # Damage to a part of the file that is not drawn does not spoil the picture.
    with suppress(BadTree):
        return book.about.get("finished") is False
    return False


def _own_case(code: str, book: Book) -> str:
    symbols = {upper(symbol, book.symbols): symbol for symbol in book.symbols}
    capitals = upper(code, book.symbols)
    if len(capitals) != book.pegs or not set(capitals) <= symbols.keys():
        raise BadInput(f"{code!r} is no code of this tree: write {book.pegs} of the symbols {book.symbols}")
    return "".join(symbols[symbol] for symbol in capitals)
