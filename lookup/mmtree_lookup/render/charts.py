"""The guess distributions of several trees, one above another on the same scale."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..plurals import counted
from .picture import Picture, legend_entry
from .shapes import BLUE, BORDER, INK, LINE, MUTED, WHITE, Box, Disc, Drawing, Group, Shape, Text, shortened, text_width

HEADING = 34
ROW, GAP = 78, 6
BAR = 50
MAX_NAME = 260


def chart(distributions: Mapping[str, Sequence[int]], *, title: str | None = None) -> Picture:
    """Chart how many secrets each named tree finds on guess 1, 2, and so on.

        chart({"minimax": [1, 6, 62, 533, 694]}).save("guesses.svg")

    The compiler's Trees will do in place of the distributions, or of the whole mapping.
    Raises ValueError if there is nothing to chart.
    """
    rows = _rows(distributions)
    if not rows or not all(sum(counts) > 0 and min(counts) >= 0 for counts in rows.values()):
        raise ValueError("a chart needs one distribution or more, each a list of counts that are not all 0")
    subtitle = "Secrets found on each guess. A bar's height is its share of the tree's secrets."
    legend = [legend_entry([_mean_mark(4, 0)], 8, "the mean")]
    return Picture(str(title or "Guesses needed"), subtitle, lambda: _draw(rows), [legend])


def _rows(given: Any) -> dict[str, list[int]]:
    try:
        trees = [given] if hasattr(given, "distribution") else given
        named = given.items() if hasattr(given, "items") else [(tree.label, tree) for tree in trees]
        return {str(name): [int(count) for count in getattr(counts, "distribution", counts)] for name, counts in named}
    except (AttributeError, TypeError, ValueError):
        raise ValueError(f"a chart takes {{name: distribution}} or a list of trees, not {given!r:.80}") from None


def _draw(rows: dict[str, list[int]]) -> Drawing:
    turns = max(map(len, rows.values()))
    tallest = max(max(counts) / sum(counts) for counts in rows.values())
    left = 24 + max(150, min(MAX_NAME, 1.08 * max(text_width(name, 13) for name in rows)))
    widest_count = text_width(f"{max(map(max, rows.values())):,}", 11)
    pitch = max(widest_count + 6, 20, min(84, 560 // turns))
    width = round(left + turns * pitch + 14)

    def middle(turn: float) -> float:
        return left + (turn - 0.5) * pitch

    shapes: list[Shape] = [Text(left + turns * pitch / 2, 5, "FOUND ON GUESS", MUTED, 10, "middle", bold=True)]
    shapes += [Text(middle(turn), 22, str(turn), INK, 12, "middle", bold=True) for turn in range(1, turns + 1)]
    for place, (name, counts) in enumerate(rows.items()):
        secrets, floor = sum(counts), ROW - 9
        total = sum(turn * found for turn, found in enumerate(counts, 1))
        worst = max(turn for turn, found in enumerate(counts, 1) if found)
        row: list[Shape] = [
            Box(0.5, 0.5, width - 1, ROW - 1, WHITE, BORDER, 7),
            Text(12, 21, shortened(name, MAX_NAME / 1.08, 13), size=13, bold=True),
            Text(12, 41, f"mean {total / secrets:.4f}, at most {worst}"),
            Text(12, 58, f"{counted(total, 'guess')} in all", MUTED, 11),
            Box(left, floor, turns * pitch, 1, LINE),
        ]
        for turn, found in enumerate(counts, 1):
            if found:
                height = max(1, round(BAR * found / secrets / tallest))
                bar = Box(middle(turn) - 0.4 * pitch, floor - height, 0.8 * pitch, height, BLUE)
                label = Text(middle(turn), bar.y - 8, f"{found:,}", INK, 11, "middle")
                words = f"{name}: {counted(found, 'secret')} found on guess {turn} ({found / secrets:.1%})"
                row.append(Group([bar, label], tooltip=words, attributes={"class": "bar"}))
        row.append(_mean_mark(middle(total / secrets), floor + 1))
        shapes.append(Group(row, 0, HEADING + place * (ROW + GAP), name))
    return Drawing(shapes, width, HEADING + len(rows) * (ROW + GAP) - GAP)


def _mean_mark(x: float, y: float) -> Shape:
    return Disc(x, y, 4, "#e69f00", INK)
