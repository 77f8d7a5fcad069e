"""A strategy on one page, to print and play from. Lengths are points."""

from collections.abc import Iterator

from ..feedback import Feedback
from ..phrases import counted
from .columns import CUT, GUTTER, Item, Listing
from .shapes import BOLD, Box, Drawing, Group, Shape, Text, in_order, shortened, text_width, wrapped
from .view import Count, Step, TooLarge, is_leaf, show_levels

# As wide as A4 and as tall as Letter, so that it fits both. Most printers reach to a quarter of an inch from the edge,
# but some inkjets only to half an inch from the bottom.
WIDTH, HEIGHT, MARGIN, BOTTOM_MARGIN = 595, 792, 18, 37
TEXT_WIDTH, TEXT_HEIGHT = WIDTH - 2 * MARGIN, HEIGHT - MARGIN - BOTTOM_MARGIN
SIZES = [halves / 2 for halves in range(28, 11, -1)]
# Past this size, whole branches are worth more than larger type.
AMPLE_SIZE = 8
# More than a page holds in the smallest type.
MAX_ENTRIES = 3000
EXAMPLE_TURNS = 4


def draw_sheet(root: Step, rule: Feedback, depth: Count, title: str, notes: str, max_nodes: int) -> Drawing:
    """With no `depth`, as deep as fits. Raises TooLarge."""
    limit = min(max_nodes, MAX_ENTRIES)
    show_levels(root, depth, "all", limit)
    levels = list(root.levels())
    while not (shapes := _set(levels, rule, title, notes)):
        levels.pop()
        for step in levels[-1]:
            step.children = []
    if depth not in (None, len(levels)) and any(step.is_cut for step in levels[-1]):
        fault = f"a sheet holds only {counted(len(levels), 'guess')} of this tree"
        raise TooLarge(f"{fault}: use `depth={len(levels)}`, or a longer history", limit=limit, depth=len(levels))
    return Drawing([Box(0, 0, WIDTH, HEIGHT, "paper"), Group(shapes, MARGIN, MARGIN)], WIDTH, HEIGHT)


def _set(levels: list[list[Step]], rule: Feedback, title: str, notes: str) -> list[Shape]:
    """The page in the largest type that fits, or nothing."""
    root, steps = levels[0][0], [step for level in levels for step in level]
    notes = f"{notes} {_extent(levels)}"
    if not root.children:
        return list(_head(root, title, [notes], SIZES[0]).shapes)
    # Where sure wins are few, room for them beside each line would be wasted.
    has_many_wins = len(levels) > 2 and 2 * sum(is_leaf(step.node) for step in steps) > len(steps)
    for choices in [(1, 2, 3, 4), (0,)] if has_many_wins else [(0,)]:
        listings = [Listing(steps, wins_a_row, rule.has_marks) for wins_a_row in choices]
        legends = [[notes, *_legend(root, rule, listing)] for listing in listings]
        for size in SIZES:
            for listing, legend in zip(listings, legends, strict=True):
                head = _head(root, title, legend, size)
                rows = int((TEXT_HEIGHT - head.height) / (listing.leading * size))
                most = int((TEXT_WIDTH / size + GUTTER) / (listing.width + GUTTER))
                if columns := _columns(listing, rows, most, size):
                    return [*head.shapes, *_body(listing, columns, size, head.height)]
    return []


def _columns(listing: Listing, rows: int, most: int, size: float) -> list[list[Item]] | None:
    """Columns of even length, which break as few branches as they can."""
    spares = [rows // 2] if size > AMPLE_SIZE else range(rows // 2, -1, -1)
    if not listing.columns(rows, most, spares[-1]):
        return None
    spare, columns = next((spare, columns) for spare in spares if (columns := listing.columns(rows, most, spare)))
    while shorter := listing.columns(rows := rows - 1, len(columns), spare):
        columns = shorter
    return columns


def _body(listing: Listing, columns: list[list[Item]], size: float, top: float) -> Iterator[Shape]:
    """Room that is left over goes between the lines and the columns."""
    rows = max(sum(line.rows for line in column) for column in columns)
    pitch = min((TEXT_HEIGHT - top) / rows, 1.7 * size)
    scale = min(TEXT_WIDTH / (len(columns) * (listing.width + GUTTER) - GUTTER), 1.3 * size)
    for place, column in enumerate(columns):
        shapes = list(listing.draw(column, size, scale, pitch))
        yield Group(shapes, place * (listing.width + GUTTER) * scale, top, attributes={"class": "column"})


def _head(root: Step, title: str, paragraphs: list[str], size: float) -> Drawing:
    start = f"Guess {len(root.history) + 1}: {root.node.guess}" + (f" {CUT}" if root.is_cut else "")
    # The heading shrinks to the size of the legend before the title is shortened.
    small = min(size + 0.5, 9)
    large = max(small, min(2 * size, 18, TEXT_WIDTH // text_width(f"{title}  {start}", BOLD)))
    room = TEXT_WIDTH - text_width(f"  {start}", BOLD * large)
    shapes = [
        Text(0, large / 2, shortened(title, room, BOLD * large), "print", large, bold=True),
        Text(TEXT_WIDTH, large / 2, start, "print", large, "end", bold=True),
    ]
    y = large + small
    for line in (line for paragraph in paragraphs for line in wrapped(paragraph, TEXT_WIDTH, small)):
        shapes.append(Text(0, y, line, "print", small))
        y += 1.2 * small
    return Drawing(shapes, TEXT_WIDTH, y)


def _extent(levels: list[list[Step]]) -> str:
    last = len(levels[-1][0].history) + 1
    if any(step.is_cut for step in levels[-1]):
        return f"The sheet stops at guess {last}. The mark {CUT} is on each branch that is cut, where a game can go on."
    return f"Every guess is here, and no game needs more than {last}."


def _legend(root: Step, rule: Feedback, listing: Listing) -> list[str]:
    turn = len(root.history) + 2
    kinds = [*(f"{name} bar" for name, _, _ in listing.bars), "plain line"]
    turns = ", ".join(f"a {kind} is guess {turn + level}" for level, kind in enumerate(kinds))
    indents = ", and each indent is one more" if listing.levels > len(kinds) else ""
    beside = "to the right of your last guess, where the sure wins are, or else " if listing.wins_a_row else ""
    key = f"Each entry is a reply, then the guess to play. A reply is {rule.meaning}."
    if rule.has_marks and in_order(root.node.guess) != root.node.guess:
        key += " The mark on the left is for the first letter, which is on the right."
    if listing.bars:
        key += f" Find yours {beside}below {'it' if beside else 'your last guess'}: {turns}{indents}."
        key += " A branch may run on into the next column."
    places = [f"the {kinds[0]}" if listing.bars else "its line", *(f"the {kind} below" for kind in kinds[1:])]
    return [key, _example(root, rule, [*places, "the indented line below"], bool(beside))]


def _example(step: Step, rule: Feedback, places: list[str], has_wins_beside: bool) -> str:
    """A likely game, and where each guess of it is found. A reply such as 1,1 would not show which number is which."""

    def merit(child: Step) -> tuple[int, int]:
        return len(set(rule.key_pegs(child.history[-1][1]))), child.node.remaining

    text = f"Example: play {step.node.guess}."
    for level in range(EXAMPLE_TURNS):
        if step.children:
            step = max(step.children, key=merit)
            reply, is_beside = step.history[-1][1], level and has_wins_beside and is_leaf(step.node)
            words = "" if level or rule.has_marks else f" ({rule.in_words(reply)})"
            place = "the entry to its right" if is_beside else places[min(level, len(places) - 1)]
            text += f" If that gets {step.reply}{words}, {place} says {step.node.guess}."
    return text
